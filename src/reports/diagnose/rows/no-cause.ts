// What to say when no rule found a cause: that the table is sound in what was examined, or that the evidence cannot tell.

import { present, sum, unique } from "../../../core/collections.js";
import type { Finding } from "../../../core/finding.js";
import { count, number, series, size } from "../../../core/format.js";
import type { KeyAnalysis } from "../../../derive/keys/duplicates.js";
import type { Ledger } from "../../../derive/ledger/model.js";
import type { RecordRules } from "../../../derive/ledger/record-rules.js";
import { askForSnapshot } from "../../../rules/remedies/sentences.js";
import type { Possibility } from "../../../rules/rows/allowed.js";
import { instantPointer, named, type RowSymptom } from "../../../rules/rows/facts.js";
import { answerWithoutCause } from "../../table/duplicates/report.js";
import type { Examination } from "./examine.js";

const QUESTIONS: Record<RowSymptom, string> = {
  duplicates: "whether keys repeat, or why",
  "missing-rows": "why rows are missing",
  "not-updated": "why rows are not updated",
};

const BASE_FILE_READERS = "a read-optimized query, the `_ro` table or an engine that reads only base files";

const writesExamined = (writes: number): string =>
  writes === 1 ? "the only write examined" : `the ${number(writes)} writes examined`;

const total = ({ writes }: Examination, figure: (ledger: Ledger) => number | null): number =>
  sum(writes, ({ ledger }) => figure(ledger) ?? 0);

const unreadCommits = ({ timeline }: Pick<Examination, "timeline">): string | null =>
  timeline?.unread.length
    ? `${count(timeline.unread.length, "commit")} could not be read: ${series(timeline.unread, 2)}.`
    : null;

/** Whether enough was examined for the lack of a finding to mean something. */
export function isConclusive(examination: Examination): boolean {
  const { symptom, keys, timeline, contests, batch, writes } = examination;
  if (symptom === "duplicates") return keys !== null && keys.unread.length === 0 && keys.counts.repeatedKeys === 0;
  if (batch) return true;
  if (!timeline?.writes.length || timeline.unread.length > 0) return false;
  if (symptom === "missing-rows") return true;
  const hasUncountedUpdates = writes.some(({ ledger }) => ledger.applied && ledger.ignored === null);
  return !hasUncountedUpdates && (total(examination, ({ logged }) => logged) === 0 || contests?.unread.length === 0);
}

export function nothingWrong(examination: Examination, rules: RecordRules): Finding {
  const { symptom, keys, batch } = examination;
  const words =
    symptom === "duplicates" && keys
      ? {
          title: answerWithoutCause(keys),
          detail: `That is what a snapshot query through Hudi shows. Storage also has older versions of files, which a reader that lists the folders as plain Parquet takes for more rows; and rows that are alike but differ in their ${named("record key", rules.keyFields)} are different records to Hudi.`,
          action: `If a query still shows duplicates, check that it reads the table through Hudi, and compare \`_hoodie_record_key\` of two such rows.${keys.coverage && keys.coverage.partitions < keys.coverage.partitionsInTable ? " `hudi-rca table duplicates` reads every partition." : ""}`,
        }
      : batch
        ? {
            title: `All ${count(batch.batch_keys, "key")} of the batch are in the table, and none has another ordering value there.`,
            detail: "So a snapshot query through Hudi shows this batch.",
            action: `Check how the reader that misses it reads the table: ${BASE_FILE_READERS} lags behind.`,
          }
        : symptom === "missing-rows"
          ? noRowLeft(examination, rules)
          : everyUpdateWon(examination);
  return { id: "rows-are-sound", severity: "info", evidence: [], ...words };
}

type Words = Pick<Finding, "title" | "detail" | "action">;

