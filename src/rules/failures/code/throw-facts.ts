// What is known about a thrown exception, and the words that its explanations share.
import type { RemedyStep } from "../../../catalog/ladders.js";
import { gist } from "../../../core/gist.js";
import type { Doing } from "../../../derive/trace/activity.js";
import { type CodePlace, type LaterCode, simpleName } from "../../../derive/trace/sites.js";
import type { Frame, LogEvent, Trace } from "../../../readers/text/model.js";
import type { DecidingEvidence } from "./model.js";

export interface ThrowFacts {
  trace: Trace;
  /** The line that threw on purpose, or else Hudi's innermost line on the stack. */
  place: CodePlace | null;
  /** Hudi's innermost frame. */
  caller: Frame | null;
  doing: Doing | null;
  later: LaterCode | null;
  /** The settings that the check tests, or that its message names. */
  checkedKeys: string[];
  /** The last line at level ERROR before the exception. */
  lastError: LogEvent | null;
}

export const LONGEST_QUOTE = 160;
/** The JVM and the collections throw these. Code that meant to fail would have said why. */
export const ACCIDENTS: Record<string, string> = {
  NullPointerException: "met a null that it did not expect",
  ClassCastException: "met a value of a type that it did not expect",
  ArrayIndexOutOfBoundsException: "read past the end of an array",
  StringIndexOutOfBoundsException: "read past the end of a text",
  IndexOutOfBoundsException: "read past the end of a list",
  NoSuchElementException: "took a value that was not there",
  MatchError: "met a case that it does not handle",
  ConcurrentModificationException: "changed a collection while it was being read",
  ArithmeticException: "failed in a calculation",
  NegativeArraySizeException: "computed a negative size",
};
export const SEARCH = "Open the search of Hudi's issues below, and report the trace there if it is new.";
export const WHOLE_TRACE: DecidingEvidence = {
  text: "the whole trace, down to its last `Caused by` and the frames under it",
  how: "It is in the driver's log, or under the failed stage in Spark's UI. Give the whole log if in doubt.",
};

export function whileDoing({ doing, place, caller }: ThrowFacts): string {
  const where = place ?? caller;
  return doing ? ` while ${doing.words}` : where ? ` in \`${simpleName(where.class)}\`` : "";
}

export function quotedMessage({ cause }: Trace): string {
  const message = gist(cause.message, LONGEST_QUOTE).replaceAll("`", "'");
  return `\`${message || simpleName(cause.class)}\``;
}

export function wayRound({ doing }: ThrowFacts): RemedyStep | null {
  const { setting, without } = doing?.activity ?? {};
  return setting && without
    ? { do: `To get the job running meanwhile, turn this feature off. Then ${without}.`, set: { [setting]: "false" } }
    : null;
}
