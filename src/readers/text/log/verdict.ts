// Finds a launcher's report that the job failed. Spark logs the same orderly shutdown after a failure as after a success,
// so the only sign may be a last line from YARN, Kubernetes, EMR, Livy, a scheduler or a shell. Each has words of its own.
import { numberedLines } from "../plain/lines.js";
import { parseLogLevel } from "./line.js";

/** An exit code other than 0, a state in capitals or under a label, and a sentence about the job. */
const VERDICTS = [
  /\b(?:exit(?:ed|ing)?|return(?:ed)?(?= ?_?code| non-zero)|rc)(?:[ _-]?(?:with|non-zero|exit|return|ret|code|status|value|is|was)){0,5}[ :='"([]{1,4}-?[1-9]\d{0,2}\b/i,
  /\b(?:FAILED|FAILURE|KILLED|CANCELL?ED|TIMED_?OUT|TIMEOUT|UP_FOR_RETRY)\b/,
  /(?:state|status|phase|result|reason)(?:\W{1,9}(?:is|to|was))?\W{1,12}(?:fail|error|crash|dead|(?:oom)?killed|cancel|evicted|aborted|timed?[ _]?out)/i,
  /\b(?:job|run|step|application|batch|pod|command|commit|\w*Stage|workload)\b.{0,80} (?:failed|timed out|was (?:killed|cancell?ed|aborted|evicted))\b/i,
];
/** In a line that no logger wrote, such as a shell's or the job's own `print`, any word of failure counts. */
const WORD_OF_FAILURE =
  /\b(?:fail(?:ed|ing|ure)|error|fatal|crashed|unexpectedly|cancell?ed|killed|terminated$|aborted|timed out|segmentation fault|could not|unable to|denied)\b/i;
/** As in `0 tasks failed`, `"error": null` and `without error`. */
const DENIAL =
  /\b(?:0|no|without) (?:\w+ )?(?:fail|error)\w*|(?:fail|error)\w*(?: \w+)?\W{1,4}(?:0|false|null|none)\b/gi;
/** Frames, exceptions and the lines about one executor or task are judged elsewhere. Rows and libraries' notices say nothing of the job. */
const BESIDE_THE_POINT =
  /^\s*(?:at |\|)|Exception\b|[eE]xecutor|container_|\bTID \d|\bJob \d+ failed: |^(?:# WARNING|SLF4J|log4j):/;
const LONGEST_LINE = 2000;

/** `tail` is the end of a log, and begins on line `first`. Only the lines after the job's last progress count. */
export function findBadVerdict(tail: string, first: number, progressed: number): { text: string; line: number } | null {
  const verdict = [...numberedLines(tail, first)].findLast(([text, line]) => line > progressed && isBadVerdict(text));
  return verdict ? { text: verdict[0], line: verdict[1] } : null;
}

function isBadVerdict(line: string): boolean {
  const level = parseLogLevel(line);
  if (line.length > LONGEST_LINE || BESIDE_THE_POINT.test(line) || level === "ERROR") return false;
  const text = line.replace(DENIAL, "");
  return VERDICTS.some((verdict) => verdict.test(text)) || (level === null && WORD_OF_FAILURE.test(text));
}
