// One cause often shows in many stages or writes. These helpers merge all its occurrences, or hits, into one finding
// that describes the worst of them.

import { phaseInfo } from "../../catalog/workflow.js";
import { maxBy, sum } from "../../core/collections.js";
import type { Pointer } from "../../core/finding.js";
import { count } from "../../core/format.js";
import { greatest, type List } from "../../core/lazy-list.js";
import type { Millis } from "../../core/units.js";
import type { Operation, PhasedStage } from "../../derive/run/model.js";
import type { Observation } from "../rule.js";
import { type AdviceFacts, operationOf } from "./facts.js";

export type Wording = Omit<Observation, "severity" | "evidence" | "gainMs">;

export interface Opportunity {
  gainMs: Millis;
  stages: List<PhasedStage>;
}

const MOST_POINTERS = 6;

export function stagePointers(stages: List<PhasedStage>): Pointer[] {
  return greatest(stages, MOST_POINTERS, ({ wallMs }) => wallMs)
    .sort((a, b) => a.start - b.start || b.wallMs - a.wallMs)
    .map(({ stage: { id, attempt } }) => ({ kind: "stage", id, attempt }));
}

/** `unit` names what one hit is, such as `stage`. */
export function mergeIntoOneFinding<H extends Opportunity>(
  hits: readonly H[],
  unit: string,
  tell: (worst: H) => Wording,
): Observation[] {
  const worst = maxBy(hits, ({ gainMs }) => gainMs);
  if (!worst) return [];
  const { title, ...wording } = tell(worst);
  return [
    {
      severity: "warning",
      title: hits.length > 1 ? `${title} The same happened in ${count(hits.length - 1, `other ${unit}`)}.` : title,
      ...wording,
      evidence: stagePointers(hits.flatMap(({ stages }) => [...stages])),
      gainMs: Math.round(sum(hits, ({ gainMs }) => gainMs)),
    },
  ];
}

/** `stage 14 (index lookup of trips)`. */
export function stageName(facts: AdviceFacts, phased: PhasedStage): string {
  const table = operationOf(facts, phased)?.table;
  return `stage ${phased.stage.id} (${phaseInfo(phased.call.phase).title}${table ? ` of ${table}` : ""})`;
}

/** `the upsert of trips`. */
export const writeName = ({ type, table }: Operation): string => `the ${type}${table ? ` of ${table}` : ""}`;
