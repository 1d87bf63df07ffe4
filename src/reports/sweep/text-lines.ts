import { InputError } from "../../core/errors.js";
import { MIB } from "../../core/units.js";
import { decode } from "../../io/decode.js";
import type { File } from "../../io/entry.js";
import { linesIn } from "../../io/lines.js";

const LONGEST_LINE = MIB;

/** The lines of a file that are not blank, trimmed, as they arrive. */
export async function* readTrimmedLines(file: File): AsyncGenerator<string> {
  const refuseLong = (length: number): void => {
    if (length > LONGEST_LINE) throw new InputError(`${file.location} has a line of over 1 MiB; it is no list.`);
  };
  for await (const lines of linesIn(decode(file), refuseLong)) yield* lines.map((line) => line.trim()).filter(Boolean);
}
