import { present, sum } from "../../core/collections.js";
import { count, duration, number, percent, series, size, timestamp, truncate } from "../../core/format.js";
import type { FileRef, Result, ServicePlan, WriteStat } from "../../readers/hudi/table.js";
import type { CommitDetail, ShownInstant, ShowReport } from "../../reports/table/show.js";
import type { InstantStep } from "../../reports/table/steps.js";
import { findingsSection, titledAnswerFrom } from "../findings.js";
import { type Block, facts, note, right, section, type View } from "../view.js";
import { ledgerFacts } from "./ledger.js";
import {
  clockNote,
  firstRows,
  listingNote,
  partitionName,
  tableTitle,
  tableWithoutEmptyColumns,
  when,
} from "./table-parts.js";

export function view({ table, time, undone, instants, findings }: ShowReport): View {
  const summary = instants.map(sentenceOf).join(" ");
  const isSettled = !undone && findings.length === 0 && instants.every(({ state }) => state === "completed");
  return {
    title: tableTitle(table, `instant ${time}`),
    verdict: {
      text: undone ? `${time} has left the timeline. ${summary}` : summary,
      tone: isSettled ? "strong" : "warn",
    },
    answer: findings[0] && titledAnswerFrom(findings[0]),
    blocks: [
      ...findingsSection("Also found", findings, findings[0]),
      ...instants.flatMap(blocksOf),
      clockNote(table),
      ...listingNote(table, "plans, results or write totals"),
    ],
  };
}

function sentenceOf({ time, action, operation, state, durationMs, writes, note }: ShownInstant): string {
  const progress =
    state === "completed" ? `completed${durationMs === null ? "" : ` in ${duration(durationMs)}`}` : `is ${state}`;
  const written =
    writes && `wrote ${count(writes.records, "record")} in ${count(writes.files, "file")} (${size(writes.bytes)})`;
  const what = [written, note].filter(present).join(", ");
  return `The ${operation ?? action} ${time} ${progress}${what && `: ${what}`}.`;
}

function blocksOf(instant: ShownInstant): Block[] {
  const { action, state, archived, start, end, writes, ledger, progress, commit, plan, result, records } = instant;
  return [
    facts(
      ["action", `${action}, ${state}${archived ? ", archived" : ""}`],
      start !== null && ["requested", timestamp(start)],
      end !== null && ["completed", timestamp(end)],
      ...(ledger ? ledgerFacts(ledger) : []),
      writes &&
        !ledger && [
          "changed",
          `${number(writes.inserts)} inserted, ${number(writes.updates)} updated, ${number(writes.deletes)} deleted`,
        ],
      writes?.errors && !ledger && ["write errors", number(writes.errors)],
      progress?.markedFiles && ["begun", `${count(progress.markedFiles, "data file")}, by its markers`],
      progress?.lastHeartbeat && ["last heartbeat", timestamp(progress.lastHeartbeat)],
    ),
    ...section("Where the time went", ...stepBlocks(instant.steps)),
    ...(commit ? commitBlocks(commit) : []),
    ...section("Plan", ...(plan ? planBlocks(plan, result === null) : [])),
    ...section("Result", ...(result ? resultBlocks(result) : [])),
    ...section(
      "Timeline files",
      ...firstRows(["file", right("size"), "modified (UTC)"], instant.files, ({ name, bytes, modified }) => [
        name,
        bytes === null ? "" : size(bytes),
        when(modified),
      ]),
    ),
    ...Object.entries(records ?? {}).flatMap(([name, record]) =>
      section(`The ${name} record`, { kind: "code", text: JSON.stringify(record, null, 2) }),
    ),
  ];
}

function stepBlocks(steps: InstantStep[]): Block[] {
  const first = steps[0]?.start ?? 0;
  const total = sum(steps, ({ start, end }) => end - start);
  if (total === 0) return [];
  const rows = steps.map(({ name, start, end }) => [
    name,
    { bar: [[(start - first) / total, (end - first) / total] as [number, number]] },
    duration(end - start),
    percent((end - start) / total),
  ]);
  return [tableWithoutEmptyColumns(["", "", right(""), right("")], rows)];
}

const taskTime = ({ scanMs, createMs, upsertMs }: WriteStat): number =>
  (scanMs ?? 0) + (createMs ?? 0) + (upsertMs ?? 0);

