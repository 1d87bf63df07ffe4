// The scans of Hudi tables in a run, and what they show about each table's statistics and indexes.
import { present } from "../../core/collections.js";
import { count, duration, number, size, truncate } from "../../core/format.js";
import type { Scan, ScanAmounts, TableReads } from "../../derive/scans/model.js";
import type { ComparedReads } from "../../reports/compare/report.js";
import { type Block, type Cell, facts, list, note, right, section, type Text, tableBlock, toned } from "../view.js";

const MOST_SCANS = 5;
const MOST_TABLES = 5;
const MOST_COLUMNS = 6;
const LONGEST_FILTER = 200;

export function scanBlocks({ scans, reads }: { scans: Scan[]; reads: TableReads[] }): Block[] {
  const longest = scans.toSorted((a, b) => b.planMs + b.readMs - a.planMs - a.readMs).slice(0, MOST_SCANS);
  return [
    ...section(
      scans.length > MOST_SCANS ? `The ${MOST_SCANS} longest of ${number(scans.length)} scans` : "Scans",
      scans.length > 0 && list(longest.map(scanLines)),
      scans.some(({ inTable }) => !inTable) &&
        note("With its table, a scan is set against the files that the table holds."),
    ),
    ...reads.slice(0, MOST_TABLES).flatMap(indexBlocks),
  ];
}

function scanLines({ table, kind, sqlExecutionId, filters, planMs, readMs, read, keptRows, inTable }: Scan): Text[] {
  const of = (name: keyof ScanAmounts, unit: string): string | null => {
    const [part, whole] = [read[name], inTable?.[name] ?? null];
    return part === null ? null : whole === null ? count(part, unit) : `${number(part)} of ${count(whole, unit)}`;
  };
  const amounts = [
    inTable?.partitions !== 1 && of("partitions", "partition"),
    of("files", "file"),
    inTable?.logFiles && of("logFiles", "log file"),
    read.bytes !== null && size(read.bytes) + (inTable?.bytes ? ` of ${size(inTable.bytes)}` : ""),
  ];
  const rows = [
    read.rows !== null && `${number(read.rows)} read`,
    keptRows !== null && `${number(keptRows)} kept`,
    inTable?.rows && `about ${number(inTable.rows)} in the table`,
  ];
  const line = (label: string, parts: (string | false | 0 | null | undefined)[]): Text => [
    toned("dim", `${label}: `),
    parts.filter(present).join(", ") || "not in the log",
  ];
  return [
    [
      toned("strong", `${table ?? "A table that the plan does not name"}, ${kind.replace("time-", "time ")}`),
      `: ${duration(planMs)} to list and plan, ${duration(readMs)} to read`,
      toned("dim", ` (SQL execution ${sqlExecutionId})`),
    ],
    line("Filters", [truncate(filters.map(bracketed).join(" AND "), LONGEST_FILTER) || "none"]),
    line("Read", amounts),
    line("Rows", rows),
  ];
}

const bracketed = (filter: string): string => (filter.includes(" OR ") ? `(${filter})` : filter);

function indexBlocks({ table, filtered, indexes, sortBy }: TableReads): Block[] {
  if (filtered.length === 0 && !indexes?.length) return [];
  const rows = filtered
    .slice(0, MOST_COLUMNS)
    .map(({ column, scans, hasStatistics, consultedBy, skippedIn }): Cell[] => [
      column,
      number(scans),
      hasStatistics === null ? "unknown" : hasStatistics ? "yes" : "no",
      number(consultedBy),
      skippedIn === null ? "unknown" : number(skippedIn),
    ]);
  const columns = [
    "filtered column",
    right("scans"),
    "has statistics",
    right("consulted them"),
    right("skipped files"),
  ];
  const uses = indexes?.map(({ index, usedBy }) => {
    const use =
      usedBy === null
        ? "a log does not show its use"
        : usedBy === 0
          ? "not used in this log"
          : `used by ${count(usedBy, "scan")}`;
    return `${index} (${use})`;
  });
  return section(
    `Statistics and indexes of ${table ?? "that table"}`,
    rows.length > 0 && tableBlock(columns, rows),
    (uses || sortBy) &&
      facts(
        uses && ["Indexes", uses.join(", ") || "none"],
        sortBy && ["Sort by", `\`${sortBy.column}\`, which would save these queries up to ${duration(sortBy.gainMs)}`],
      ),
  );
}

/** A sentence, with a space before it, on the first table of which a run read at least twice as many files or logs. */
export function readsChange(compared: ComparedReads[]): string {
  for (const { table, before, after } of compared) {
    for (const [name, unit] of [
      ["files", "file"],
      ["logFiles", "log file"],
    ] as const) {
      const [earlier = null, later = null] = [before?.read[name], after?.read[name]];
      if (earlier === null || later === null || Math.max(earlier, later) < Math.max(2 * Math.min(earlier, later), 2))
        continue;
      return ` Its scans of ${table ?? "a Hudi table"} read ${count(later, unit)}, against ${number(earlier)} before.`;
    }
  }
  return "";
}

export function comparedReadBlocks(compared: ComparedReads[]): Block[] {
  return compared.slice(0, MOST_TABLES).flatMap(({ table, before, after }) => {
    const row = (label: string, figure: (reads: TableReads) => number | null, format = number): Cell[] | null => {
      const values = [before, after].map((reads) => reads && figure(reads));
      return values.some(present)
        ? [label, ...values.map((value) => (value === null ? toned("dim", "not shown") : format(value)))]
        : null;
    };
    const filteredBy = (reads: TableReads | null): string => reads?.columns.join(", ") || "none";
    const rows = [
      row("scans", ({ scans }) => scans),
      ["filtered by", filteredBy(before), filteredBy(after)],
      row("partitions", ({ read }) => read.partitions),
      row("files", ({ read }) => read.files),
      row("log files", ({ read }) => read.logFiles),
      row("bytes", ({ read }) => read.bytes, size),
      row("rows read", ({ read }) => read.rows),
      row("rows kept", ({ keptRows }) => keptRows),
      row("listing and planning", ({ planMs }) => planMs, duration),
      row("reading", ({ readMs }) => readMs, duration),
    ].filter(present);
    const title = `Scans of ${table ?? "a table that the plan does not name"}`;
    return section(title, tableBlock(["", right("before"), right("after")], rows));
  });
}