function noRowLeft(examination: Examination, { keyFields }: RecordRules): Words {
  const { writes, timeline, keys, contests } = examination;
  const isWhole =
    keys?.coverage && keys.unread.length === 0 && keys.coverage.partitions === keys.coverage.partitionsInTable;
  const updated = total(examination, ({ applied, logged }) => (applied ?? 0) + (logged ?? 0));
  const uncounted = writes.filter(({ ledger }) => ledger.read === null).length;
  const inLogs = contests?.onlyInLogs
    ? ` ${count(contests.onlyInLogs, "row is", "rows are")} only in log files, which ${BASE_FILE_READERS} does not see.`
    : "";
  const first = timeline?.hasOlder ? null : timeline?.writes[0];
  const stillPossible = [
    uncounted > 0 &&
      `For ${count(uncounted, "write")} no event log counts the rows read, so rows of a batch that share the ${named("record key", keyFields)} may have been combined into one.`,
    updated > 0 &&
      `${count(updated, "row")} came as updates; if those were meant as new rows, the ${named("record key", keyFields)} is too short.`,
    first &&
      `The timeline begins with ${first.instant}; if the table is older, a save with the mode \`Overwrite\` may have begun it anew.`,
  ];
  return {
    title: `No row was deleted, overwritten or undone by ${writesExamined(writes.length)}${isWhole ? `, and the table has ${count(keys.counts.rows, "row")}` : ""}.${inLogs}`,
    detail: stillPossible.filter(present).join(" ") || "Every row that those writes read was stored.",
    action: inLogs
      ? "Query the snapshot (the `_rt` table), or compact. If a snapshot query lacks rows too, run the query below."
      : "Run the query below on a batch that seems to be missing, or follow one key with `hudi-rca table record TABLE KEY`.",
  };
}

function everyUpdateWon(examination: Examination): Words {
  const { writes, contests, timeline } = examination;
  const updates = total(examination, ({ applied, logged }) => (applied ?? 0) + (logged ?? 0));
  const inserts = total(examination, ({ inserted }) => inserted);
  const examined = writesExamined(writes.length);
  if (updates === 0) {
    return {
      title: `No update reached the table in ${examined}: all ${count(inserts, "row")} went in as new keys.`,
      detail:
        "Either the job sent no updates, or their record key or partition value differs from that of the stored rows.",
      action:
        "Run the query below on a batch that has updates, or follow one key with `hudi-rca table record TABLE KEY`.",
    };
  }
  const tookEffect = `Every update took effect: ${number(updates)} in ${examined}`;
  const inLogs = contests?.changedInLogs;
  if (inLogs) {
    const since = timeline?.uncompacted ? ` since ${timeline.uncompacted.since}` : "";
    return {
      title: `${tookEffect}. But the changes to ${count(inLogs, "row")} are still in log files, which ${BASE_FILE_READERS} does not see.`,
      detail: `A snapshot query shows them. No compaction has merged those logs${since}.`,
      action: `If the stale rows come from such a reader, query the snapshot (${askForSnapshot()}), or compact more often.`,
    };
  }
  return {
    title: `${tookEffect}.`,
    detail: "A reader can still show old rows if it has cached the table's files, or reads them without Hudi.",
    action:
      "Run `REFRESH TABLE` in the session that shows them, or follow one key with `hudi-rca table record TABLE KEY`.",
  };
}

export function cannotTell(examination: Examination, allowed: Possibility[], hasQuery: boolean): Finding {
  const { symptom, keys, whyNoKeys, timeline, writes } = examination;
  if (keys && !keys.coverage && !timeline) return repeatsWithoutTimeline(keys, allowed);
  const basis = timeline
    ? "The timeline alone does"
    : writes.length > 0
      ? "The event log alone does"
      : "Settings alone do";
  const give = whyNoKeys === null && !keys ? "Give the table itself as one more input" : null;
  const run =
    hasQuery && "run the query below in Spark, save its output to a file, and give that file as one more input";
  const action = [give, run].filter(present).join(", or ") || "Give the table's own folder, with its data files";
  return {
    id: "rows-not-settled",
    severity: "warning",
    unconfirmed: true,
    title:
      keys && symptom === "duplicates"
        ? answerWithoutCause(keys)
        : [`${basis} not show ${QUESTIONS[symptom]}.`, unreadCommits(examination), whyNoKeys].filter(present).join(" "),
    detail: describeAllowed(allowed),
    action: `${action.charAt(0).toUpperCase()}${action.slice(1)}.`,
    evidence: allowed.flatMap(({ evidence }) => evidence),
  };
}

