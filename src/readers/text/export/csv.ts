// A log exported as a table with one event in each row, as CloudWatch, Datadog, Splunk and Grafana offer it.
import { maxBy } from "../../../core/collections.js";
import { isLogLine, parseLogTime } from "../log/line.js";
import { findLogRecords, type LogRecord, MESSAGE } from "../plain/records.js";
import { MOST_HELD, type Restorer, splitIntoLines, type TextPieces } from "./form.js";
import { inWrittenOrder } from "./order.js";

interface Layout {
  delimiter: string;
  /**
   * The names of the columns. The column with the log's text is renamed `_raw`, which is the first name that
   * `findLogRecords` looks for.
   */
  names: string[];
  /** The lines above the first row: a title, blank lines and the header. */
  linesAbove: number;
}

const DELIMITERS = [",", ";", "\t", "|"];
const MOST_LINES_ABOVE = 6;
const ROWS_TO_TRY = 500;
const TIME_CELL = /^(?:\d{10,19}|\d{4}-\d\d-\d\d[ T][\d:.,+Z-]{8,30})$/;
const MESSAGE_NAME = new RegExp(`^(?:${MESSAGE.join("|")})$`, "i");
/**
 * Matches a header that names a message column, or a cell that starts like a log line. The CSV parser is loaded only
 * for a text that has one.
 */
const SIGN = new RegExp(
  `(?:^|[,;\\t|])"?(?:${MESSAGE.join("|")})"?(?:[,;\\t|]|$)|[,;\\t|]"?\\d{2,4}[-/]\\d\\d[-/]\\d\\d.{9,40} (?:INFO|WARN|ERROR)|\\d[Z"]{0,2}[,;|]"?\\tat `,
  "im",
);

type ParseRows = (text: string, delimiter: string, isWhole?: boolean) => { rows: string[][]; rest: string };

export async function recogniseCsv(sample: string): Promise<Restorer | null> {
  const top = sample.split("\n", MOST_LINES_ABOVE + 1);
  if (!SIGN.test(top.join("\n"))) return null;
  const parse = await loadParser();
  for (let above = 0; above < top.length; above++) {
    const text = sample.split("\n").slice(above).join("\n");
    const layouts = DELIMITERS.flatMap((delimiter) => findLayout(parse(text, delimiter).rows, delimiter, above) ?? []);
    const layout = maxBy(layouts, ({ names }) => names.length);
    if (layout) return (saved, note) => restoreCsv(readRecords(saved, layout, parse), note);
    if (isLogLine(text)) break;
  }
  return null;
}

async function loadParser(): Promise<ParseRows> {
  const { default: Papa } = await import("papaparse");
  return (text, delimiter, isWhole = true) => {
    // Papa's own streaming works this way: an unfinished last row is left, and `cursor` tells where it starts.
    const { data, meta } = new Papa.Parser({ delimiter, newline: "\n" }).parse(text, 0, !isWhole);
    const rows = (data as string[][]).filter((row) => row.some((cell) => cell !== ""));
    return { rows, rest: text.slice(meta.cursor) };
  };
}

const isTimedLogLine = (cell = ""): boolean => isLogLine(cell) && parseLogTime(cell) !== null;

function findLayout(all: string[][], delimiter: string, above: number): Layout | null {
  const [first = [], ...rows] = all.slice(0, ROWS_TO_TRY);
  const isRegular = rows.length > 0 && rows.filter(({ length }) => length === first.length).length >= 0.8 * rows.length;
  if (!isRegular) return null;
  const logLines = first.map((_, column) => rows.filter((row) => isTimedLogLine(row[column])).length);
  const named = first.findIndex((name) => MESSAGE_NAME.test(name.trim()));
  const most = Math.max(...logLines);
  // A plain log is a regular table of one column, so that column must be named.
  const byContent = most > 0 && first.length > 1;
  const column = byContent ? logLines.indexOf(most) : named;
  const isHeader = first.every((name) => /^[^\d\n]{0,2}(?:[A-Za-z][^\n]{0,60})?$/.test(name));
  if (column < 0 || !(isHeader || (byContent && TIME_CELL.test(first[0] ?? "")))) return null;
  const names = isHeader ? first.map((name) => name.trim()) : first.map((_, index) => (index === 0 ? "time" : ""));
  return { delimiter, names: names.with(column, "_raw"), linesAbove: above + Number(isHeader) };
}

async function* restoreCsv(records: AsyncIterable<LogRecord[]>, note: (words: string) => void): TextPieces {
  note("exported as CSV");
  yield* inWrittenOrder(records, note);
}

async function* readRecords(saved: TextPieces, layout: Layout, parse: ParseRows): AsyncIterable<LogRecord[]> {
  const { delimiter, names } = layout;
  const toRecords = (row: string[]): LogRecord[] => {
    // A row of another width was written without quotes, or is no row at all. Nothing of it may be lost.
    if (row.length !== names.length) return [{ text: row.join(delimiter), time: null }];
    return findLogRecords(Object.fromEntries(names.map((name, column) => [name, row[column]])));
  };
  let [unparsed, toSkip, retryAt] = ["", layout.linesAbove, 0];
  for await (const lines of splitIntoLines(saved)) {
    unparsed += `${lines.slice(toSkip).join("\n")}\n`;
    toSkip = Math.max(0, toSkip - lines.length);
    // After a quote that is never closed, parsing again only when the text has doubled keeps the time linear.
    if (unparsed.length < retryAt) continue;
    const { rows, rest } = parse(unparsed, delimiter, unparsed.length > MOST_HELD / 2);
    [unparsed, retryAt] = [rest, 2 * rest.length];
    yield rows.flatMap(toRecords);
  }
  yield parse(unparsed, delimiter).rows.flatMap(toRecords);
}
