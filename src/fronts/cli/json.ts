// Prints a report as one line of JSON. It is written in pieces, because the report of a long job is too large for one
// string.

import { LazyList } from "../../core/lazy-list.js";
import type { Report } from "../../core/report.js";
import { jsonOfItems } from "../../render/json-items.js";
import { printableJson } from "../../render/printable.js";

/** `JSON.stringify` gets through a shorter list before V8 has optimised `jsonOfItems`. */
const LONG_LIST = 1000;

export async function printJson(report: Report, out: NodeJS.WritableStream): Promise<void> {
  for (const piece of piecesOfReport(report)) await new Promise((written) => out.write(piece, written));
  out.write("\n");
}

function* piecesOfReport(report: Report): Generator<string | Buffer> {
  let separator = "{";
  for (const [name, value] of Object.entries(report)) {
    if (value === undefined) continue;
    const start = `${separator}${printableJson(name)}:`;
    separator = ",";
    if ((Array.isArray(value) || value instanceof LazyList) && value.length >= LONG_LIST) {
      yield `${start}[`;
      yield* jsonOfItems(value);
      yield "]";
    } else if (value?.schemaVersion !== undefined) {
      // A diagnosis holds the report of `phases`.
      yield start;
      yield* piecesOfReport(value);
    } else yield start + printableJson(value);
  }
  yield "}";
}
