import { stripVTControlCharacters } from "node:util";
import stringWidth from "string-width";
import wrapAnsi from "wrap-ansi";
import { truncate } from "../../core/format.js";
import { barText } from "../bar.js";
import { PHASE_COLOURS } from "../palette.js";
import { printable } from "../printable.js";
import { type Bar, spansOf, type Text, type Tone } from "../view.js";

export interface Terminal {
  width: number;
  colour: boolean;
}

const STYLES: Record<Tone, [on: number, off: number]> = {
  good: [32, 39],
  warn: [33, 39],
  bad: [31, 39],
  dim: [2, 22],
  strong: [1, 22],
};

/** The one place where text from a report becomes terminal output. */
export function paint(text: Text, { colour }: Terminal): string {
  const painted = spansOf(text).map((span) => {
    if (typeof span === "string") return printable(span);
    const [on, off] = STYLES[span.tone];
    return colour ? `\x1b[${on}m${printable(span.text)}\x1b[${off}m` : printable(span.text);
  });
  return painted.join("");
}

export function paintBar(bar: Bar, width: number, terminal: Terminal): string {
  const text = barText(bar, width);
  if (!bar.phase || !terminal.colour) return paint({ text, tone: "dim" }, terminal);
  // The nearest of the 6 x 6 x 6 colours that every terminal has.
  const levels = Buffer.from(PHASE_COLOURS[bar.phase].slice(1), "hex");
  const index = levels.reduce((cube, level) => cube * 6 + Math.max(0, Math.round((level - 55) / 40)), 0);
  return `\x1b[38;5;${16 + index}m${text}\x1b[39m`;
}

export function widthOf(painted: string): number {
  if (isAscii(painted)) return painted.length;
  const lines = stripVTControlCharacters(painted).split("\n");
  return lines.reduce((widest, line) => Math.max(widest, isAscii(line) ? line.length : stringWidth(line)), 0);
}

const isAscii = (line: string): boolean => /^[ -~]*$/.test(line);

/** Breaks at spaces. A longer word, such as a path, is cut only where `hard` asks for it: it may be copied. */
export function wrap(painted: string, width: number, hard = false): string {
  return widthOf(painted) <= width ? painted : wrapAnsi(shortened(painted), Math.max(width, 1), { hard });
}

/** Nobody reads a longer line, and wrapping one takes time in the square of its length. `--json` has it whole. */
const LONGEST_LINE = 4000;

function shortened(painted: string): string {
  const shorten = (line: string): string =>
    line.length > LONGEST_LINE ? truncate(stripVTControlCharacters(line), LONGEST_LINE) : line;
  return painted.split("\n").map(shorten).join("\n");
}
