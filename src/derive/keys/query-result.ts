// Reads back the result of the query that `table duplicates --sql` prints, as a shell, a notebook or a CSV file shows it.
// The query knows only each row's last commit, so it settles fewer causes than a reading of the files does.
import { stripVTControlCharacters } from "node:util";
import { sum } from "../../core/collections.js";
import { InputError } from "../../core/errors.js";
import { series } from "../../core/format.js";
import { COUNT, parseCount } from "../../core/pasted-count.js";
import { mergeRules } from "../../readers/hudi/rows/merge-rules.js";
import type { Table } from "../../readers/hudi/table.js";
import type { KeyAnalysis } from "./duplicates.js";
import { type Incident, type Mechanism, mechanismBetween, type Origin } from "./incidents.js";
import { Spelling } from "./spelling.js";
import { Writes } from "./writes.js";

const TOTALS = ["rows", "keys", "in_partition", "across_partitions", "records", "repeated"] as const;
/**
 * Maps each kind of pair in the query's result to its cause. `null` means that the cause has to be worked out from the
 * two commits.
 */
const PAIRS: Record<string, Mechanism | null> = {
  other_partition: "other-partition",
  other_encoding: "key-spelling",
  other_bucket: "bucket-count",
  same_partition: null,
};

/** Between the cells there may be bars, commas, white space, quotes, or the column names of JSON and of Python's `Row`. */
const GAP = String.raw`(?:[^\w.]|first_commit|later_commit|total){1,60}`;
/** A viewer that takes a commit time for a number may group its digits, or add a fraction. */
const COMMIT = String.raw`(0|\d{14,20}|\d{2,3}(?:[,.' \u00a0\u202f]\d{3}){4,6})(?:\.0)?`;
const ROW = new RegExp(
  String.raw`\b(${[...TOTALS, ...Object.keys(PAIRS)].join("|")})${GAP}${COMMIT}${GAP}${COMMIT}${GAP}${COUNT}`,
  "gi",
);

interface ResultRow {
  measure: string;
  first: string;
  later: string;
  total: number;
}

const rowsIn = (text: string): ResultRow[] =>
  Array.from(stripVTControlCharacters(text).matchAll(ROW), ([, measure = "", first = "", later = "", total = ""]) => ({
    measure: measure.toLowerCase(),
    first: first.replace(/\D/g, ""),
    later: later.replace(/\D/g, ""),
    total: parseCount(total),
  }));

/** Analyses the pasted result of the query. This needs only the table's `.hoodie` folder, and no data files. */
export async function analyseQueryResult(table: Table, text: string): Promise<KeyAnalysis> {
  const result = rowsIn(text);
  const totals = TOTALS.map((name) => result.findLast(({ measure }) => measure === name)?.total);
  const absent = TOTALS.filter((_, index) => totals[index] === undefined);
  if (absent.length > 0) {
    throw new InputError(
      `The result has no row for ${series(absent, 6, "or")}. Give all the rows that the last statement of \`--sql\` prints, with the numbers as Spark shows them.`,
    );
  }
  if (/\dE\+\d\d/i.test(text))
    throw new InputError("A spreadsheet has rounded the commit times in the result. Give it as Spark printed it.");
  const [rows = 0, keys = 0, repeatedInPartition = 0, repeatedAcrossPartitions = 0, records = 0, repeatedKeys = 0] =
    totals;
  const writes = new Writes(table);
  const pairs = new Map(
    result.filter(({ measure }) => measure in PAIRS).map((row) => [`${row.measure} ${row.first} ${row.later}`, row]),
  );
  const incidents = await Promise.all([...pairs].map(([name, row]) => incidentFrom(name, row, writes)));
  if (incidents.some(({ later }) => later.commit !== "0" && !later.write)) {
    table.warnings.push(
      "The result names commits that are not on this table's timeline. Check that it comes from this table",
    );
  }
  return {
    table,
    rules: mergeRules(table.properties),
    spelling: await Spelling.of(table),
    counts: {
      rows,
      keys,
      repeatedInPartition,
      repeatedAcrossPartitions,
      respelledKeys: Math.max(0, keys - records),
      repeatedKeys,
    },
    incidents,
    tracedKeys: Math.min(
      repeatedKeys,
      sum(incidents, ({ keys }) => keys),
    ),
    coverage: null,
    unread: [],
    passedOver: [],
  };
}

/** An upsert that finds a key updates all its rows in the partition. So where two rows differ in their commit, the later was inserted. */
async function incidentFrom(key: string, row: ResultRow, writes: Writes): Promise<Incident> {
  const originAt = async (commit: string): Promise<Origin> => {
    const write = await writes.at(commit);
    const isExact =
      write !== null && (write.onlyInserted || (row.measure === "same_partition" && row.first !== row.later));
    const partition = write?.stats.values().next().value?.[0]?.partition ?? "";
    return {
      commit,
      isExact,
      write,
      lastCommit: commit,
      partition,
      storedKey: "",
      fileId: "",
      path: "",
      isStray: false,
      possibleInserters: [],
    };
  };
  const [earlier, later] = await Promise.all([originAt(row.first), originAt(row.later)]);
  const mechanism = PAIRS[row.measure] ?? mechanismBetween({ ...earlier, partition: later.partition }, later);
  return { mechanism, keys: row.total, key, earlier, later };
}
