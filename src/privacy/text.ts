// Free text: messages, log lines, descriptions and this program's own prose. What has the form of a value is replaced
// whole. Each remaining word is judged by its place.

import { lastPathPart } from "../core/json.js";
import { maskText } from "../core/secrets.js";
import { redactBare, redactChunk, redactNumber } from "./chunks.js";
import { COORDINATES, GROUPED_DIGITS } from "./digits.js";
import type { Names } from "./names.js";
import { redactDataFile, redactPartition, redactPath } from "./paths.js";
import { isKnownSentence, type PiecePlace, textAround } from "./places.js";
import {
  type Assignment,
  assignsRowValue,
  assignsToColumn,
  introducesRowValue,
  isFieldOfCode,
  isListOfNames,
  redactRowValue,
} from "./row-values.js";
import { redactSetting } from "./settings.js";
import { redactShaped, redactTime } from "./shapes.js";
import { learnUserMessages, redactUserMessages } from "./user-messages.js";
import { hasPublicShape, isOwnPhrase, isOwnWord, isPublicClass, isSaidCode, PUBLIC_CLASS, UUID } from "./vocabulary.js";

const BREAKS = String.raw`\s,;()[\]{}<>"'\x60|`;
const CHUNK = String.raw`(?:[^${BREAKS}\\]|\\(?![\\"])){1,4000}`;
const SINGLE_QUOTED = String.raw`(?<![\p{L}\p{N}])'(?:[^'\n]|'(?=\p{L})){0,1000}'`;
/** JSON inside JSON has its quotes escaped. */
const DOUBLE_QUOTED = String.raw`(?:"(?:[^"\\\n]|\\.){0,1000}"|\\{1,7}"[^"\n]{0,1000}\\")`;
const KEY_LABELS = `(?:${[
  "(?:for|with) (?:record )?key :?|[rR]ecord ?[kK]ey ?: ?|[rR]ecordKey |Duplicate map key |(?:User|Kafka topic) ?: ?",
  "(?:partitionPath|Partition Path|(?:record|into|for) partition) ?: ?|(?:in|into|for|from) partition ",
].join("|")})`;
/** The words with which a sentence goes on after such a label, as in `with key field` and `for partition column`. */
const GOES_ON = String.raw`(?<!: ?)(?:(?:path|column|field|value|filter|name|type|range)s?|generator|prefix|pruning|spec)(?![\w=/-])|(?<!: ?)(?:in|from|is|of|and) [a-z]`;
const KEY_LABEL = `${KEY_LABELS}(?!${GOES_ON})`;
/** After these, a plain word can also be a word of the sentence. */
const LOOSE_LABEL = "(?:[pP]artition(?:[ -]?[pP]ath)?|[tT]opic|[uU]ser) :?";

interface Form {
  pattern: string;
  redact(names: Names, piece: string, place: PiecePlace): string;
}

const kept = (_: Names, text: string): string => text;

/**
 * The forms that a piece of text can have, in order of precedence. No pattern may have a capturing group, and each must
 * limit how far it looks ahead.
 */
