// Prints a report as one line of JSON. It is written in pieces, because the report of a long job is too large for one
// string.

import { once } from "node:events";
import { LazyList } from "../../core/lazy-list.js";
import type { Report } from "../../core/report.js";
import { printableJson } from "../../render/printable.js";

/**
 * This many stages fit in a pipe's buffer, so the program that reads the pipe can work while the next piece is made.
 */
const ITEMS_IN_PIECE = 50;

export async function printJson(report: Report, out: NodeJS.WritableStream): Promise<void> {
  for (const piece of jsonPieces(report)) if (!out.write(piece)) await once(out, "drain");
}

function* jsonPieces(report: Report): Generator<string> {
  let text = "";
  let separator = "{";
  for (const [name, value] of Object.entries(report)) {
    if (value === undefined) continue;
    text += `${separator}${printableJson(name)}:`;
    separator = ",";
    if (!(Array.isArray(value) || value instanceof LazyList) || value.length <= ITEMS_IN_PIECE) {
      text += printableJson(value);
      continue;
    }
    for (let at = 0; at < value.length; at += ITEMS_IN_PIECE) {
      // These two are yielded separately, because joining them would copy the long one.
      yield at === 0 ? `${text}[` : ",";
      yield printableJson(value.slice(at, at + ITEMS_IN_PIECE)).slice(1, -1);
    }
    text = "]";
  }
  yield `${text}}\n`;
}
