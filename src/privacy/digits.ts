// Values that are private as a whole, though each of their parts is a public word or a short number.
import type { Names } from "./names.js";
import { redactHost } from "./paths.js";

/** Requires that the word, number or time ends here. */
const ENDS = String.raw`(?!\w|[.,:/-]\w)`;

/** The source of a pattern for a card or telephone number as people write it: seven digits or more, in groups. */
export const GROUPED_DIGITS = String.raw`(?=(?:[-+() ]{0,2}\d){7})(?:\(\d{2,4}\) ?|\+)?\d{1,5}(?:[ -]\d{2,5}){1,7}${ENDS}`;
/** The source of a pattern for a latitude and a longitude that are exact to ten metres or better. */
export const COORDINATES = String.raw`-?\d\d?\.\d{4,15}, ?-?\d{1,3}\.\d{4,15}${ENDS}`;

const IP_ADDRESS = /(?<!\d|\d\.)\d{1,3}(?:\.\d{1,3}){3}(?!\.?\d)/g;
const JOINED_DIGITS = /(?<!\d)(?:\d+(?:-\d+)+|\d+(?:\.\d+){2,})/g;
/** A run of digits and separators that is shorter than `555-0134` is taken for a version or a range, and is kept. */
const SHORTEST_JOINED = 8;

/**
 * Redacts IP addresses and long joined numbers inside a longer name, such as that of a Spark worker or an HDFS block
 * pool.
 */
export function redactInnerNumbers(names: Names, name: string): string {
  return name
    .replace(IP_ADDRESS, (address) => redactHost(names, address))
    .replace(JOINED_DIGITS, (digits) => (digits.length < SHORTEST_JOINED ? digits : names.token("value", digits)));
}
