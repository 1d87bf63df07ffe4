// Values that are private as a whole, though each of their parts is a public word or a short number.
import type { Names } from "./names.js";
import { redactHost } from "./paths.js";
import { isPublicWord } from "./vocabulary.js";

/** No more of the same word, number or time follows. */
const ENDS = String.raw`(?!\w|[.,:/-]\w)`;

/** The source of a pattern for a card or telephone number as people write it: seven digits or more, in groups. */
export const GROUPED_DIGITS = String.raw`(?=(?:[-+() ]{0,2}\d){7})(?:\(\d{2,4}\) ?|\+)?\d{1,5}(?:[ -]\d{2,5}){1,7}${ENDS}`;
/** The same for a latitude and a longitude, to ten metres or better. */
export const COORDINATES = String.raw`-?\d\d?\.\d{4,15}, ?-?\d{1,3}\.\d{4,15}${ENDS}`;

const IP_ADDRESS = /(?<!\d|\d\.)\d{1,3}(?:\.\d{1,3}){3}(?!\.?\d)/g;
const JOINED_DIGITS = /(?<!\d)(?:\d+(?:-\d+)+|\d+(?:\.\d+){2,})/g;
/** Fewer digits and marks than in `555-0134` are a version or a range. */
const SHORTEST_JOINED = 8;

/** Inside a longer name, such as that of a Spark worker or an HDFS block pool. */
export function redactInnerNumbers(names: Names, name: string): string {
  return name
    .replace(IP_ADDRESS, (address) => redactHost(names, address))
    .replace(JOINED_DIGITS, (digits) => (digits.length < SHORTEST_JOINED ? digits : names.token("value", digits)));
}

/** A word that has its token is the user's own, and so is the number that it introduces. */
const LABEL = String.raw`\b(?:word_[\da-f]{10}|pin|zip|account|order|card|ticket|member|u?id|amount|balance|price)(?: number)?(?: is|:)? #?`;
const AMOUNT = String.raw`(?:\d{4,5}|\d{1,3}(?:,\d{3}){1,4})(?:\.\d{1,4})?`;
const NAMED_NUMBER = new RegExp(String.raw`(${LABEL}|(?<!\S)[$€£#])(${AMOUNT})${ENDS}`, "gi");

/** For a text whose words are already redacted. */
export function redactNamedNumbers(names: Names, text: string): string {
  return text.replace(NAMED_NUMBER, (_, label, number) => label + names.token("number", number));
}

/** Two to four capitalised words that stand free, and so are no part of a class, a path or a label. */
const PROPER_NOUN = /(?<![^\s(])\p{Lu}\p{Ll}{1,30}(?: \p{Lu}\p{Ll}{1,30}){1,3}(?![^\s),;.]|\.\S)/gu;
/** The given names that are public words too. */
const GIVEN_NAME = /^(?:Ann|Bill|Don|Grace|Grant|Jan|Julian|Mark|Max|May|Ruby|Tim|Will)$/;

/** A surname is often a common word, so it goes with the name before it. */
export function redactPeople(names: Names, text: string): string {
  return text.replace(PROPER_NOUN, (noun) => {
    const words = noun.split(" ");
    const first = words.findIndex((word) => GIVEN_NAME.test(word) || !(isPublicWord(word) || names.isKept(word)));
    if (first < 0 || first === words.length - 1) return noun;
    return [...words.slice(0, first), names.token("word", words.slice(first).join(" "))].join(" ");
  });
}
