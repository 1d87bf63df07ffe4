// The single pass over a log. Collectors search whole blocks of text, because most lines are of no interest, and a
// search that skips them is several times faster than a call for each line.
import { TextDecoder } from "@exodus/bytes/encoding-lite.js";
import { memoize } from "../../../core/collections.js";
import { MIB } from "../../../core/units.js";
import { detectEncoding } from "../../../io/text.js";
import { PIECE, type TextPieces } from "../export/form.js";
import { restoreLog } from "../export/restore.js";
import { LineIndex, lineStart } from "../plain/lines.js";
import { makeUnwrapper } from "../plain/unwrap.js";
import { WordFinder } from "../plain/words.js";
import { isLogLine } from "./line.js";

/** Whole lines of a log, unwrapped. Both `\n` and `\r` end a line. */
export interface LogChunk {
  text: string;
  lines: LineIndex;
}

export type Collector = (block: LogChunk) => void;

/** A longer line is read in pieces. */
const LONGEST_LINE = 4 * MIB;
/** A log message stays in one block with an exception that follows within this many lines. */
const MESSAGE_LINES = 5;

/**
 * Feeds a log to the collectors. If reading the chunks throws, all the text before that point is fed first. `noteForm`
 * is called with a description of each form of export that was undone, such as "exported as CSV".
 */
export async function scanLog(
  chunks: AsyncIterable<Uint8Array>,
  collectors: Collector[],
  noteForm: (words: string) => void = () => {},
): Promise<void> {
  const unwrap = makeUnwrapper();
  let line = 1;
  const feed = (raw: string): void => {
    if (raw === "") return;
    const text = unwrap(raw);
    const lines = new LineIndex(text, line);
    for (const collect of collectors) collect({ text, lines });
    line = lines.last;
  };

  let rest = "";
  const errors: unknown[] = [];
  for await (const piece of await restoreLog(decodeUntilError(chunks, errors), noteForm)) {
    const cut = blockEnd(piece) || (rest.length > LONGEST_LINE ? piece.length : 0);
    if (cut > 0) feed(rest + piece.slice(0, cut));
    rest = cut > 0 ? piece.slice(cut) : rest + piece;
  }
  feed(rest);
  if (errors.length > 0) throw errors[0];
}

/**
 * Decodes the chunks. An error ends the text and is put in `errors` instead of being thrown, so that the later steps
 * still pass on the text that they hold.
 */
async function* decodeUntilError(chunks: AsyncIterable<Uint8Array>, errors: unknown[]): TextPieces {
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  try {
    for await (const chunk of chunks) {
      decoder ??= new TextDecoder(detectEncoding(chunk));
      for (let at = 0; at < chunk.length; at += PIECE) {
        yield decoder.decode(chunk.subarray(at, at + PIECE), { stream: true });
      }
    }
  } catch (error) {
    errors.push(error);
  }
}

/** Where a block should end: before the last log line if one is near the end, or else after the last whole line. */
function blockEnd(piece: string): number {
  const end = piece.lastIndexOf("\n") + 1;
  return logLineBefore(piece, end) || end;
}

/** The start of the nearest log line among the few before the line at `start`. */
export function logLineBefore(text: string, start: number): number | null {
  for (let at = start, back = 0; at > 0 && back < MESSAGE_LINES; back++) {
    at = lineStart(text, at - 1);
    if (isLogLine(text, at)) return at;
  }
  return null;
}

/** Asks for the lines of a log that contain certain words. */
export interface Cue {
  /** Each is plain text of five letters or more, and matches at the start of a line or after a space. */
  words: string[];
  /** Called once for each line that has one of the words. `timeOf` and `levelOf` read the text further. */
  accept(text: string, line: number): void;
}

/** Building a finder is slow and every log is searched for the same words, so it is cached by the joined words. */
const finderOf = memoize((words: string) => new WordFinder(words.split("\n")));

/** A collector that finds the lines of all the cues in one search. */
export function cueCollector(cues: Cue[]): Collector {
  const byWord = new Map<string, Cue[]>();
  for (const cue of cues) for (const word of cue.words) byWord.set(word, [...(byWord.get(word) ?? []), cue]);
  const finder = finderOf([...byWord.keys()].join("\n"));

  return ({ text, lines }) => {
    let [current, line, end] = ["", 0, -1];
    let called: Cue[] = [];
    finder.search(text, (word, at) => {
      if (at > end) {
        line = lines.lineAt(at);
        end = lines.endAt(at);
        current = text.slice(lines.startAt(at), end);
        called = [];
      }
      for (const cue of byWord.get(word) ?? []) {
        if (called.includes(cue)) continue;
        called.push(cue);
        cue.accept(current, line);
      }
    });
  };
}
