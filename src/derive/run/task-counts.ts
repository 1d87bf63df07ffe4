// Explains why each stage has the number of tasks that it has.

import { type PhaseStep, stepInfo } from "../../catalog/workflow.js";
import { memoize } from "../../core/collections.js";
import { codeSeries } from "../../core/format.js";
import type { PhasedStage, RunTimeline } from "./model.js";
import { settingsInEffect } from "./settings.js";

/**
 * Returns a function that says what decided a stage's number of tasks: the setting that equals it, or else what decides
 * it in the stage's step.
 */
export function taskCountExplainer(timeline: RunTimeline): (phased: PhasedStage) => string | null {
  const usual = memoize(usualCount);
  let last = { operation: null as number | null, settings: timeline.settings };

  return ({ stage: { attempt, numTasks }, call, operation }) => {
    if (attempt > 0) return "A retry runs only the partitions whose output is missing.";
    const step = stepInfo(call.step);
    if (!step) return null;
    if (operation !== last.operation) {
      last = { operation, settings: settingsInEffect(timeline, timeline.operations[(operation ?? 0) - 1] ?? null) };
    }
    const equal = last.settings.find(({ key, value }) => step.settings.includes(key) && value === String(numTasks));
    return equal ? `It equals \`${equal.key}\`, which is set to ${numTasks}.` : usual(step);
  };
}

function usualCount({ tasks, settings }: PhaseStep): string {
  return settings.length > 0 ? `${tasks} See ${codeSeries(settings, settings.length, "or")}.` : tasks;
}