const FORMS: Form[] = [
  {
    pattern: String.raw`(?:(?:java|jdk)\.[a-z.]{1,30}(?:@[\d.]{1,12})?/|app//|L)?${PUBLIC_CLASS}(?:\((?:[\w$]{1,120}\.(?:java|scala|kt)(?::\d{1,6})?|Native Method|Unknown Source)\))?(?![\w$])`,
    redact: kept,
  },
  // Scala and Avro print the value that they could not match.
  {
    pattern: String.raw`(?<=^|MatchError: )(?:(?!Error: )[^\n(]){1,200}(?= \(of class (?:java\.|\S{1,60}UTF8String))|(?<=Not in union \[[^\n]{1,300}\]: )[^\s,;()[\]{}"']{1,200}`,
    redact: redactRowValue,
  },
  {
    // A time in the last century is a birthday, unless it is the epoch or the year that Spark warns of.
    pattern: String.raw`(?!19(?!00|70)\d\d)\d\d(?:\d\d)?[-/]\d\d[-/]\d\d[T ]\d\d:\d\d(?::\d\d(?:[.,]\d{1,9})?)?(?:Z|[+-]\d\d:?\d\d)?`,
    redact: redactTime,
  },
  { pattern: String.raw`\d\d:\d\d:\d\d(?:[.,]\d{1,9})?(?![\w:])`, redact: redactTime },
  { pattern: String.raw`\d[\d.]{5,18}(?= (?:bytes|B|m?s|milliseconds|seconds|tasks|records|files)\b)`, redact: kept },
  // The start of the Gregorian calendar, by which Spark's errors about ancient dates are known.
  { pattern: String.raw`(?<=before )1582-10-15\b`, redact: kept },
  { pattern: `${GROUPED_DIGITS}|${COORDINATES}`, redact: (names, digits) => names.token("value", digits) },
  {
    pattern: String.raw`${DOUBLE_QUOTED}\s{0,4}:\s{0,4}(?:${DOUBLE_QUOTED}|-?\d[\d.eE+-]{0,40}|true|false)?`,
    redact: redactJsonField,
  },
  { pattern: `${SINGLE_QUOTED}|${DOUBLE_QUOTED}`, redact: redactQuotation },
  { pattern: String.raw`\x60[^\x60\n]{0,1000}\x60`, redact: redactCode },
  // SQL compares a column, whose name is in backticks, with a literal.
  {
    pattern: String.raw`(?<=\w['\x60] = )${CHUNK}`,
    redact: (names, value, place) => (place.isProse ? redactChunk(names, value, place) : redactRowValue(names, value)),
  },
  {
    pattern: String.raw`\[(?![\d/-]{8,10}[T ]\d\d:\d\d:\d\d,\d{3}\])[^\s,[\]][^,[\]\n]{0,200}(?:,(?! )[^,[\]\n]{0,200}){1,500}\]`,
    redact: redactRow,
  },
  // Hudi names a file group as `(partition,fileId)`.
  {
    pattern: String.raw`(?<=\()[^(),\n]{1,300}(?=, ?${UUID}-\d)`,
    redact: (names, path) => redactPartition(names, path),
  },
  {
    pattern: String.raw`(?<=\b[pP]artitions?(?: ?[pP]aths?| values)?(?: to \w{1,12})?(?: are| is)? ?[:=]? ?[([]|\)=\()[^()[\]\n]{1,4000}(?=[)\]])`,
    redact: (names, list) => list.replace(/[^,\s][^,]*/g, (path) => redactPartition(names, path)),
  },
  { pattern: String.raw`(?<![\w,])[$€£]?\d{1,3}(?:,\d{3}){1,5}(?:\.\d{1,4})?(?![\w-])`, redact: redactNumber },
  { pattern: String.raw`(?:key is|partition field) ?: ?[^\n]{1,300}`, redact: redactAfterColon },
  { pattern: `(?<=key not found: )${CHUNK}`, redact: redactValueOrName },
  { pattern: `(?:${KEY_LABEL}|${LOOSE_LABEL})(?!values \\[)${CHUNK}`, redact: redactLabelled },
  {
    pattern: String.raw`[A-Za-z_][\w.-]{0,200}(?:#\d{1,9}L?)?(?:=| (?:=|->|<=>|[<>]=?|!=|<>|LIKE) )(?!=)${CHUNK}`,
    redact: redactAssignment,
  },
  {
    pattern: String.raw`\b(?:IN|in|INSET|VALUES|values|topics|partition-path):? ?[([][^()[\]\n]{1,2000}[)\]]`,
    redact: redactList,
  },
  {
    pattern: String.raw`(?:Equal(?:To|NullSafe)|(?:Greater|Less)Than(?:OrEqual)?|String(?:StartsWith|EndsWith|Contains)|In|(?:not|[lg]t)?eq|[lg]t)\([\w.\x60]{1,200}, ?[^()\n]{1,2000}\)`,
    redact: redactPredicate,
  },
  // A pasted trace can lose its line breaks.
  { pattern: `[a-z]{2,20}(?=at ${PUBLIC_CLASS})`, redact: redactBare },
  { pattern: CHUNK, redact: redactChunk },
];
const PIECE = new RegExp(FORMS.map(({ pattern }) => `(${pattern})`).join("|"), "gu");

