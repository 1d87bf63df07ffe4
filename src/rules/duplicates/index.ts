import type { KeyAnalysis } from "../../derive/keys/duplicates.js";
import type { TargetJob } from "../remedies/job.js";
import { type Overrides, type RuleResults, runRules } from "../rule.js";
import type { DuplicateCause } from "./cause.js";
import { keysAcrossPartitions, partitionRespelled } from "./partitions.js";
import { bucketCountChanged, keyRespelled, replacedGroupIsLive, strayFile } from "./placement.js";
import { causeIsGone, indexMissedKeys, insertWithoutLookup, overlappingWriters, repeatsInOneBatch } from "./writers.js";

export type { DuplicateCause };

export const DUPLICATE_RULES = [
  keysAcrossPartitions,
  partitionRespelled,
  insertWithoutLookup,
  repeatsInOneBatch,
  overlappingWriters,
  indexMissedKeys,
  keyRespelled,
  bucketCountChanged,
  strayFile,
  replacedGroupIsLive,
  causeIsGone,
];

/** The causes of a table's duplicates: faults before what is by design, and then the one with most keys first. */
export async function duplicateCauses(
  analysis: KeyAnalysis,
  thresholds?: Overrides,
  job: TargetJob = { settings: [], version: null },
): Promise<RuleResults<DuplicateCause>> {
  const { findings, checked } = await runRules(DUPLICATE_RULES, { ...analysis, job }, thresholds);
  const isMeant = ({ cause }: DuplicateCause): number => Number(cause === "by-design");
  return { findings: findings.sort((a, b) => isMeant(a) - isMeant(b) || b.keys - a.keys), checked };
}
