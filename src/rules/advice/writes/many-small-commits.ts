import { groupBy, maxBy, median, sum } from "../../../core/collections.js";
import { count, duration } from "../../../core/format.js";
import { lengthOf } from "../../../derive/run/model.js";
import { countInputRecords, defineRule, stagesIn } from "../facts.js";
import { mergeIntoOneFinding } from "../hits.js";

export default defineRule({
  id: "many-small-commits",
  about: "a batch job that pays for a commit over and over",
  thresholds: {
    commits: { value: 10, why: "Fewer are a job's separate steps, and not a loop." },
    records: { value: 10_000, why: "One core writes so many in about the time that an empty commit takes." },
  },
  check(facts, limits) {
    // A stream commits often on purpose. Only a DataFrame or SQL write can be a loop in the user's code.
    const small = facts.writes.filter(
      (write) =>
        write.batchId === null &&
        write.sqlExecutionId !== null &&
        (countInputRecords(write) ?? Infinity) <= limits.records,
    );
    const hits = [...groupBy(small, ({ table }) => table)]
      .filter(([, writes]) => writes.length >= limits.commits)
      .map(([table, writes]) => ({
        table,
        writes,
        stages: writes.flatMap((write) => stagesIn(write, "write")),
        gainMs: sum(writes, lengthOf) - (maxBy(writes.map(lengthOf), (ms) => ms) ?? 0),
      }));
    return mergeIntoOneFinding(hits, "table", ({ table, writes }) => ({
      title: `The run made ${count(writes.length, "commit")} to ${table ?? "one table"}, of typically ${count(median(writes.map((write) => countInputRecords(write) ?? 0)) ?? 0, "record")} and ${duration(median(writes.map(lengthOf)) ?? 0)} each.`,
      detail:
        "Every commit looks keys up, updates the metadata table and checks for cleaning, however little it holds.",
      action: "Union the batches and write once.",
      risk: "Readers see the data later, and all at once. The ordering field decides between records that share a key.",
    }));
  },
});
