// A log exported as one JSON document. JSON Lines are unwrapped line by line instead, in `plain/records.ts`, because
// they are often mixed with plain lines.
import { parseJson } from "../../../core/json.js";
import { findLogRecords, isNotebook, looksLikeLogText, MESSAGE } from "../plain/records.js";
import { MOST_HELD, PIECE, type Restorer, type TextPieces } from "./form.js";
import { inWrittenOrder } from "./order.js";

/** A title or the command that was typed may stand above the document. */
const START = /^(?:(?![[{]).{0,300}\n){0,3}?\s{0,80}(?=\{\s*"|\[\s*[[{"])/;
const LIST_OF_LINES = /^\[\s{0,80}"\d{2,4}[-/]\d\d[-/]\d\d/;
const HOLDS_A_LOG = new RegExp(
  `"(?:${MESSAGE.join("|")}|values|logs|lines|rows|traceback)"(?:\\s?:\\s*["[{]|,\\s*"value")`,
);

export function recogniseJson(sample: string): Restorer | null {
  const start = START.exec(sample)?.[0].length;
  if (start === undefined || isNotebook(sample)) return null;
  if (!HOLDS_A_LOG.test(sample) && !LIST_OF_LINES.test(sample.slice(start))) return null;
  const [first = "", second = ""] = sample.slice(start).split("\n", 2);
  const value = parseJson(first);
  const isJsonLines = value !== undefined && second.trim() !== "" && findLogRecords(value).length <= 1;
  return isJsonLines ? null : restoreJson;
}

/** Text that turns out to be no export, or too large to hold, is passed on as it is. */
async function* restoreJson(saved: TextPieces, note: (words: string) => void): TextPieces {
  const held: string[] = [];
  let length = 0;
  for await (const piece of saved) {
    held.push(piece);
    length += piece.length;
    if (length > MOST_HELD) yield* held.splice(0);
  }
  const text = held.join("");
  const start = text.search(/^\s{0,80}[[{]/m);
  const records = findLogRecords(await parseDocuments(text.slice(start)));
  if (!records.some((record) => record.time !== null || looksLikeLogText(record.text))) return yield* held;
  note("exported as JSON");
  yield text.slice(0, start);
  yield* inWrittenOrder([records], note);
}

/** Also reads pages that were saved one after another, and as much as there is of a document that was cut off. */
async function parseDocuments(text: string): Promise<unknown> {
  // People paste a document between Markdown fences, and leave a comma behind when they trim it.
  const whole = parseJson(text) ?? parseJson(text.replace(/^```\s{0,9}$|,(?=[ \t\r]{0,9}\n\s{0,200}[\]}])/gm, ""));
  if (whole !== undefined) return whole;
  const [{ jsonParser }, { Assembler }] = await Promise.all([
    import("stream-json/core/parser.js"),
    import("stream-json/core/assembler.js"),
  ]);
  const tokenize = jsonParser({ streamValues: false, jsonStreaming: true });
  const assembler = new Assembler();
  assembler.consume({ name: "startArray" });
  try {
    for (let at = 0; at < text.length; at += PIECE) {
      const tokens = tokenize(text.slice(at, at + PIECE));
      for (const token of typeof tokens === "object" ? tokens.values : []) assembler.consume(token);
    }
  } catch {
    // It is JSON mixed with other text, all of which may matter.
    return undefined;
  }
  while (!assembler.done) assembler.consume({ name: "endArray" });
  return assembler.current;
}
