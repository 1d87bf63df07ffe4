import { present, unique } from "../core/collections.js";
import { count, series } from "../core/format.js";
import type { Config, ProcessLog } from "../readers/text/model.js";
import type { EvidenceKind, Input } from "./evidence.js";
import type { TextReading } from "./read.js";

/** Says how a text was read. */
export function describeText(source: string, text: TextReading): Input {
  const part = (kind: EvidenceKind, words: string) => ({ kind, words });
  const parts = [
    ...text.logs.map((log) => part(log.kind, describeLog(log, text.lines))),
    ...text.configs.map((config) => part(config.kind, describeConfig(config))),
    ...text.schemas.map(({ form, columns }) =>
      part("schema", `a schema of ${count(columns.length, "column")} (${form})`),
    ),
    ...text.healthReports.map(({ checks }) =>
      part("health-report", `a health report of ${count(checks.length, "check")}`),
    ),
    ...text.layoutReports.map(() => part("layout-report", "a layout report")),
    ...(text.queryResult ? [part("query-result", "the result of a query")] : []),
    ...text.threadDumps.map(({ form, threads }) =>
      part("thread-dump", `a dump of ${count(threads.length, "thread")} (${form})`),
    ),
  ];
  const readAs =
    series(unique(parts.map(({ words }) => words))) || (text.lines === 0 ? "empty" : "text of no known kind");
  const saved = text.forms?.length ? ` (${text.forms.join(", ")}; line numbers count the lines of the plain text)` : "";
  return { source, kinds: unique(parts.map(({ kind }) => kind)), readAs: readAs + saved };
}

function describeLog({ kind, engine, traces, failure }: ProcessLog, lines: number | null): string {
  if (kind === "trace") {
    if (!failure) return "a message with no exception";
    const chain = `a trace of ${count(failure.chain.length, "exception")}`;
    return [chain, failure.cutOff && "cut off before its cause"].filter(present).join(", ");
  }
  const faults = unique(traces.map(({ cause }) => cause.class)).length;
  const exceptions = faults > 0 ? count(faults, "kind of exception", "kinds of exception") : "no exception";
  const length = lines === null ? "" : ` of ${count(lines, "line")}`;
  const process = engine === "flink" ? "a Flink" : kind === "driver-log" ? "a driver" : "an executor";
  return `${process} log${length} with ${exceptions}`;
}

function describeConfig({ kind, form, settings, unresolved }: Config): string {
  const keys = count(settings.length + unresolved.length, "setting");
  return kind === "table-properties" ? `hoodie.properties with ${keys}` : `a writer config of ${keys} (${form})`;
}
