// Phrases that the checks on data files share, for saying how much of the table was listed.
import { present } from "../../core/collections.js";
import { count, number } from "../../core/format.js";
import type { Coverage } from "../../derive/table/model.js";
import type { PartitionCounts } from "../../derive/table/storage/tally.js";
import { notApplicable } from "../rule.js";
import { type HealthContext, type HealthOutcome, lacking, NEEDS_DATA } from "./check.js";

/** The verdict of a check on files when there are none to look at. */
export function withoutData({ writes }: HealthContext): HealthOutcome {
  if (writes.length === 0) return notApplicable("Nothing has been committed yet.");
  return lacking(NEEDS_DATA, "The input has no data files. If it is more than a copy of .hoodie, they are all gone.");
}

/** `all 24 partitions`, or `a sample of 100 of 9,410 partitions`. */
export function describeScope({ partitionsListed, partitions }: Coverage): string {
  if (partitionsListed === partitions)
    return partitions === 1 ? "the one partition" : `all ${number(partitions)} partitions`;
  const of =
    partitions === null
      ? count(partitionsListed, "partition")
      : `${number(partitionsListed)} of ${number(partitions)} partitions`;
  return `a sample of ${of}`;
}

/** The names of the partitions with a fault, for a check's facts and prose. */
export function partitionsWith(tallies: PartitionCounts[], faults: (tally: PartitionCounts) => number): string[] {
  return tallies.map((tally) => faults(tally) > 0 && (tally.partition || ".")).filter(present);
}
