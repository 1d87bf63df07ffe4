// Lines that tell of a fault with no exception: a console's one-line summary, or what a stalled job keeps logging.
import { pattern } from "../../catalog/patterns.js";
import { siteOfLine } from "../../derive/trace/log-line.js";
import { isFailure } from "../../derive/trace/sites.js";
import type { Evidence } from "../../evidence/evidence.js";
import { parseLogLevel } from "../../readers/text/log/line.js";
import type { ProcessLog, Thrown, Trace } from "../../readers/text/model.js";
import type { LocatedTrace, PatternMatch } from "./facts.js";
import { matchTrace } from "./match.js";

/** At most this many lines from the end of a text are tried. */
const MOST_LINES = 200;
/** Each look-up costs a pass over Hudi's messages. */
const MOST_LOOKED_UP = 20;
/** A young table logs that it cannot archive until its first metadata compaction, after 10 commits. Twice that is a stall. */
const LASTING = 20;
/** Hudi's CLI logs all that its Spark job prints at level INFO. */
const RELAYED = /^.{0,200}?\bInputStreamConsumer\b.{0,20}?[-:] /;

/** A message as a trace of one exception. */
export function traceOfMessage(message: string, line: number): Trace {
  const cause: Thrown = { class: "", message, frames: [], line };
  return {
    chain: [cause],
    cause,
    firstHudiFrame: null,
    outerFrames: [],
    suppressed: [],
    cutOff: false,
    context: "",
    line,
  };
}

export function locateMessage({ source, excerpt }: ProcessLog, text: string, line: number): LocatedTrace {
  return { trace: traceOfMessage(text.trim(), line), around: excerpt, at: { kind: "line", source, line } };
}

function findErrorLines(paste: ProcessLog): LocatedTrace[] {
  const lines = paste.excerpt
    .split("\n")
    .map((text, index) => locateMessage(paste, text.replace(RELAYED, ""), index + 1));
  return lines.filter(({ trace }) => isError(trace.cause.message)).slice(-MOST_LINES);
}

const matchMessage = (sighting: LocatedTrace): PatternMatch[] =>
  matchTrace(sighting, { phase: null, inHudi: false }).best;
const isError = (line: string): boolean =>
  /^(?!at\s)\W{0,20}\w/.test(line) && (parseLogLevel(line) ?? "ERROR") === "ERROR";

/** The line of a paste that says what failed, when the paste names no exception. */
export function findFailureMessage({ logs }: Evidence): LocatedTrace | null {
  const lines = logs.filter(({ kind }) => kind === "trace").flatMap(findErrorLines);
  return (
    lines.findLast((line) => matchMessage(line).length > 0) ??
    lines.slice(-MOST_LOOKED_UP).findLast(({ trace }) => siteOfLine(trace.cause.message, [], isFailure)) ??
    lines.find(({ trace }) =>
      /\b(?:error|exception|failed|killed|unable to|cannot|could not)\b/i.test(trace.cause.message),
    ) ??
    null
  );
}

/** Finds the patterns that throw no exception, but that show in a log's ordinary lines. */
export function matchLoggedMessages(log: ProcessLog): PatternMatch[] {
  const lasting = log.notices.filter(({ count }) => log.kind === "trace" || count >= LASTING);
  const lines = lasting.map(({ text, line }) => locateMessage(log, text, line));
  const suspects = lines.flatMap(matchMessage).filter(({ id }) => pattern(id)?.symptoms.length);
  return [...new Map(suspects.map((suspect) => [suspect.id, suspect])).values()];
}
