import { sum } from "../../../core/collections.js";
import { count, series } from "../../../core/format.js";
import type { Survey } from "../../../derive/table/storage/survey.js";
import type { PartitionCounts } from "../../../derive/table/storage/tally.js";
import { type Instant, isCompleted } from "../../../readers/hudi/table.js";
import { notApplicable } from "../../rule.js";
import {
  defineCheck,
  type HealthOutcome,
  healthy,
  lacking,
  NEEDS_CONTENT,
  NEEDS_DATA,
  unhealthy,
  unread,
} from "../check.js";
import type { CheckLog } from "../log.js";
import { metadataInUse } from "../metadata.js";
import { describeScope, partitionsWith } from "../scope.js";
import { REBUILD_METADATA } from "../ways-out.js";
import { committedFiles } from "./committed-files.js";

const MOST_NAMED = 5;
/** The table version from which each write updates the metadata table before it completes. */
const SYNCED_FROM = 3;
const FIND_OUT = "Find out which side is wrong before changing either: `hudi-rca explain L5`.";

export const mdtSync = defineCheck({
  id: "mdt-sync",
  about: "writes that the metadata table lacks, and a file listing that differs from storage",
  pattern: "HUDI-RCA-026",
  async check(context) {
    const metadata = await metadataInUse(context);
    if ("status" in metadata) return metadata;
    if ((context.table.properties.version ?? SYNCED_FROM) < SYNCED_FROM)
      return notApplicable("Before Hudi 0.10 the metadata table catches up lazily, so it may lag.");
    const [instants, survey] = await Promise.all([metadata.instants(), context.survey()]);
    const synced = instants.filter((instant) => instant.action === "deltacommit" && isCompleted(instant));
    const missed = missedWrites(context.writes, synced);
    context.log.observe({
      "data.table.latest.completed.instant": context.writes.at(-1)?.time ?? null,
      "mdt.synced.instant": synced.at(-1)?.time ?? null,
      "data.table.writes.behind": missed.length,
    });
    const listing = compareListings(survey, context.log);
    if (missed.length > 0) {
      if (context.asOf.basis !== "now")
        context.log.note("A copy that was taken while a writer ran can look like this; check the table itself.");
      const summary = `The metadata table lacks ${count(missed.length, "completed write")}, from ${missed[0]?.time}; readers that use it miss those files.`;
      return unhealthy(summary, {
        instant: missed[0]?.time,
        ...REBUILD_METADATA,
        action: `Make sure that every writer has the metadata table on. ${REBUILD_METADATA.action}`,
      });
    }
    if (listing) return listing;
    if (context.writes.length === 0) return healthy("Nothing has been committed, so there is nothing to list.");
    const needs = context.table.hasContent ? NEEDS_DATA : NEEDS_CONTENT;
    return lacking(needs, "The metadata table has every write, but its listing could not be compared with storage.");
  },
});

/**
 * Finds the completed writes that the metadata table lacks. Every write is checked, not only the newest. Writes from
 * before the metadata table's first delta commit are skipped, because it either found their files by listing storage or
 * has archived their commits.
 */
function missedWrites(writes: readonly Instant[], synced: Instant[]): Instant[] {
  const [first] = synced;
  // The times of the metadata table's first instants are counters and not dates. In timeline layout 1 it has such an
  // instant only if the data table was empty when it was built.
  const from = (first?.start === null ? first.completionTime : first?.time) ?? "";
  const times = new Set(synced.map(({ time }) => time));
  return writes.filter(({ time, start }) => start !== null && time > from && !times.has(time));
}

function compareListings({ tallies, coverage, compared, listingError }: Survey, log: CheckLog): HealthOutcome | null {
  if (listingError?.damaged)
    return unhealthy(`The metadata table is damaged: ${listingError.message}.`, REBUILD_METADATA);
  if (listingError) return unread(`The listing could not be compared: ${listingError.message.replace(/\.$/, "")}.`);
  if (!compared || tallies.length === 0) return null;
  const differences = ({ listedOnly, storedOnly }: PartitionCounts): number => listedOnly.length + storedOnly;
  const differing = tallies.filter((tally) => differences(tally) > 0);
  const [listedOnly, storedOnly] = [
    sum(tallies, (tally) => tally.listedOnly.length),
    sum(tallies, (tally) => tally.storedOnly),
  ];
  log.observe({
    "partitions.sampled": tallies.length,
    "partitions.inconsistent": differing.length,
    "inconsistent.partitions": partitionsWith(tallies, differences),
    "files.only.in.mdt": listedOnly,
    "files.only.on.storage": storedOnly,
  });
  if (differing.length === 0)
    return healthy(`The metadata table has every write, and agrees with storage in ${describeScope(coverage)}.`);
  for (const tally of differing.slice(0, MOST_NAMED))
    log.note(`Partition '${tally.partition}': ${describe(tally.listedOnly.length, tally.storedOnly)}.`);
  const summary = `In ${count(differing.length, "partition")}, the metadata table ${describe(listedOnly, storedOnly)}.`;
  // With files missing from storage the metadata table is the better record, and a rebuild would only hide the loss.
  if (storedOnly === 0)
    return unhealthy(summary, {
      cause: committedFiles,
      action: `A rebuild would not bring the files back. ${FIND_OUT}`,
    });
  return unhealthy(summary, {
    action: `${FIND_OUT} If they are a failed write's, the metadata table is right and must not be rebuilt.`,
  });
}

function describe(listedOnly: number, storedOnly: number): string {
  const parts = [
    listedOnly > 0 && `lists ${count(listedOnly, "file")} that storage lacks`,
    storedOnly > 0 && `lacks ${count(storedOnly, "file")} that storage has`,
  ];
  return series(parts.filter((part) => part !== false));
}
