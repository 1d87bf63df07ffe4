import { booleanOf, enumOf } from "../../../catalog/config.js";
import { present, sum } from "../../../core/collections.js";
import type { Change } from "../../../core/finding.js";
import { duration, percent, series } from "../../../core/format.js";
import { SECOND } from "../../../core/units.js";
import { lengthOf } from "../../../derive/run/model.js";
import { type AdviceFacts, type AnalysedWrite, defineRule, findTableHistory, stagesIn, tuningFor } from "../facts.js";
import { mergeIntoOneFinding, writeName } from "../hits.js";
import { totalWallMs } from "../slots.js";
import { INDEX_TYPE } from "./indexes.js";

export default defineRule({
  id: "costly-metadata-index",
  about: "indexes in the metadata table that cost the writer time and do not serve it",
  thresholds: {
    share: { value: 0.2, why: "Of a write's time: twice what the metadata table usually takes." },
    seconds: { value: 8, why: "The list of files alone takes a few seconds in every commit, and more in the first." },
  },
  check(facts, limits) {
    const hits = facts.writes.flatMap((write) => {
      const stages = stagesIn(write, "metadata-write").filter(({ call }) => !BUILDING.includes(call.step ?? ""));
      const wallMs = totalWallMs(stages);
      const share = wallMs / lengthOf(write);
      if (wallMs < limits.seconds * SECOND || share < limits.share) return [];
      const unused = unusedIndexes(facts, write);
      return unused.length > 0 ? { write, share, unused, stages, gainMs: wallMs } : [];
    });
    // Every write to such a table gains, the cheap ones too, and so does the index's work on the driver.
    const tables = new Set(hits.map(({ write }) => write.table));
    const writes = facts.writes.filter(({ table }) => tables.has(table));
    const gainMs = Math.round(
      sum(writes, (write) => totalWallMs(stagesIn(write, "metadata-write")) + write.time.driverMs),
    );
    return mergeIntoOneFinding(hits, "write", ({ write, share, unused, stages }) => ({
      title: `The metadata table took ${duration(totalWallMs(stages))} of ${writeName(write)} (${percent(share)}), and keeps ${series(unused.map(({ name }) => name))}, which this writer does not use.`,
      action: "Turn off each index that no query and no other writer uses either.",
      changes: unused.map(({ change }) => change),
      risk: "Queries that used the index read more files.",
    })).map((advice) => ({ ...advice, gainMs }));
  },
});

const PARTITIONED = "hoodie.metadata.record.level.index.enable";
/** These steps run only once, when an index is built, so they do not show that the index is costly to maintain. */
const BUILDING = ["build-index", "initialize-metadata"];

function unusedIndexes(facts: AdviceFacts, write: AnalysedWrite): { name: string; change: Change }[] {
  const { settings, change } = tuningFor(facts, write);
  const built = findTableHistory(facts, write)?.properties.metadataPartitions;
  const kept = (partition: string, name: string, key: string) =>
    (built ? built.includes(partition) : booleanOf(settings, key)) && { name, change: change(key, false) };
  const usesRecords = write.index === "record" || enumOf(settings, INDEX_TYPE)?.includes("RECORD");
  const recordKey = booleanOf(settings, PARTITIONED) ? PARTITIONED : "hoodie.metadata.record.index.enable";
  const usesFilters = booleanOf(settings, "hoodie.bloom.index.use.metadata");
  const hasSecondary = built?.some((partition) => partition.startsWith("secondary_index"));
  return [
    !usesRecords && !hasSecondary && kept("record_index", "a record index", recordKey),
    !usesFilters && kept("bloom_filters", "bloom filters", "hoodie.metadata.index.bloom.filter.enable"),
    !usesFilters && kept("column_stats", "column statistics", "hoodie.metadata.index.column.stats.enable"),
  ].filter(present);
}
