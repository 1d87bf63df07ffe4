// Limits the number of values in a JSON text, so that parsing it cannot fill the heap.
import { InputError } from "../core/errors.js";
import { number } from "../core/format.js";

/**
 * The most values that one JSON text may have. Each takes up to 60 bytes when parsed. A commit has about 40 for each
 * file that it wrote.
 */
const MOST_VALUES = 25_000_000;
const MARKS = Buffer.from(",[{");

/** Adds the values in a piece of JSON to a count, going by their punctuation, and stops past the limit. */
function valuesIn(json: Buffer, before: number): number {
  let values = before;
  for (const mark of MARKS) {
    for (let at = json.indexOf(mark); at >= 0 && values <= MOST_VALUES; at = json.indexOf(mark, at + 1)) values++;
  }
  return values;
}

const tooMany = (): InputError => new InputError(`it holds more than ${number(MOST_VALUES)} values`);

/** Adds the values in one piece of a JSON text to the count so far, and throws if that passes the limit. */
export function countValues(json: Buffer, before: number): number {
  const values = valuesIn(json, before);
  if (values > MOST_VALUES) throw tooMany();
  return values;
}

/** Call this before `JSON.parse`, which cannot be interrupted and ends the process when the heap is full. */
export const hasTooManyValues = (json: Buffer): boolean => json.length > MOST_VALUES && valuesIn(json, 0) > MOST_VALUES;

export function refuseManyValues(json: Buffer): void {
  if (hasTooManyValues(json)) throw tooMany();
}