/** The query's result shows that keys repeat and where. Its commits are only the last to have changed the rows. */
function repeatsWithoutTimeline({ counts, incidents: [largest] }: KeyAnalysis, allowed: Possibility[]): Finding {
  const commits = unique(
    [largest?.earlier.commit, largest?.later.commit].filter(present).filter((time) => time !== "0"),
  );
  const isAcross = largest?.mechanism === "other-partition";
  const where = isAcross
    ? "in different partitions"
    : largest?.mechanism === "key-spelling"
      ? "under two encodings of the record key"
      : "in one partition";
  const written =
    largest && commits.length > 0
      ? ` For ${number(largest.keys)} of them, ${series(commits)} last wrote those rows.`
      : "";
  return {
    id: "rows-not-settled",
    severity: "warning",
    title: `${number(counts.repeatedKeys)} of the ${count(counts.keys, "key")} have more than one row, ${where}.${written}`,
    detail: isAcross
      ? "Either their partition value changed, or each partition is a snapshot and that is meant. A global index would delete the rows of such snapshots."
      : describeAllowed(allowed.filter(({ isAcrossPartitions }) => !isAcrossPartitions)),
    action: "Give the table, or a copy of its `.hoodie` folder, as one more input. Its commits tell the cause.",
    evidence: commits.map(instantPointer),
  };
}

function describeAllowed(allowed: Possibility[]): string {
  if (allowed.length < 2)
    return allowed[0] ? `The settings allow this: ${allowed[0].text}` : "Nothing in the settings points to a cause.";
  return `The settings allow these: ${allowed.map(({ text }, index) => `(${index + 1}) ${text}`).join(" ")}`;
}

/** What was read, and what was not, in sentences. */
export function describeCoverage({ writes, timeline, keys, contests, whyNoKeys, batch }: Examination): string[] {
  const counted = writes.filter(({ ledger }) => ledger.read !== null).length;
  const [first, last] = [timeline?.writes[0], timeline?.writes.at(-1)];
  const { coverage, counts, unread = [] } = keys ?? {};
  const isPartial = coverage && coverage.partitions < coverage.partitionsInTable;
  const partitions =
    coverage &&
    `${isPartial ? `the last written ${number(coverage.partitions)} of ` : ""}${count(coverage.partitionsInTable, "partition")}`;
  const unreadFiles = new Map([...unread, ...(keys ? (contests?.unread ?? []) : [])].map((file) => [file.path, file]));
  return [
    first &&
      `The counts of ${count(timeline?.writes.length ?? 0, "commit")}, ${first === last ? first.instant : `from ${first.instant} to ${last?.instant}`}.${timeline?.hasOlder ? " Older commits were not read." : ""}`,
    unreadCommits({ timeline }),
    counted > 0 && `The rows that ${count(counted, "write")} read, from the event log.`,
    coverage &&
      counts &&
      `The keys of ${count(counts.rows, "row")} in ${count(coverage.files, "live file")} (${size(coverage.bytes)}) of ${partitions}.`,
    isPartial &&
      `The other ${size(coverage.bytesInTable - coverage.bytes)} are past the budget; \`--threshold row-budget.mib=N\` raises it.`,
    contests?.loggedKeys && `The ordering values of the ${count(contests.loggedKeys, "key")} in live log files.`,
    contests?.isComplete === false &&
      "Some log files or older file versions were past the budget, and were not compared.",
    unreadFiles.size > 0 &&
      `${count(unreadFiles.size, "file")} could not be read: ${series(
        [...unreadFiles.values()].map(({ path, why }) => `\`${path}\` (${why})`),
        2,
      )}.`,
    ((keys && !coverage) || batch) && "The result of the query.",
    whyNoKeys && `No keys were counted. ${whyNoKeys}`,
  ].filter(present);
}
