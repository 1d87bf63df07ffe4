import { compareText, present } from "../../core/collections.js";
import { count, duration, number, size, timestamp } from "../../core/format.js";
import { MINUTE } from "../../core/units.js";
import type { InstantFacts, TableSummary } from "../../reports/table/table-facts.js";
import type { TimelineReport } from "../../reports/table/timeline.js";
import { findingsSection, titledAnswerFrom } from "../findings.js";
import { type Block, type Cell, note, right, type Span, toned, type View } from "../view.js";
import { OUTCOME_COLUMNS, outcomeCells } from "./ledger.js";
import { clockNote, listingNote, tableTitle, tableWithoutEmptyColumns } from "./table-parts.js";

const COLUMNS = [
  "instant",
  "action",
  "state",
  right("took"),
  right("files"),
  right("written"),
  right("records"),
  ...OUTCOME_COLUMNS,
  "metadata table",
  "",
];

export function view(report: TimelineReport): View {
  const { table, instants, omitted, findings } = report;
  const lacksDurations = instants.some(
    ({ state, start, end }) => state === "completed" && start !== null && end === null,
  );
  const blocks: (Block | false)[] = [
    instants.length > 0 || report.metadataInstants?.length
      ? tableWithoutEmptyColumns(COLUMNS, rowsOf(report))
      : note("No instant matches."),
    ...findingsSection("Also found", findings, findings[0]),
    omitted > 0 && note(`${count(omitted, "older completed instant")} left out; \`--all\` shows them.`),
    instants.some(({ ledger }) => ledger?.logged) &&
      note("Logged updates are in log files. Whether they win is decided when a query or a compaction merges them."),
    clockNote(table),
    report.metadataInstants !== null &&
      (table.version ?? 0) >= 9 &&
      note(
        "From table version 9 a metadata table commit can stay open for the whole write; `table show` gives its own part.",
      ),
    lacksDurations &&
      !table.clock.trustsModified &&
      note("Durations are missing because this copy has lost its modification times. `tar` and `cp -p` keep them."),
    ...listingNote(table, "operations, write totals or archived instants"),
  ];
  return {
    title: tableTitle(table, "timeline"),
    verdict: verdictOf(report),
    answer: findings[0] && titledAnswerFrom(findings[0]),
    blocks: blocks.filter(present),
  };
}

function verdictOf({ active, instants }: TimelineReport): View["verdict"] {
  const oldest = instants.find(({ state, archived }) => state !== "completed" && !archived);
  const counts = [
    count(active.instants, "active instant"),
    active.pending > 0 ? `${number(active.pending)} pending` : "none pending",
    active.savepoints > 0 && count(active.savepoints, "savepoint"),
  ];
  const since = oldest?.start ? `, since ${timestamp(oldest.start)}` : "";
  const pending = oldest
    ? ` The oldest pending one here is ${oldest.operation ?? oldest.action} ${oldest.time}${since}.`
    : "";
  return { text: `${counts.filter(present).join(", ")}.${pending}`, tone: active.pending > 0 ? "warn" : "strong" };
}

/** A metadata table instant shares the row of the data table's instant that has its time. */
function rowsOf({ table, instants, metadataInstants }: TimelineReport): Cell[][] {
  const unpaired = new Map(metadataInstants?.map((instant) => [instant.time, instant]));
  const beside = (instant: InstantFacts | undefined): Cell =>
    instant
      ? [`${nameOf(instant, false)} `, instant.state === "completed" ? took(instant, table) : stateOf(instant)]
      : "";
  const rows = instants.map((instant): [string, Cell[]] => {
    const { time, writes } = instant;
    const paired = unpaired.get(time);
    unpaired.delete(time);
    const written = writes ? [number(writes.files), size(writes.bytes), number(writes.records)] : ["", "", ""];
    const remark = writes?.errors ? toned("bad", count(writes.errors, "write error")) : (instant.note ?? "");
    return [
      time,
      [
        time,
        nameOf(instant, true),
        stateOf(instant),
        took(instant, table),
        ...written,
        ...outcomeCells(instant.ledger),
        beside(paired),
        remark,
      ],
    ];
  });
  for (const [time, instant] of unpaired)
    rows.push([time, [toned("dim", time), "", "", "", "", "", "", ...outcomeCells(null), beside(instant), ""]]);
  return rows.sort(([a], [b]) => compareText(a, b)).map(([, row]) => row);
}

function nameOf({ action, operation }: InstantFacts, withWriteType: boolean): string {
  const isService = operation?.endsWith("compaction") || operation === "clustering";
  return operation && operation !== action && (withWriteType || isService) ? `${action} (${operation})` : action;
}

function stateOf({ state, archived }: InstantFacts): Span {
  if (state !== "completed") return toned("warn", archived ? `${state}, archived` : state);
  return archived ? toned("dim", "archived") : state;
}

function took({ durationMs, completionTime }: InstantFacts, { clock }: TableSummary): string {
  if (durationMs === null) return "";
  return `${!completionTime && clock.trustsModified && clock.resolution >= MINUTE ? "~" : ""}${duration(durationMs)}`;
}
