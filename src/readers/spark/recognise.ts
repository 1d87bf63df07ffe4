import { KIB } from "../../core/units.js";
import { peek } from "../../io/decode.js";
import type { File } from "../../io/entry.js";
import { detectEncoding } from "../../io/text.js";

const HEAD = 32 * KIB;
/** Room for a title, a code fence, or the rest of a line whose start was cut off. */
const LEADING_LINES = 5;
const EVENT = /^\s*\{(?:.*,)? ?"Event" ?: ?"(?:SparkListener|DBCEvent|org\.apache\.spark\.|com\.(?:databricks|amazon))/;

/** The first 32 KiB of a file's unpacked content, as text. */
export async function readHead(file: File): Promise<string> {
  const bytes = await peek(file, HEAD);
  return new TextDecoder(detectEncoding(bytes)).decode(bytes);
}

/** Whether a text is the start of an event log, or of a part of one. */
export function startsEventLog(head: string): boolean {
  const lines = head.split("\n").filter((line) => line.trim() !== "");
  return lines.slice(0, LEADING_LINES).some((line) => EVENT.test(line));
}

const LOG_LINE = /\d\d:\d\d:\d\d.{0,80}\b(?:INFO|WARN|ERROR|DEBUG)\b/;

/** Whether a text is the start of a driver's or an executor's log. */
export const isProcessLog = (head: string): boolean => !startsEventLog(head) && LOG_LINE.test(head);

const FIND_THE_LOG = "Spark writes event logs to spark.eventLog.dir, and the History Server has a Download button.";
const USE_DIAGNOSE = "Give it to `hudi-rca diagnose`.";

/** What people bring instead, and what to do about it. The first match wins. */
const LOOKALIKES: [sign: RegExp, looksLike: string, advice: string][] = [
  [/^\s*$/, "is empty", "A running application may not have flushed its log yet."],
  [/^PAR1/, "looks like a Parquet file", FIND_THE_LOG],
  [/^Obj\p{Cc}/u, "looks like an Avro file", FIND_THE_LOG],
  [/^#HUDI#/, "looks like a Hudi log file", "Give the table's folder to `hudi-rca table health`."],
  [/\0/, "looks like binary data", FIND_THE_LOG],
  [/^\s*<(?:!doctype html|html)/i, "looks like a web page", `The download may have needed a login. ${FIND_THE_LOG}`],
  [/^\s*<(?:\?xml|Error>)/, "looks like XML, such as the error of a failed download", FIND_THE_LOG],
  [/^\s*\[\s*\{\s*"Event"/, "looks like events in a JSON array", "Put one on each line with `jq -c '.[]'`."],
  [/^\s*\{\s*"Event" ?: ?"Spark/, "looks like indented events", "Put one on each line with `jq -c .`."],
  [/^\s*\{\s*"partitionToWriteStats"/, "looks like a Hudi commit file", "Give the table to `hudi-rca table show`."],
  [/^\s*(?:\{|\[\s*[{"\]])/, "looks like other JSON", FIND_THE_LOG],
  [LOG_LINE, "looks like a driver or executor log", USE_DIAGNOSE],
  [/^[ \t]*at [\w$./]+\(|^Traceback \(/m, "looks like a stack trace", USE_DIAGNOSE],
  [/^(?:hoodie|spark)\.[\w.]+[ =]/m, "looks like a properties file", "Give it to `hudi-rca config check`."],
];

/** Why a file that starts like this is refused, in one line. */
export function explainRefusal(location: string, head: string): string {
  const [, looksLike = "looks like plain text", advice = FIND_THE_LOG] =
    LOOKALIKES.find(([sign]) => sign.test(head)) ?? [];
  return `${location} is not a Spark event log: it ${looksLike}. ${advice}`;
}
