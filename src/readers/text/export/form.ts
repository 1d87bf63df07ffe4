// What the readers of exported logs share.
import { KIB, MIB } from "../../../core/units.js";

/** Text in pieces, each of which may end in the middle of a line. */
export type TextPieces = AsyncIterable<string>;

/**
 * Turns an export back into the log's own text. It calls `note` with a description of the form that it undid, such as
 * "exported as CSV".
 */
export type Restorer = (saved: TextPieces, note: (words: string) => void) => TextPieces;

/** A JSON document, and a log that runs newest first, have to be held whole before their first line can be read. */
export const MOST_HELD = 256 * MIB;

/**
 * The size of a piece of text. It fits V8's young generation, and limits the memory that a kept line costs, since a
 * line keeps its whole piece alive.
 */
export const PIECE = 120 * KIB;

/** Regroups pieces as whole lines, with any style of line end removed. */
export async function* splitIntoLines(pieces: TextPieces): AsyncIterable<string[]> {
  let rest = "";
  for await (const piece of pieces) {
    // A carriage return at the very end may be the first half of a Windows line end.
    const end = Math.max(piece.lastIndexOf("\n"), piece.slice(0, -1).lastIndexOf("\r")) + 1;
    if (end > 0) yield (rest + piece.slice(0, end)).split(/\r{0,2}\n|\r/).slice(0, -1);
    rest = end > 0 ? piece.slice(end) : rest + piece;
  }
  if (rest !== "") yield [rest.replace(/\r$/, "")];
}

/** Joins texts as lines, in pieces of the usual size. */
export function* joinLines(texts: string[]): Iterable<string> {
  let piece = "";
  for (const text of texts) {
    piece += `${text}\n`;
    for (; piece.length >= PIECE; piece = piece.slice(PIECE)) yield piece.slice(0, PIECE);
  }
  yield piece;
}
