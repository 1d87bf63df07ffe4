// Takes apart a filter as Spark prints it in a plan. Literals have no quotes there, so what does not parse is "other".
import { unique } from "../../core/collections.js";

export type Comparison = "=" | "<" | "<=" | ">" | ">=";

/** One of the conditions that a filter joins with AND. */
export interface Predicate {
  /** As Spark prints it, without the numbers that it adds to the names of columns. */
  text: string;
  columns: string[];
  /** `=` also stands for IN. A comparison has exactly one column. */
  test: Comparison | "not-null" | "other";
  /** The functions that are applied to the column before it is compared, outermost first. */
  functions: string[];
  values: string[];
}

/**
 * A placeholder in a predicate's list of functions, which stands for arithmetic or for access to the field of a struct.
 */
const EXPRESSION = "expression";
const COLUMN = /([\p{L}\p{N}_]{1,200})#\d+L?/gu;
const BARE_COLUMN = /^[\p{L}\p{N}_]+#\d+L?$/u;
const MIRRORED: Record<string, Comparison> = { "=": "=", "<=>": "=", "<": ">", "<=": ">=", ">": "<", ">=": "<=" };
/** Generated SQL can nest thousands of conditions. Those below this depth are not taken apart. */
const MOST_DEPTH = 64;

/** Says whether a name is a column of the scan, and not part of a literal such as `order#12`. */
type IsColumn = (name: string) => boolean;

export const isComparison = ({ test }: Predicate): boolean => test !== "other" && test !== "not-null";

export const columnsIn = (text: string): string[] => unique(Array.from(text.matchAll(COLUMN), ([, name = ""]) => name));

/** Parses `[a, b]`, as a scan's metadata lists its filters. */
export function parseFilterList(list: string, isColumn: IsColumn): Predicate[] {
  const conditions: string[] = [];
  for (const piece of splitOutsideBrackets(list.slice(1, -1), ", ")) {
    // The values of INSET have commas between them and no brackets around them.
    if (conditions.length > 0 && !columnsIn(piece).some(isColumn)) conditions[conditions.length - 1] += `, ${piece}`;
    else if (piece) conditions.push(piece);
  }
  return conditions.flatMap((condition) => parseCondition(condition, isColumn));
}

export function parseCondition(condition: string, isColumn: IsColumn): Predicate[] {
  return operands(condition, " AND ").map((text) => {
    const alternatives = operands(text, " OR ").map((each) => parsePredicate(each, isColumn));
    const [first] = alternatives as [Predicate];
    const subject = ({ columns, functions }: Predicate): string => String([columns, functions]);
    if (alternatives.length === 1) return first;
    const isList = alternatives.every((each) => each.test === "=" && subject(each) === subject(first));
    const values = alternatives.flatMap((each) => each.values);
    return isList ? { ...first, text: withoutIds(text), values } : opaque(text, isColumn);
  });
}

function parsePredicate(text: string, isColumn: IsColumn): Predicate {
  const other = opaque(text, isColumn);
  if (other.columns.length !== 1 || /(?:subquery|dynamicpruning)#/.test(text)) return other;
  if (BARE_COLUMN.test(/^isnotnull\((.*)\)$/.exec(text)?.[1] ?? "")) return { ...other, test: "not-null" };
  const [prefixed = "", prefix] = splitOutsideBrackets(/^StartsWith\((.*)\)$/.exec(text)?.[1] ?? "", ", ");
  if (prefix !== undefined && columnsIn(prefixed).some(isColumn)) {
    return { ...other, test: "=", functions: ["startswith", ...functionsAround(prefixed)], values: [prefix] };
  }
  for (const operator of ["IN", "INSET", ...Object.keys(MIRRORED)]) {
    const [left = "", right, ...rest] = splitOutsideBrackets(text, ` ${operator} `);
    if (right === undefined || rest.length > 0 || left.startsWith("NOT ")) continue;
    const [isLeft, isRight] = [left, right].map((side) => columnsIn(side).some(isColumn));
    if (isLeft === isRight) return other;
    const [subject, literal] = isLeft ? [left, right] : [right, left];
    const mirrored = MIRRORED[operator];
    const test = mirrored === undefined ? "=" : isLeft ? (MIRRORED[mirrored] as Comparison) : mirrored;
    const values = mirrored ? [literal] : operator === "IN" ? literal.slice(1, -1).split(",") : literal.split(", ");
    return { ...other, test, functions: functionsAround(subject), values };
  }
  return other;
}

const opaque = (text: string, isColumn: IsColumn): Predicate => ({
  text: withoutIds(text),
  columns: columnsIn(text).filter(isColumn),
  test: "other",
  functions: [],
  values: [],
});

const withoutIds = (text: string): string => text.replace(COLUMN, "$1");

function functionsAround(subject: string): string[] {
  const [, calls = "", rest = ""] = /^((?:\w{1,60}\(){0,8})(.*)$/s.exec(subject) ?? [];
  const isBare = BARE_COLUMN.test(rest.split(/[,)]| as /)[0] ?? "");
  return [...calls.split("(").slice(0, -1), ...(isBare ? [] : [EXPRESSION])];
}

/** The parts that an operator joins, however they are nested, each without the brackets around it. */
function operands(text: string, operator: string, depth = 0): string[] {
  const inner = isBracketed(text) ? text.slice(1, -1) : text;
  const parts = depth < MOST_DEPTH ? splitOutsideBrackets(inner, operator) : [inner];
  return parts.length === 1 ? parts : parts.flatMap((part) => operands(part, operator, depth + 1));
}

const isBracketed = (text: string): boolean =>
  text.startsWith("(") && text.endsWith(")") && splitOutsideBrackets(text, " ").length === 1;

export function splitOutsideBrackets(text: string, separator: string, brackets = "()"): string[] {
  const parts: string[] = [];
  let [start, depth] = [0, 0];
  for (let at = 0; at < text.length; at++) {
    const bracket = brackets.indexOf(text[at] as string);
    if (bracket >= 0) depth += bracket % 2 === 0 ? 1 : -1;
    else if (depth === 0 && at >= start && text.startsWith(separator, at)) {
      parts.push(text.slice(start, at));
      start = at + separator.length;
    }
  }
  return [...parts, text.slice(start)];
}

/** A bundle puts this before the token of a value that was a date or a time. */
export const REDACTED_DATE = "DATE ";
export const isDate = (value: string): boolean =>
  /^(?:19|20)\d\d-[01]\d\b/.test(value) || value.startsWith(REDACTED_DATE);
/** Whether a bundle has put a token in the place of a value. Equal values have equal tokens, but their order is lost. */
export const isRedacted = (value: string): boolean => /\b[a-z]+_[\da-f]{10}\b/.test(value);
