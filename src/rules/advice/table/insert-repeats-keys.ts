import { count } from "../../../core/format.js";
import { type CommitDigest, ingestsOf, nameOf } from "../../../derive/table/history.js";
import { guardsInserts } from "../../config/facts.js";
import { defineRule, tableTuningOf } from "../facts.js";

const inserts = ({ operation }: CommitDigest): boolean => operation === "insert" || operation === "bulk_insert";

// No key is read, so this rests on two signs in the commits, and says how to be sure.
export default defineRule({
  id: "insert-repeats-keys",
  about: "inserts into a table whose keys come more than once",
  needs: ["tables"],
  thresholds: { partitions: { value: 3, why: "Two batches can match in the counts of fewer partitions by chance." } },
  check: (facts, limits) =>
    facts.tables.flatMap((table) => {
      const { settings, change } = tableTuningOf(facts, table);
      const { recordKeyFields } = table.properties;
      const sign =
        guardsInserts(settings) || recordKeyFields.length === 0 ? null : signOf(ingestsOf(table), limits.partitions);
      if (!sign) return [];
      return {
        severity: "warning",
        title: `${nameOf(table)} may hold duplicates: ${sign.text}.`,
        detail: "An insert does not look for stored keys.",
        evidence: sign.commits.map(({ time }) => ({ kind: "instant", time })),
        action: "To be sure, count rows by `_hoodie_partition_path` and `_hoodie_record_key`. If keys repeat, upsert.",
        changes: [change("hoodie.datasource.write.operation", "upsert")],
        risk: "Each write then pays for an index lookup. Duplicates that are already stored stay.",
      };
    }),
});

function signOf(commits: CommitDigest[], partitions: number): { text: string; commits: CommitDigest[] } | null {
  const seen = new Map<string, CommitDigest>();
  let updating: CommitDigest | undefined;
  for (const commit of commits) {
    if (inserts(commit) && commit.inserts > 0) {
      const twin = commit.partitions >= partitions && seen.get(commit.spread);
      const added = count(commit.inserts, "record");
      if (twin)
        return {
          text: `an insert of ${added} matches an earlier write in every partition, as a batch that ran twice does`,
          commits: [twin, commit],
        };
      if (updating)
        return {
          text: `${added} were inserted after an upsert had shown that keys come again`,
          commits: [updating, commit],
        };
    }
    if (commit.operation === "upsert" && commit.updates > 0) updating = commit;
    seen.set(commit.spread, commit);
  }
  return null;
}
