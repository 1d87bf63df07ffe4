// Explains why each stage has the number of tasks that it has.

import { type PhaseStep, stepInfo } from "../../catalog/workflow.js";
import { memoize } from "../../core/collections.js";
import { series } from "../../core/format.js";
import type { PhasedStage, RunTimeline } from "./model.js";
import { settingsOf } from "./settings.js";

/** Sets each stage's `taskCount`: the setting that equals its number of tasks, or else what decides it in its step. */
export function explainTaskCounts(stages: PhasedStage[], timeline: RunTimeline): void {
  const usual = memoize(usualCount);
  const settingsIn = memoize((id: number | null) => settingsOf(timeline, timeline.operations[(id ?? 0) - 1] ?? null));

  function explain({ stage: { attempt, numTasks }, call, operation }: PhasedStage): string | null {
    if (attempt > 0) return "A retry runs only the partitions whose output is missing.";
    const step = stepInfo(call.step);
    if (!step) return null;
    const settings = step.settings.length > 0 ? settingsIn(operation) : [];
    const equal = settings.find(({ key, value }) => step.settings.includes(key) && value === String(numTasks));
    return equal ? `It equals \`${equal.key}\`, which is set to ${numTasks}.` : usual(step);
  }

  for (const phased of stages) phased.taskCount = explain(phased);
}

function usualCount({ tasks, settings }: PhaseStep): string {
  const keys = settings.map((key) => `\`${key}\``);
  return keys.length > 0 ? `${tasks} See ${series(keys, keys.length, "or")}.` : tasks;
}
