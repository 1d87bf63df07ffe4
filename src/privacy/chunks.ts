// A chunk is a run of text with no space, bracket or quote in it: a word, a number, a name, a path or an address.

import { redactInnerNumbers } from "./digits.js";
import type { Names } from "./names.js";
import { redactDataFile, redactHost, redactPath } from "./paths.js";
import {
  belongsToMessage,
  belongsToProse,
  isNameInCode,
  isQuantity,
  type PiecePlace,
  type Surroundings,
  textAround,
} from "./places.js";
import { redactKey } from "./settings.js";
import { redactShaped } from "./shapes.js";
import { hasPublicShape, isOwnPhrase, isUnlistedIdentifier, UUID } from "./vocabulary.js";

const around = (piece: string, { text, at }: PiecePlace): Surroundings => textAround(text, at, at + piece.length);

const ADDRESS = new RegExp(
  `^(?:${[
    String.raw`\d{1,3}(?:\.\d{1,3}){3}|(?:[\da-f]{0,4}:){3,7}[\da-f]{1,4}|ip(?:-\d{1,3}){4}[\w.-]{0,200}`,
    String.raw`(?:[\w-]{1,63}\.){1,10}(?:com|net|org|io|internal|local|corp|lan|cloud|svc|[a-z]{2,20}(?=:\d))`,
  ].join("|")})(?::\\d{1,5})?$`,
);
const SOURCE_LINE = /^([\w$<>-]{1,200})(\.(?:java|scala|py|kt):\d{1,6})$/;
/** A date, a telephone or card number, or a UUID. */
const IDENTIFIER = new RegExp(`^(?:\\+?\\d{1,8}(?:[-.]\\d{1,8}){2,7}|${UUID})$`, "i");

const PLAIN_WORD = /^(?:[A-Z]?[a-z]+|[A-Z]+)$/;
/**
 * Matches a name with hyphens, such as that of a host or a bucket. Numbers at the end, as in a thread's name, are not
 * part of the captured name.
 */
const HYPHENATED = /^([A-Za-z][A-Za-z\d]*(?:-[A-Za-z][A-Za-z\d]*)*)(?:-\d{1,6}){0,3}$/;
/** Words and numbers that are joined in a way that no name in code is, such as `orange+blue` and `2024-finance`. */
const JOINED =
  /^(?:\d{1,20}-[A-Za-z-]{3,100}|[A-Za-z\d]{0,100}(?:[+#*%&~][A-Za-z]{3,100}){1,10}[*%]?|[A-Za-z]{3,100}[*%])$/;
const NUMBER = /^[-+$€£#]?\d+(?:\.\d+)?$/;
const DOTTED = /^[a-z][a-z\d_-]*(?:\.[a-z][a-z\d_-]*)+$/;
const PUBLIC_PREFIX =
  /^(?:spark|hoodie|fs|dfs|yarn|hive|parquet|avro|mapreduce|java|org|com|py4j|pyspark|write|read|index|compaction|execution|taskmanager)\./;

export function redactChunk(names: Names, chunk: string, place: PiecePlace): string {
  let end = chunk.length;
  while (end > 0 && ".:!?…\\".includes(chunk.charAt(end - 1))) end--;
  const text = chunk.slice(0, end);
  const redacted = hasPublicShape(text)
    ? redactShaped(names, text, place)
    : names.isKept(text)
      ? text
      : (redactByPlace(names, text, place) ?? redactBare(names, text));
  return redacted + chunk.slice(end);
}

/**
 * Redacts a word or number whose treatment depends on the words around it. Returns `null` for a text whose form alone
 * decides, which `redactBare` handles.
 */
function redactByPlace(names: Names, text: string, place: PiecePlace): string | null {
  if (NUMBER.test(text)) return redactNumber(names, text, place);
  const stem = PLAIN_WORD.test(text)
    ? text
    : text.includes("-") && !text.startsWith("ip-") && HYPHENATED.exec(text)?.[1];
  if (place.isProse) {
    if (!stem) return isUnlistedIdentifier(text) && names.hasToken(text) ? names.token("word", text) : null;
    return belongsToProse(names, stem, around(text, place))
      ? text
      : names.hasToken(text)
        ? names.token("word", text)
        : null;
  }
  if (stem) {
    // The `t` of `can't` is a chunk of its own.
    const isSuffix = /[a-z]['’]$/i.test(place.text.slice(place.at - 2, place.at)) && text.length < 3;
    const word =
      /^['’][a-z]{1,2}\b/.exec(place.text.slice(place.at + text.length, place.at + text.length + 4))?.[0] ?? "";
    return isSuffix || belongsToMessage(names, stem + word, around(text + word, place))
      ? text
      : names.token("word", text);
  }
  if (isUnlistedIdentifier(text)) return isNameInCode(text, around(text, place)) ? null : names.token("word", text);
  if (JOINED.test(text) && !/[a-z][A-Z]/.test(text) && !isOwnPhrase(text)) return names.token("word", text);
  if (/^[a-z][a-z\d-]{2,60}:\d{4,5}$/.test(text)) return redactHost(names, text);
  const [, label = "", value] = /^(\w{1,100}:)([A-Za-z][A-Za-z-]{0,100}|\d{3,20})$/.exec(text) ?? [];
  if (value) return names.words(label) + redactChunk(names, value, { ...place, at: place.at + label.length });
  const isUnknownName =
    DOTTED.test(text) &&
    !PUBLIC_PREFIX.test(text) &&
    !isOwnPhrase(text) &&
    !ADDRESS.test(text) &&
    !/_\d{14}/.test(text);
  return isUnknownName && !text.split(".").every(names.isKept) ? names.token("word", text) : null;
}

export function redactNumber(names: Names, number: string, place: PiecePlace): string {
  const isPublic = place.isProse
    ? number.length < 4 || !names.hasToken(number)
    : isQuantity(number, around(number, place));
  return isPublic ? names.words(number) : names.token("number", number);
}

/** Redacts a chunk by its form alone, such as a path, an address or an id, without looking at the words around it. */
export function redactBare(names: Names, text: string): string {
  if (names.isKept(text) || hasPublicShape(text) || isOwnPhrase(text)) return text;
  if (/^(?:\d{1,5}\/\d{1,5}|[\d.]{0,9}\/s)$/.test(text) && !names.isHidden(text.split("/")[0] ?? "")) return text;
  const [, label, url] = /^([A-Za-z]{1,40}:)([a-z][a-z\d]{1,10}:\/\/.*)$/.exec(text) ?? [];
  if (label && url && label !== "jdbc:") return names.words(label) + redactPath(names, url);
  if (text.includes("/")) return redactPath(names, text);
  if (/^[A-Za-z]:\\/.test(text)) return names.token("path", text);
  if (/^(?:spark\.)?hoodie\.[\w.]+$/.test(text)) return redactKey(names, text);
  const [, file, line] = SOURCE_LINE.exec(text) ?? [];
  if (file !== undefined) return names.words(file) + line;
  if (ADDRESS.test(text) && !/^(?:org|com|java|spark|fs)\./.test(text)) return redactHost(names, text);
  if (/^[^@]{1,200}@[\w-]{1,63}\./.test(text) || text.startsWith("arn:")) return names.token("user", text);
  if (IDENTIFIER.test(text) || (/\W/.test(text) && names.isHidden(text))) return names.token("value", text);
  const redactPart = (part: string): string =>
    hasPublicShape(part) ? part : names.words(redactInnerNumbers(names, part));
  return redactDataFile(names, text) ?? text.replace(/[^:=@]+/g, redactPart);
}
