// Prints a report as one line of JSON. It is written in pieces, because the report of a long job is too large for one
// string.

import { once } from "node:events";
import { LazyList, type List } from "../../core/lazy-list.js";
import type { Report } from "../../core/report.js";
import { printableJson } from "../../render/printable.js";

/**
 * This many stages fit in a pipe's buffer, so the program that reads the pipe can work while the next piece is made.
 */
const ITEMS_IN_PIECE = 50;
/** Shorter pieces are joined, to save writes. */
const SHORTEST_WRITE = 16_000;

export async function printJson(report: Report, out: NodeJS.WritableStream): Promise<void> {
  let waiting = "";
  for (const piece of piecesOfReport(report)) {
    waiting += piece;
    if (waiting.length < SHORTEST_WRITE) continue;
    if (!out.write(waiting)) await once(out, "drain");
    waiting = "";
  }
  if (!out.write(`${waiting}\n`)) await once(out, "drain");
}

function* piecesOfReport(report: Report): Generator<string> {
  let separator = "{";
  for (const [name, value] of Object.entries(report)) {
    if (value === undefined) continue;
    yield `${separator}${printableJson(name)}:`;
    separator = ",";
    if (Array.isArray(value) || value instanceof LazyList) yield* piecesOfList(value);
    // A diagnosis holds the report of `phases`.
    else if (value?.schemaVersion !== undefined) yield* piecesOfReport(value);
    else yield printableJson(value);
  }
  yield "}";
}

function* piecesOfList(list: List<unknown>): Generator<string> {
  yield "[";
  for (let at = 0; at < list.length; at += ITEMS_IN_PIECE) {
    if (at > 0) yield ",";
    yield printableJson(list.slice(at, at + ITEMS_IN_PIECE)).slice(1, -1);
  }
  yield "]";
}