function commitBlocks({ partitions, files, replaced, taskMs, extra }: CommitDetail): Block[] {
  const slowest = files.toSorted((a, b) => taskTime(b) - taskTime(a) || b.totalWriteBytes - a.totalWriteBytes);
  const tasks = taskMs && [
    taskMs.scan && `${duration(taskMs.scan)} reading logs`,
    taskMs.create && `${duration(taskMs.create)} writing new files`,
    taskMs.upsert && `${duration(taskMs.upsert)} merging or appending`,
  ];
  const extras = Object.entries(extra).map(([key, value]): [string, string] => [key, truncate(value, 160)]);
  return [
    ...section(
      "Partitions",
      ...firstRows(
        ["partition", ...["files", "written", "records", "inserted", "updated", "deleted"].map(right)],
        partitions,
        (each) => [
          partitionName(each.partition),
          number(each.files),
          size(each.bytes),
          ...[each.records, each.inserts, each.updates, each.deletes].map(number),
        ],
      ),
    ),
    ...section(
      taskMs ? "Slowest files" : "Largest files",
      ...firstRows(
        ["file id", "partition", right("task time"), right("written"), right("records")],
        slowest,
        (stat) => [
          stat.fileId,
          stat.partition,
          taskMs ? duration(taskTime(stat)) : "",
          size(stat.totalWriteBytes),
          number(stat.numWrites),
        ],
        5,
      ),
      tasks && note(`All tasks together: ${series(tasks.filter(present))}.`),
    ),
    ...section(
      "Replaced file groups",
      ...firstRows(["file id", "partition"], replaced, ({ fileId, partition }) => [fileId, partition]),
    ),
    ...section("Extra metadata", extras.length > 0 && facts(...extras)),
  ];
}

const fileRows = (title: string, files: FileRef[]): Block[] =>
  firstRows([title, "partition"], files, ({ name, partition }) => [name, partition]);
const instantList = (targets: { time: string; action: string | null }[]): string =>
  series(targets.map(({ time, action }) => `${action ?? "instant"} ${time}`)) || "nothing";

/** A result repeats the files of its plan. */
function planBlocks(plan: ServicePlan, withFiles: boolean): Block[] {
  switch (plan.kind) {
    case "compaction":
    case "clustering":
      return [
        facts(
          [
            "reads",
            `${count(plan.slices.length, "file group")} with ${count(
              sum(plan.slices, ({ logFiles }) => logFiles.length),
              "log file",
            )}`,
          ],
          plan.kind === "compaction" && plan.logBytes !== null && ["log bytes", size(plan.logBytes)],
          plan.kind === "clustering" && ["writes", count(plan.outputFileGroups, "file group")],
          plan.kind === "clustering" && plan.strategy && ["strategy", plan.strategy],
        ),
        ...firstRows(["file id", "partition", "base file", right("logs")], plan.slices, (slice) => [
          slice.fileId,
          slice.partition,
          slice.baseFile ? "yes" : "none",
          number(slice.logFiles.length),
        ]),
      ];
    case "clean":
      return [
        facts(
          plan.policy && ["policy", plan.policy],
          plan.earliestRetained && ["keeps from", plan.earliestRetained],
          ["deletes", count(plan.files.length, "file")],
          plan.partitions.length > 0 && ["drops partitions", series(plan.partitions)],
        ),
        ...(withFiles ? fileRows("to delete", plan.files) : []),
      ];
    case "rollback":
      return [
        facts(["undoes", instantList(plan.target ? [plan.target] : [])]),
        ...(withFiles ? fileRows("to undo", plan.files) : []),
      ];
    case "restore":
      return [facts(plan.savepoint && ["savepoint", plan.savepoint], ["undoes", instantList(plan.targets)])];
    case "indexing":
      return [facts(["builds", series(plan.partitions)])];
  }
}

function resultBlocks(result: Result): Block[] {
  if (result.kind === "indexing") return [facts(["built", series(result.partitions)])];
  if (result.kind === "savepoint") {
    const { by, at, comment, files } = result;
    return [
      facts(at !== null && ["made", timestamp(at)], by && ["by", by], comment && ["comment", comment], [
        "keeps",
        count(files.length, "file"),
      ]),
    ];
  }
  return [
    facts(
      result.kind === "clean"
        ? result.earliestRetained && ["kept from", result.earliestRetained]
        : ["undid", instantList(result.targets)],
      ["deleted", count(result.deleted.length, "file")],
    ),
    ...fileRows("deleted", result.deleted),
    ...fileRows("failed to delete", result.failed),
    ...fileRows("cancelled log", result.kind === "clean" ? [] : result.cancelled),
    ...fileRows("log that cancels its blocks", result.kind === "clean" ? [] : result.appended),
  ];
}
