// Turns a log that was exported, reversed or wrapped back into the log as it was written. Each form is recognised from
// the start of the text alone, so a plain log passes through untouched whatever its size.
import { KIB } from "../../../core/units.js";
import { recogniseCsv } from "./csv.js";
import type { Restorer, TextPieces } from "./form.js";
import { recogniseHardWrap } from "./hard-wrap.js";
import { recogniseHtml } from "./html.js";
import { recogniseJson } from "./json.js";
import { recogniseNewestFirst } from "./order.js";
import { recogniseYaml } from "./yaml.js";

/** Several hundred lines of a log. */
const SAMPLE = 100 * KIB;

/** From the outermost to the innermost, because a web page can hold a wrapped log. */
const RECOGNISERS: ((sample: string) => Restorer | null | Promise<Restorer | null>)[] = [
  recogniseHtml,
  recogniseJson,
  recogniseYaml,
  recogniseCsv,
  recogniseHardWrap,
  recogniseNewestFirst,
];

/** `note` is called with a description of each form that is undone. Line numbers then refer to the restored log. */
export async function restoreLog(saved: TextPieces, note: (words: string) => void): Promise<TextPieces> {
  let text = await withSample(saved);
  for (const recognise of RECOGNISERS) {
    const restore = await recognise(text.sample);
    if (restore) text = await withSample(restore(text.pieces, note));
  }
  return text.pieces;
}

/** Reads the start of a text as a sample. The pieces that it returns are still the whole text. */
async function withSample(source: TextPieces): Promise<{ sample: string; pieces: TextPieces }> {
  const iterator = source[Symbol.asyncIterator]();
  let start = "";
  while (start.length < SAMPLE) {
    const next = await iterator.next();
    if (next.done) break;
    start += next.value;
  }
  async function* pieces(): TextPieces {
    yield start;
    yield* { [Symbol.asyncIterator]: () => iterator };
  }
  return { sample: start.slice(0, SAMPLE).replace(/\r+\n?/g, "\n"), pieces: pieces() };
}
