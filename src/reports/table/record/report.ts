// Builds the report of `table record`, which follows one record key through the table's history.

import { compareText, sum, unique } from "../../../core/collections.js";
import { InputError } from "../../../core/errors.js";
import { count, series } from "../../../core/format.js";
import { type Report, SCHEMA_VERSION } from "../../../core/report.js";
import { unreadFile } from "../../../derive/keys/duplicates.js";
import { type LifeEvent, traceLives } from "../../../derive/keys/lives.js";
import { slicesAhead } from "../../../derive/keys/scan.js";
import {
  type KeyCoverage,
  type KeyScope,
  listSnapshot,
  pathIn,
  sliceBytes,
  type UnreadFile,
} from "../../../derive/keys/snapshot.js";
import { Spelling } from "../../../derive/keys/spelling.js";
import { Writes } from "../../../derive/keys/writes.js";
import { readAhead } from "../../../io/ahead.js";
import { type OpenOptions, progressReporter } from "../../../io/open.js";
import { MISREAD_ORDERING } from "../../../readers/hudi/rows/merge-rules.js";
import { RowReader } from "../../../readers/hudi/rows/row-reader.js";
import { isCompleted, isCompletedWrite, type Table } from "../../../readers/hudi/table.js";
import { type TableSummary, tableFacts } from "../table-facts.js";
import { describeEvents, type RecordEvent } from "./events.js";
import { orderingPrinter } from "./ordering-text.js";
import { possibleKeys } from "./typed-key.js";

const MOST_FILES = 1000;

export interface LiveRow {
  recordKey: string;
  partition: string;
  path: string;
  /** The commit that wrote this version. `null` in a base file without meta columns. */
  commit: string | null;
  orderingValue: string | null;
}

export interface RecordReport extends Report<"table-record"> {
  table: TableSummary;
  /** The `_hoodie_record_key` that the typed key was taken to mean. */
  recordKey: string;
  answer: string;
  /** The rows of that key in a snapshot query. `null` when a file that could hold one was not read. */
  liveRows: number | null;
  /** Those rows, and any that hold the same record under another encoding of its key. */
  live: LiveRow[];
  /** Set when Spark may show another version than `live` does, because it can misread the ordering values in the key's logs. */
  isWinnerUnsure: boolean;
  /** Oldest first. */
  events: RecordEvent[];
  /** The last clean deleted file versions that are older than this commit. `null` if no clean is on the active timeline. */
  cleanedBefore: string | null;
  /** The table's first commit, if no instant has been archived. */
  firstCommit: string | null;
  coverage: KeyCoverage;
  unread: UnreadFile[];
}

export interface RecordOptions extends Pick<KeyScope, "partitions">, Pick<OpenOptions, "onProgress"> {}

export async function recordReport(table: Table, typed: string, options: RecordOptions = {}): Promise<RecordReport> {
  const keys = possibleKeys(typed, table.properties.recordKeyFields, await Spelling.of(table));
  if (typed.trim() === "" || keys[0] === undefined)
    throw new InputError("Give the record's key, such as 42 or id=42,region=eu.");
  const snapshot = await listSnapshot(table, options);
  const [reader, printOrdering] = await Promise.all([RowReader.open(table), orderingPrinter(table)]);
  const writes = new Writes(table);
  const life: LifeEvent[] = [];
  const partitions = [...snapshot.groups.values()].map((groups) => ({
    groups,
    bytes: sum(groups, ({ slices }) => sum(slices, sliceBytes)),
  }));
  const context = {
    reader,
    writes,
    onEvent: (event: LifeEvent) => life.push(event),
    onSlice: progressReporter(
      options,
      sum(partitions, ({ bytes }) => bytes),
    ),
  };
  const wanted = new Set(keys);
  const live: LiveRow[] = [];
  const unread = [...snapshot.missing];
  let knowsLiveRows = unread.length === 0;
  for await (const [groups, lives] of readAhead(
    partitions,
    slicesAhead(partitions, table.hoodie.remote),
    async ({ groups }) => [groups, await traceLives(groups, wanted, context)] as const,
  )) {
    for (const file of lives.unread) unread.push(unreadFile(table, file));
    knowsLiveRows &&= groups.every((group) => !group.latest || lives.live.has(group));
    for (const [{ partition }, rows] of lives.live) {
      for (const {
        version: { key, file, commit, ordering },
      } of [...rows.values()].flat()) {
        live.push({
          recordKey: key,
          partition,
          path: pathIn(partition, file.file.name),
          commit,
          orderingValue: printOrdering(ordering),
        });
      }
    }
  }
  const recordKey = keys.find((key) => life.some((event) => event.key === key)) ?? typed.trim();
  const isWinnerUnsure = life.some(
    ({ key, version, group }) =>
      key === recordKey && version?.orderingMayBeMisread && group.latest?.logs.includes(version.file),
  );
  const facts = {
    recordKey,
    liveRows: knowsLiveRows ? live.filter((row) => row.recordKey === recordKey).length : null,
    live: live.sort((a, b) => compareText(a.commit ?? "", b.commit ?? "") || compareText(a.path, b.path)),
    events: await describeEvents(life, { writes, rules: reader.rules, printOrdering, hasGaps: unread.length > 0 }),
    ...(await reachOfHistory(table)),
    isWinnerUnsure,
    coverage: snapshot.coverage,
    unread: unread.slice(0, MOST_FILES),
  };
  return {
    schemaVersion: SCHEMA_VERSION,
    kind: "table-record",
    table: await tableFacts(table),
    answer: isWinnerUnsure && knowsLiveRows ? unsureAnswer(facts) : answerFrom(facts),
    ...facts,
    warnings: [...table.warnings],
  };
}

