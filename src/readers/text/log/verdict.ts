// Finds a launcher's report that the job failed. Spark logs the same orderly shutdown after a failure as after a success,
// so the only sign may be a last line from YARN, Kubernetes, EMR, Livy, a scheduler or a shell. Each has words of its own.
import { numberedLines } from "../plain/lines.js";
import { parseLogLevel } from "./line.js";

const BAD_STATE = "failed|failure|error|dead|(?:oom)?killed|cancell?ed|evicted|aborted|timed[ _]?out|timeout";
const SIGNS = [
  // An exit code other than 0.
  /\b(?:exit(?:ed|ing)?|return(?:ed)?(?= ?_?code| non-zero)|rc)(?:[ _-]?(?:with|non-zero|exit|return|ret|code|status|value|is|was)){0,5}[ :='"(]{1,4}-?[1-9]\d{0,2}\b/i,
  // A state, in capitals or under a label.
  /\b(?:FAILED|FAILURE|KILLED|CANCELL?ED|TIMED_?OUT|TIMEOUT|UP_FOR_RETRY)\b/,
  new RegExp(String.raw`(?:state|status|phase|result|reason)(?:\W{1,9}(?:is|to|was))?\W{1,12}(?:${BAD_STATE})\b`, "i"),
  // A sentence.
  /\b(?:job|run|step|application|batch|pod|command|commit|\w*Stage|workload)\b.{0,80} (?:failed|timed out|was (?:killed|cancell?ed|aborted|evicted))\b(?!\W{1,3}0\b| \w+\W{1,3}0\b)/i,
  /(?:^|\d )(?:Killed|Terminated|Aborted|Segmentation fault)\b/,
];
/** Frames, exceptions, and the lines about one executor or task, which are all judged elsewhere. */
const OF_A_PART = /^\s*at |Exception\b|[eE]xecutor|container_|\bTID \d|\bJob \d+ failed: /;
const LONGEST_LINE = 2000;

/** `tail` is the end of a log, and begins on line `first`. Only the lines after the job's last progress count. */
export function findBadVerdict(tail: string, first: number, progressed: number): { text: string; line: number } | null {
  const verdict = [...numberedLines(tail, first)].findLast(([text, line]) => line > progressed && isBadVerdict(text));
  return verdict ? { text: verdict[0], line: verdict[1] } : null;
}

function isBadVerdict(text: string): boolean {
  if (text.length > LONGEST_LINE || OF_A_PART.test(text) || parseLogLevel(text) === "ERROR") return false;
  return SIGNS.some((sign) => sign.test(text));
}
