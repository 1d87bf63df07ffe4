// Chooses, from a pattern's steps and ladders, those that fit this job.

import { CONDITIONS, describeEngines, GATES, ladder, type RemedyStep, settingsInWords } from "../../catalog/ladders.js";
import type { Need, Pattern } from "../../catalog/patterns.js";
import { isAtLeast } from "../../catalog/version.js";
import { present } from "../../core/collections.js";
import { describeJob, holds, isFlink } from "../../rules/failures/conditions.js";
import type { Facts } from "../../rules/failures/facts.js";
import { stakesOfRerun } from "../../rules/failures/rerun.js";
import { propose, type TargetJob } from "../../rules/remedies/job.js";
import { reviewChanges } from "../../rules/remedies/review.js";
import { otherJob } from "../../rules/remedies/sentences.js";
import type { LazyDiagnosisReport, ShownStep } from "./report.js";

export type Remedies = Pick<LazyDiagnosisReport, "steps" | "ladders" | "ruledOut">;

export const NO_PLAN: Remedies = { steps: [], ladders: [], ruledOut: [] };

const SPARK_EVIDENCE: readonly Need[] = ["event-log", "executor-log"];

/** Whether no further evidence could change the steps. A Flink job cannot bring the logs that only Spark writes. */
export const isSettled = ({ settled, needs }: Pattern, facts: Facts): boolean =>
  settled || (isFlink(facts) && needs.every((need) => SPARK_EVIDENCE.includes(need)));

/** A pattern, or steps that belong to none. */
type StepSource = Pick<Pattern, "steps"> & Partial<Pick<Pattern, "id" | "ladders" | "explainOnly">>;

export function chooseRemedies(pattern: StepSource, variant: string | null, facts: Facts): Remedies {
  const job = describeJob(facts);
  const ruledOut: Remedies["ruledOut"] = [];
  const choose = (steps: RemedyStep[]): ShownStep[] =>
    steps.flatMap((step) => {
      if (step.variants && !step.variants.includes(variant ?? "")) return [];
      if (job.engine && step.engines?.includes(job.engine) === false) return [];
      const conditions = [...engineCondition(step, job), ...answerConditions(step, facts)];
      const failed = conditions.find(({ answer }) => answer === false);
      if (failed) ruledOut.push({ text: step.do, condition: failed.words });
      const open = conditions.filter(({ answer }) => answer === null).map(({ words }) => words);
      return failed ? [] : showStep({ ...stakesOfRerun(step.do, facts), ...step }, open, job);
    });
  // A health check knows which instant is at fault, so its remedy comes before the pattern's general steps.
  const faults = pattern.explainOnly ? [] : (facts.faults ?? []).filter((fault) => fault.pattern === pattern.id);
  const gate = pattern.steps.some((step) => step.gate === "destructive") ? "destructive" : "decision";
  const particular = faults.flatMap(({ finding: { action, changes = [], loss, precondition } }): RemedyStep[] => {
    const set = Object.fromEntries(changes.map(({ key, proposed }) => [key, proposed]));
    return action ? [{ do: action, set, gate, ...(loss && { loss, precondition }) }] : [];
  });
  const steps = choose([...particular, ...pattern.steps]).filter(addsSomething);
  const ladders = (pattern.ladders ?? [])
    .flatMap((id) => ladder(id) ?? [])
    .map(({ id, title, steps }) => ({ id, title, steps: choose(steps) }));
  return { steps, ladders, ruledOut };
}

/** The review can turn two steps into the same change, as when both come down to one flag of HoodieStreamer. */
function addsSomething({ changes, loss }: ShownStep, at: number, steps: ShownStep[]): boolean {
  const isSame = (earlier: ShownStep): boolean =>
    earlier.onlyIf === null && earlier.loss === loss && JSON.stringify(earlier.changes) === JSON.stringify(changes);
  return changes.length === 0 || !steps.slice(0, at).some(isSame);
}

interface AnsweredCondition {
  words: string;
  /** `null` where the evidence does not say. */
  answer: boolean | null;
}

/**
 * If the evidence names no engine, the job is most likely a Spark job. So only the steps for other engines get a
 * condition that names their engine.
 */
function engineCondition({ engines }: RemedyStep, { engine }: TargetJob): AnsweredCondition[] {
  return engine || !engines || engines.includes("spark") ? [] : [{ words: describeEngines(engines), answer: null }];
}

function answerConditions({ when, since, before }: RemedyStep, facts: Facts): AnsweredCondition[] {
  const version = facts.hudiVersion?.value ?? null;
  const outgrown = before === undefined ? null : isAtLeast(version, before);
  return [
    when && { words: CONDITIONS[when], answer: holds(when, facts) },
    since && { words: `Hudi is ${since} or later`, answer: isAtLeast(version, since) },
    before && { words: `Hudi is older than ${before}`, answer: outgrown === null ? null : !outgrown },
  ].filter(present);
}

/** Reviews the settings that a step spells out for another job, of which the evidence shows none of the settings. */
function passesInWords(step: RemedyStep, { version }: TargetJob): boolean {
  const job = otherJob(step.otherJob === "query" ? version : null);
  return reviewChanges(settingsInWords(step.do).map(([key, value]) => propose(job, key, value))).status === "offered";
}

/** Returns nothing for a step whose settings are already in force, would do nothing, or would be refused. */
function showStep(step: RemedyStep, openConditions: string[], job: TargetJob): ShownStep[] {
  const review = reviewChanges(Object.entries(step.set ?? {}).map(([key, value]) => propose(job, key, value)));
  if (review.status !== "offered" || !passesInWords(step, job)) return [];
  const { loss, precondition } = step;
  return [
    {
      text: step.do,
      onlyIf: openConditions.join(" and ") || null,
      changes: review.changes,
      ...(loss ? { loss, precondition } : review.stakes),
      counterIntuitive: step.counterIntuitive ?? null,
      gate: step.gate ? { kind: step.gate, notice: GATES[step.gate] } : null,
    },
  ];
}
