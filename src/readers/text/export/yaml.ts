// A log as `gcloud logging read` prints it unless told otherwise: one YAML document for each record.
import { findLogRecords, type LogRecord } from "../plain/records.js";
import { type Restorer, splitIntoLines, type TextPieces } from "./form.js";
import { inWrittenOrder } from "./order.js";

const HOLDS_RECORDS = /^---\n(?:.*\n){0,100}?(?:text|json)Payload:/m;

export const recogniseYaml = (sample: string): Restorer | null => (HOLDS_RECORDS.test(sample) ? restoreYaml : null);

function restoreYaml(saved: TextPieces, note: (words: string) => void): TextPieces {
  note("exported as YAML");
  return inWrittenOrder(readRecords(saved), note);
}

/** What is not a record, such as the command that was typed, is passed on as it is. */
async function* readRecords(saved: TextPieces): AsyncIterable<LogRecord[]> {
  const { parseDocument } = await import("yaml");
  const recordsIn = (text: string): LogRecord[] => {
    const document = parseDocument(text, { schema: "failsafe", prettyErrors: false });
    const records = document.errors.length > 0 ? [] : findLogRecords(document.toJS());
    return records.length > 0 || text.trim() === "" ? records : [{ text, time: null }];
  };
  let open = "";
  for await (const lines of splitIntoLines(saved)) {
    const documents = `${lines.join("\n")}\n`.split(/^---\n/m);
    documents[0] = open + documents[0];
    open = documents.pop() ?? "";
    yield documents.flatMap(recordsIn);
  }
  yield recordsIn(open);
}
