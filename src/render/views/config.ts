import { groupBy, present } from "../../core/collections.js";
import { count, series } from "../../core/format.js";
import type { ConfigReport } from "../../rules/config/report.js";
import { type Block, note, type View } from "../view.js";

const MOST_WRITERS = 5;

function verdictOf({ findings }: ConfigReport): View["verdict"] {
  const bySeverity = groupBy(findings, ({ severity }) => severity);
  const [errors, warnings, notes] = (["critical", "warning", "info"] as const).map(
    (severity) => bySeverity.get(severity)?.length,
  );
  const parts = [
    errors && count(errors, "error"),
    warnings && count(warnings, "warning"),
    notes && count(notes, "note"),
  ];
  const text = findings.length === 0 ? "Nothing wrong was found." : `${series(parts.filter(present))}.`;
  return { text, tone: errors ? "bad" : warnings ? "warn" : "good" };
}

export function view(report: ConfigReport): View {
  const { writers, table, hudiVersion, findings } = report;
  const read = [
    ...groupBy(writers, ({ source, form, settings }) => `${source} (${form}, ${count(settings, "setting")})`),
  ].map(([text, alike]) => (alike.length > 1 ? `${text} in ${alike.length} variants` : text));
  const unchecked = [
    hudiVersion === null && "Give `--hudi-version` to find keys that your release lacks or has renamed.",
    table === null && "Add the table, or its `hoodie.properties`, to check the writer against it.",
  ].filter(present);
  const rows: [string, string | null][] = [
    ["Writer", series(read, MOST_WRITERS)],
    ["Table", table],
    ["Hudi", hudiVersion],
  ];
  const blocks: (Block | false)[] = [
    { kind: "facts", rows: rows.filter((row): row is [string, string] => row[1] !== null) },
    findings.length > 0 && { kind: "findings", findings },
    unchecked.length > 0 && note(unchecked.join(" ")),
  ];
  return { title: "Config check", verdict: verdictOf(report), blocks: blocks.filter(present) };
}