/** Redacts a text that came from an input. */
export function redactText(names: Names, text: string): string {
  const masked = maskText(text);
  learnUserMessages(names, masked);
  return redactPieces(names, redactUserMessages(names, masked));
}

/**
 * Redacts one of this program's own sentences. The private values that it quotes must already have been learned from
 * the fields that hold them.
 */
export function redactProse(names: Names, text: string): string {
  return redactPieces(names, names.withoutMessages(names.withoutUnquotable(maskText(text))), true);
}

/**
 * Redacts the name of a state, an operator or the like. A word that this program uses is kept, even if it was a private
 * value elsewhere.
 */
export const redactLabel = (names: Names, text: string): string =>
  isOwnWord(text) && !/^\d/.test(text) ? text : redactProse(names, text);

/** Redacts a SQL statement. Every number in it is a literal from the user's data, so all numbers are replaced. */
export function redactSql(names: Names, sql: string): string {
  return redactText(names, sql).replace(/(?<![\w#.:-])\d[\d.]*(?![\w.-])/g, (number) => names.token("number", number));
}

function redactPieces(names: Names, text: string, isProse = false): string {
  return text.replace(PIECE, (piece, ...groups) => {
    const place = { text, at: groups[FORMS.length], isProse };
    return FORMS[groups.indexOf(piece)]?.redact(names, piece, place) ?? "";
  });
}

/** Hudi's stand-ins for no value, its default ordering column, a size with its unit, and SQL's types. */
const NO_DATA =
  /^(?:|null|__null__|__empty__|-?[01]|true|false|ts|main|app|path|optional|required|repeated|int|long|string|double|\*{8}|\d{1,4} ?[KMG]i?B|(?:STRING|(?:BIG|SMALL|TINY)?INT|DOUBLE|FLOAT|BOOLEAN|DATE|TIMESTAMP|BINARY|DECIMAL\(\d\d?,\d\d?\)))$/;
const CODE = new RegExp(`^(?:[\\w.$\\[\\]]{1,200} )?${PUBLIC_CLASS}|^(?:spark|hoodie|fs)\\.[\\w.]{1,200}$`);

const QUOTED_MESSAGE = /An error occurred while calling |\.[A-Z]\w{1,60}(?:Exception|Error): /;

const isClassName = (word: string): boolean => /^[A-Za-z][a-z]+(?:[A-Z][a-z]+)+$/.test(word) && isOwnWord(word);

/** Redacts a text that is in the position of a value, such as between quotes. */
export function redactValue(names: Names, value: string): string {
  if (NO_DATA.test(value) || names.isKept(value) || hasPublicShape(value) || isPublicClass(value)) return value;
  if (CODE.test(value) || QUOTED_MESSAGE.test(value) || isKnownSentence(value)) return redactPieces(names, value);
  if (isClassName(value) || (value.startsWith("_hoodie_") && isOwnWord(value))) return value;
  if (value.includes(".") && value.split(".").every(names.isKept)) return value;
  if (value.includes("/") && !value.includes(" ")) return redactPath(names, value);
  const [, column, rest = ""] = /^(\w{1,128}):(.+)$/.exec(value) ?? [];
  if (column && names.isKept(column)) return `${column}:${redactValue(names, rest)}`;
  return (
    redactDataFile(names, value) ?? (/^\w+=/.test(value) ? redactPartition(names, value) : names.token("value", value))
  );
}

function redactQuoted(names: Names, quoted: string, redact = redactValue): string {
  const quote = /^\\*./.exec(quoted)?.[0] ?? "";
  return quote + redact(names, quoted.slice(quote.length, -quote.length)) + quote;
}

/** What stands in quotes can be a row's value, but also a type, a column or a setting. The text before it may tell. */
function redactQuotation(names: Names, quoted: string, place: PiecePlace): string {
  const isRowValue = !place.isProse && introducesRowValue(names, textAround(place.text, place.at, place.at).before);
  return redactQuoted(names, quoted, (_, value) => {
    if (isRowValue && !CODE.test(value) && !/\/.*[a-z]/i.test(value)) return redactRowValue(names, value);
    return redactValueOrName(names, value, place);
  });
}

function redactValueOrName(names: Names, value: string, place: PiecePlace): string {
  return hasPublicShape(value) ? redactShaped(names, value, place) : redactValue(names, value);
}

/** This program sets a value off with backticks, and SQL a name. */
function redactCode(names: Names, code: string, { text, at, isProse }: PiecePlace): string {
  const inner = code.slice(1, -1);
  if (!isProse && text.endsWith("value ", at)) return `\`${redactRowValue(names, inner)}\``;
  const ofRow = isProse && (names.hiddenRowValue(inner) ?? redactDataFilePath(names, inner));
  if (ofRow) return `\`${ofRow}\``;
  const value = inner.replace(/^\[(.*)\]$/, "$1");
  if (names.isHidden(value)) return code.replace(value, names.token("value", value));
  if (NO_DATA.test(inner) || (isProse && isSaidCode(inner))) return code;
  return names.isKept(inner) ? code : `\`${redactPieces(names, inner, isProse && !isQuotedMessage(inner))}\``;
}

/** This program's sentences put commands in backticks, and also the messages that they quote from an input. */
const isQuotedMessage = (code: string): boolean => /\S \S+ \S/.test(code) && !COMMAND.test(code);
const COMMAND =
  /^(?:hudi-rca|aws|hdfs|hadoop|yarn|kubectl|grep|jstack|jcmd|jar|unzip|spark|hoodie|call|select|alter|show|set)[ .-]| --?[a-z]/i;

/** The folders above a data file are partition values, which can hold spaces. Returns `null` for any other text. */
function redactDataFilePath(names: Names, path: string): string | null {
  const isDataFile = path.includes("/") && redactDataFile(names, lastPathPart(path)) !== null;
  return isDataFile ? redactPath(names, path) : null;
}

const SCHEMA_FIELD =
  /^"(?:type|items|values|logicalType)"\s*:\s*"(?:record|struct|array|map|enum|fixed|null|boolean|int|integer|long|float|double|bytes|string|decimal|date|(?:local-)?timestamp-\w+)"$|^"(?:precision|scale|size)"\s*:\s*\d\d?$|^"(?:nullable|optional|containsNull|valueContainsNull)"\s*:\s*(?:true|false)$/;
const JSON_FIELD = new RegExp(`^(${DOUBLE_QUOTED})(\\s*:\\s*)(.*)$`, "s");

function redactJsonField(names: Names, field: string): string {
  if (SCHEMA_FIELD.test(field.replaceAll("\\", ""))) return field;
  const [, key = "", colon, value = ""] = JSON_FIELD.exec(field) ?? [];
  const redact = isFieldOfCode(names, key.replace(/[\\"]/g, "")) ? redactValue : redactRowValue;
  const redacted = value.endsWith('"') ? redactQuoted(names, value, redact) : redact(names, value);
  return redactQuoted(names, key, (_, name) => redactBare(names, name)) + colon + redacted;
}

/** Spark prints a row as `[7,text,2.5]`. */
function redactRow(names: Names, row: string): string {
  if (/"\s*:|^\["null",/.test(row)) return `[${redactPieces(names, row.slice(1, -1))}]`;
  const cells = row.slice(1, -1).split(",");
  const redact = isListOfNames(names, cells) ? redactValue : redactRowValue;
  return `[${cells.map((cell) => redact(names, cell))}]`;
}

function redactList(names: Names, list: string): string {
  const start = list.search(/[([]/) + 1;
  // After `in` in lower case, a message more often lists columns or settings than values.
  const redact = list.startsWith("in") ? redactValue : redactRowValue;
  const items = list.slice(start, -1).replace(/[^,\s][^,]*/g, (item) => {
    return /^['"].*['"]$/.test(item) ? redactQuoted(names, item, redact) : redact(names, item);
  });
  return list.slice(0, start) + items + list.slice(-1);
}

/** A filter that was pushed down: `EqualTo(city,Lima)`. */
function redactPredicate(names: Names, predicate: string): string {
  const comma = predicate.indexOf(",");
  return `${names.words(predicate.slice(0, comma))},${names.token("value", predicate.slice(comma + 1, -1).trim())})`;
}

function redactAfterColon(names: Names, text: string): string {
  return text.replace(
    /(: *)(.*)/s,
    (_, colon, value) => colon + (isKnownSentence(value) ? redactPieces : redactRowValue)(names, value),
  );
}

const LABELLED = new RegExp(`^((${KEY_LABEL})|${LOOSE_LABEL})(.*?)([.:]?)$`, "s");

/**
 * Redacts the word after a label. In `for key 7` the label proves that the word is a private value. In `partition 7` or
 * `user code` it does not, so the word counts as a value only if it was learned to be one.
 */
function redactLabelled(names: Names, text: string, place: PiecePlace): string {
  const [, label = "", proof, value = "", end = ""] = LABELLED.exec(text) ?? [];
  const here = { ...place, at: place.at + label.length };
  const isPartition = /partition/i.test(label);
  const isProven = !place.isProse && (proof !== undefined || (isPartition && hasPublicShape(value)));
  const mayBeSentence = !label.includes(":") && /^[a-z]+$/.test(value) && isOwnWord(value);
  if (isProven && !CODE.test(value)) {
    return label + (isPartition ? redactPartition : redactRowValue)(names, value) + end;
  }
  const isValue = !mayBeSentence && (proof !== undefined || names.isHidden(value));
  return label + (isValue ? redactValue(names, value) : redactLoosely(names, value, here)) + end;
}

const redactLoosely = (names: Names, value: string, place: PiecePlace): string =>
  value.includes("=") ? redactPieces(names, value, place.isProse) : redactChunk(names, value, place);

function redactAssignment(names: Names, text: string, place: PiecePlace): string {
  const [, key = "", sign = "", value = "", end = ""] =
    /^([\w.-]+)((?:#\w+)?(?:=| \S+ ))(.*?)([.:]?)$/s.exec(text) ?? [];
  if (isOwnPhrase(text.slice(0, text.length - end.length))) return text;
  if (sign === "=" && value.includes("/") && !key.includes(".") && !/^\/|:\//.test(value)) {
    return redactPartition(names, key + sign + value) + end;
  }
  const here = { ...place, at: place.at + key.length + sign.length };
  return redactBare(names, key) + sign + redactAssigned(names, { key, sign, value }, here) + end;
}

function redactAssigned(names: Names, assignment: Assignment, place: PiecePlace): string {
  const { key, sign, value } = assignment;
  if (!place.isProse && /^partition(?:_?path)?$/i.test(key)) return redactPartition(names, value);
  if (!place.isProse && assignsRowValue(names, assignment)) return redactRowValue(names, value);
  if (hasPublicShape(value)) return isFieldOfCode(names, key) ? value : redactShaped(names, value, place);
  const isColumn = assignsToColumn(names, assignment);
  const isPlain =
    names.isKept(value) ||
    isClassName(value) ||
    (!isColumn && sign !== "=" && NO_DATA.test(value)) ||
    isPublicClass(value.replace(/@[\da-f]+$/, "")) ||
    /^\w+#\d+L?$/.test(value) ||
    (sign === " -> " && !key.includes("."));
  if (isPlain) return redactPieces(names, value, place.isProse);
  return isColumn ? redactValue(names, value) : redactSetting(names, key, value);
}
