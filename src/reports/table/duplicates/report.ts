// Builds the report of `table duplicates`, which says how many keys repeat and why.

import { compareText, groupBy, unique } from "../../../core/collections.js";
import type { Finding, RuleStatus } from "../../../core/finding.js";
import { count, number } from "../../../core/format.js";
import { type Report, SCHEMA_VERSION } from "../../../core/report.js";
import type { KeyAnalysis, KeyCounts } from "../../../derive/keys/duplicates.js";
import type { Incident } from "../../../derive/keys/incidents.js";
import { describeLookalikes } from "../../../derive/keys/lookalikes.js";
import type { KeyCoverage, UnreadFile } from "../../../derive/keys/snapshot.js";
import { isWrittenByFlink } from "../../../derive/table/writer.js";
import { type DuplicateCause, duplicateCauses } from "../../../rules/duplicates/index.js";
import type { Overrides } from "../../../rules/rule.js";
import { type TableSummary, tableFacts } from "../table-facts.js";
import { type Repair, repairFor } from "./repair.js";

const EXAMPLES_OF_MECHANISM = 3;
const ROWS_OF_EXAMPLE = 4;
const MOST_FILES = 1000;

export interface ExampleKey {
  recordKey: string;
  rows: {
    /** As this row stores it. */
    recordKey: string;
    partition: string;
    path: string;
    /** The commit that inserted the row. If not `isExact`, the oldest commit at which it is known to have been there. */
    insertedBy: string;
    isExact: boolean;
    operation: string | null;
  }[];
}

export interface DuplicatesReport extends Report<"table-duplicates"> {
  table: TableSummary;
  /** `unknown` when no repeat was found, but some files could not be read. */
  verdict: "duplicates" | "by-design" | "unique" | "unknown";
  answer: string;
  /** This field and the next three repeat the figures in `counted`, but are `null` when a file could not be read. */
  rows: number | null;
  keys: number | null;
  repeatedInPartition: number | null;
  repeatedAcrossPartitions: number | null;
  /** The figures of the files that were read. */
  counted: KeyCounts;
  /**
   * How many keys are stored in two forms that only look alike, as `60` and `60.0` do. Hudi takes those for different
   * records, so the verdict can be `unique`. `null` if they were not looked for: when keys repeat, or from a query's result.
   */
  lookalikeKeys: number | null;
  /** How many of the repeated keys were traced to a cause. When they are very many, it is a sample. */
  tracedKeys: number;
  causes: (DuplicateCause & Pick<Finding, "id">)[];
  checked: RuleStatus[];
  examples: ExampleKey[];
  repair: Repair | null;
  /** `null` when the figures come from the result of a query. */
  coverage: KeyCoverage | null;
  /** The first 1,000 of the `unreadFiles` files whose rows are not counted. */
  unread: UnreadFile[];
  unreadFiles: number;
  /** Base files that Hudi's readers pass over, but that a reader of the folders as plain Parquet takes for more rows. */
  passedOver: { path: string }[];
}

export async function duplicatesReport(analysis: KeyAnalysis, thresholds?: Overrides): Promise<DuplicatesReport> {
  const { table, counts, coverage, unread } = analysis;
  const engine = (await isWrittenByFlink(table, [])) ? "flink" : null;
  const { findings: causes, checked } = await duplicateCauses(analysis, thresholds, {
    settings: [],
    version: null,
    engine,
  });
  const known = (figure: number): number | null => (unread.length > 0 ? null : figure);
  const isMeant = causes.length > 0 && causes.every(({ cause }) => cause === "by-design");
  return {
    schemaVersion: SCHEMA_VERSION,
    kind: "table-duplicates",
    table: await tableFacts(table),
    verdict:
      counts.repeatedKeys > 0 && !isMeant
        ? "duplicates"
        : unread.length > 0
          ? "unknown"
          : isMeant
            ? "by-design"
            : "unique",
    answer: causes[0]?.title ?? answerWithoutCause(analysis),
    rows: known(counts.rows),
    keys: known(counts.keys),
    repeatedInPartition: known(counts.repeatedInPartition),
    repeatedAcrossPartitions: known(counts.repeatedAcrossPartitions),
    counted: counts,
    lookalikeKeys: coverage && counts.repeatedKeys === 0 ? known(analysis.lookalikes?.keys ?? 0) : null,
    tracedKeys: analysis.tracedKeys,
    causes,
    checked,
    examples: coverage ? examplesAmong(analysis.incidents) : [],
    repair: await repairFor(analysis, causes),
    coverage,
    unread: unread.slice(0, MOST_FILES),
    unreadFiles: unread.length,
    passedOver: analysis.passedOver.slice(0, MOST_FILES).map((path) => ({ path })),
    warnings: [...table.warnings],
  };
}

export function answerWithoutCause(analysis: KeyAnalysis): string {
  const { counts, coverage, unread, passedOver, table, lookalikes } = analysis;
  if (counts.repeatedKeys > 0)
    return `${count(counts.repeatedKeys, "key has", "keys have")} more than one row. The cause was not found.`;
  if (unread[0]) {
    const rest = counts.rows > 0 ? ` The other files hold ${count(counts.rows, "row")}, all with different keys.` : "";
    return `Cannot tell whether keys repeat: ${count(unread.length, "file")} could not be counted, ${unread.length > 1 ? "the first " : ""}because ${unread[0].why}.${rest}`;
  }
  const isPartial = coverage !== null && coverage.partitions < coverage.partitionsInTable;
  const where = isPartial
    ? ` in the ${number(coverage.partitions)} of ${count(coverage.partitionsInTable, "partition")} that were read`
    : "";
  const isGenerated = table.properties.recordKeyFields.length === 0 && (table.properties.version ?? 0) >= 6;
  const caveat = isGenerated
    ? " The table has no record key field, so Hudi gives every row a new key, and rows that are alike do not show here."
    : "";
  const extra =
    passedOver.length > 0
      ? ` But storage has ${count(passedOver.length, "extra base file")} that Hudi passes over, and a reader that lists the folders itself can show duplicates from there.`
      : "";
  const alike = lookalikes ? ` But ${describeLookalikes(lookalikes)}` : "";
  return `No key repeats${where}: ${count(counts.rows, "row")} and ${count(counts.keys, "key")}.${alike}${caveat}${extra}`;
}

/** For each mechanism, the first few keys of the commit that began it. */
function examplesAmong(incidents: Incident[]): ExampleKey[] {
  const byKey = groupBy(incidents, ({ key }) => key);
  const chosen = [...groupBy(incidents, ({ mechanism }) => mechanism).values()].flatMap((ofMechanism) =>
    unique(
      ofMechanism
        .toSorted((a, b) => compareText(a.later.commit, b.later.commit) || compareText(a.key, b.key))
        .map(({ key }) => key),
    ).slice(0, EXAMPLES_OF_MECHANISM),
  );
  return unique(chosen).map((key) => {
    const origins = unique((byKey.get(key) ?? []).flatMap(({ earlier, later }) => [earlier, later])).slice(
      0,
      ROWS_OF_EXAMPLE,
    );
    return {
      recordKey: origins[0]?.storedKey ?? key,
      rows: origins.map(({ storedKey, partition, path, commit, isExact, write }) => ({
        recordKey: storedKey,
        partition,
        path,
        insertedBy: commit,
        isExact,
        operation: write?.operation ?? null,
      })),
    };
  });
}