async function reachOfHistory(table: Table): Promise<Pick<RecordReport, "cleanedBefore" | "firstCommit">> {
  const instants = await table.instants();
  const clean = instants.findLast((instant) => instant.action === "clean" && isCompleted(instant));
  const result = clean && (await table.result(clean));
  const first = instants.find(isCompletedWrite);
  const isWhole =
    first &&
    !clean &&
    (await table.commit(first))?.stats.every(({ prevCommit }) => prevCommit === null || prevCommit === first.time) &&
    (await table.archivedInstants()).length === 0;
  return {
    cleanedBefore: (result?.kind === "clean" && result.earliestRetained) || (clean?.time ?? null),
    firstCommit: isWhole ? first.time : null,
  };
}

type RecordFacts = Omit<RecordReport, keyof Report | "table" | "answer">;

const unsureAnswer = ({ recordKey, liveRows }: RecordFacts): string =>
  `Cannot tell which version of \`${recordKey}\` Spark shows, so query it. ${MISREAD_ORDERING} By the stored values it has ${count(liveRows ?? 0, "row")}, with the history below.`;

function answerFrom({ recordKey, liveRows, live, events, unread, firstCommit, coverage }: RecordFacts): string {
  const key = `\`${recordKey}\``;
  const whyUnread = `could not be read, ${unread.length > 1 ? "the first " : ""}because ${unread[0]?.why}`;
  if (liveRows === null) return `Cannot tell how many rows ${key} has: ${count(unread.length, "file")} ${whyUnread}.`;
  const own = live.filter((row) => row.recordKey === recordKey);
  const history = events.filter((event) => event.recordKey === recordKey);
  const twin = live.find((row) => row.recordKey !== recordKey);
  const alsoAs = twin
    ? ` The same record is also live as \`${twin.recordKey}\`, which Hudi takes for another key.`
    : "";
  const named = ({ operation, commit }: RecordEvent): string =>
    `${operation?.replaceAll("_", " ") ?? "commit"} ${commit}`;
  const [only] = own;
  const where = coverage.partitions < coverage.partitionsInTable ? " in the partitions that were read" : "";
  if (unread.length > 0) {
    const rows = only ? count(own.length, "row") : `no row${where}`;
    const question = only ? "which commits inserted or changed it" : "whether it had one, or which commit removed it";
    return `${key} has ${rows}. Cannot tell ${question}: ${count(unread.length, "older file")} ${whyUnread}.${alsoAs}`;
  }
  if (!only) {
    const end = history.findLast(({ deed }) => deed === "deleted" || deed === "overwritten");
    if (end)
      return `${key} has no row: ${named(end)} ${end.deed === "deleted" ? "deleted it" : "replaced the file group that held it"}.${alsoAs}`;
    return `${key} has no row${where}, and no stored file version holds it.${firstCommit ? ` The table's history is whole from its first commit, ${firstCommit}.` : ""}`;
  }
  if (own.length > 1) {
    const births = history.filter(({ deed }) => deed === "inserted" || deed === "found");
    const partitions = unique(own.map(({ partition }) => partition));
    const spread =
      partitions.length > 1
        ? ` in ${count(partitions.length, "partition")}`
        : only.partition
          ? " in one partition"
          : "";
    return `${key} has ${own.length} rows${spread}, written by ${series(unique(births.map(named)), 3)}.${alsoAs}`;
  }
  const lost = history.filter(
    ({ deed, commit }) => (deed === "ignored" || deed === "unchanged") && commit >= (only.commit ?? ""),
  );
  const last = lost.at(-1);
  const fate = last?.deed === "ignored" ? "was ignored" : "left it unchanged";
  const ignored = last ? ` The later ${named(last)} ${fate}. ${last.why}` : "";
  return `${key} has one row${only.commit ? `, as commit ${only.commit} wrote it` : ""}.${ignored}${alsoAs}`;
}
