// Prints a report as one line of JSON, in pieces: that of a long job is too large to hold as one text.
import { once } from "node:events";
import type { Report } from "../../core/report.js";
import { printableJson } from "../../render/printable.js";

/** About what a pipe holds, so that its reader works while the next piece is made. */
const PIECE_LENGTH = 60_000;
const ITEMS_AT_ONCE = 50;

export async function printJson(report: Report, out: NodeJS.WritableStream): Promise<void> {
  let piece = "";
  for (const part of partsOf(report)) {
    piece += part;
    if (piece.length < PIECE_LENGTH) continue;
    if (!out.write(piece)) await once(out, "drain");
    piece = "";
  }
  out.write(`${piece}\n`);
}

function* partsOf(report: Report): Generator<string> {
  const fields = Object.entries(report).filter(([, value]) => value !== undefined);
  yield "{";
  for (const [at, [name, value]] of fields.entries()) {
    yield `${at > 0 ? "," : ""}${printableJson(name)}:`;
    if (Array.isArray(value)) yield* partsOfList(value);
    else yield printableJson(value);
  }
  yield "}";
}

function* partsOfList(items: readonly unknown[]): Generator<string> {
  yield "[";
  for (let at = 0; at < items.length; at += ITEMS_AT_ONCE) {
    if (at > 0) yield ",";
    yield printableJson(items.slice(at, at + ITEMS_AT_ONCE)).slice(1, -1);
  }
  yield "]";
}
