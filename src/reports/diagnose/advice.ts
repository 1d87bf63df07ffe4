// Turns a pattern's steps and ladders into advice for this case.
import { changeOf } from "../../catalog/config.js";
import { CONDITIONS, GATES, ladder, type RemedyStep } from "../../catalog/ladders.js";
import type { Pattern } from "../../catalog/patterns.js";
import { isAtLeast } from "../../catalog/version.js";
import { present } from "../../core/collections.js";
import { holds, isFlink } from "../../rules/failures/conditions.js";
import type { Facts } from "../../rules/failures/facts.js";
import type { DiagnosisReport, ShownStep } from "./report.js";

export type Remedies = Pick<DiagnosisReport, "steps" | "ladders" | "ruledOut">;

export const NO_PLAN: Remedies = { steps: [], ladders: [], ruledOut: [] };

export function planOf(pattern: Pattern, variant: string | null, facts: Facts): Remedies {
  const ruledOut: Remedies["ruledOut"] = [];
  const adviceOf = (steps: RemedyStep[]): ShownStep[] =>
    steps.flatMap((step) => {
      if (step.variants && !step.variants.includes(variant ?? "")) return [];
      if (isFlink(facts) && /spark/i.test(JSON.stringify(step))) return [];
      const conditions = conditionsOf(step, facts);
      const failed = conditions.find(({ answer }) => answer === false);
      if (failed) ruledOut.push({ text: step.do, condition: failed.words });
      const open = conditions.filter(({ answer }) => answer === null).map(({ words }) => words);
      return failed ? [] : advise(step, open, facts);
    });
  // The health check knows the instant at fault, so its way out comes first.
  const faults = pattern.explainOnly ? [] : (facts.faults ?? []).filter((fault) => fault.pattern === pattern.id);
  const gate = pattern.steps.some((step) => step.gate === "destructive") ? "destructive" : "decision";
  const particular = faults.flatMap(({ action }): RemedyStep[] => (action ? [{ do: action, gate }] : []));
  const steps = adviceOf([...particular, ...pattern.steps]);
  const ladders = pattern.ladders
    .flatMap((id) => ladder(id) ?? [])
    .map(({ id, title, steps }) => ({ id, title, steps: adviceOf(steps) }));
  return { steps, ladders, ruledOut };
}

function conditionsOf({ when, since, before }: RemedyStep, facts: Facts): { words: string; answer: boolean | null }[] {
  const version = facts.hudiVersion?.value ?? null;
  const outgrown = before === undefined ? null : isAtLeast(version, before);
  return [
    when && { words: CONDITIONS[when], answer: holds(when, facts) },
    since && { words: `Hudi is ${since} or later`, answer: isAtLeast(version, since) },
    before && { words: `Hudi is older than ${before}`, answer: outgrown === null ? null : !outgrown },
  ].filter(present);
}

/** Nothing for a step whose every setting already has the value that it proposes. */
function advise(step: RemedyStep, open: string[], { settings, hudiVersion }: Facts): ShownStep[] {
  const changes = Object.entries(step.set ?? {}).map(([key, value]) =>
    changeOf(settings, key, value, hudiVersion?.value ?? null),
  );
  const left = changes.filter(({ current, proposed }) => current?.toLowerCase() !== proposed.toLowerCase());
  if (changes.length > 0 && left.length === 0) return [];
  return [
    {
      text: step.do,
      onlyIf: open.join(" and ") || null,
      changes: left,
      counterIntuitive: step.counterIntuitive ?? null,
      gate: step.gate ? { kind: step.gate, notice: GATES[step.gate] } : null,
    },
  ];
}
