import { type Fields, fieldsOf } from "../../../core/json.js";
import { BEFORE_SCOPE_ID, withoutScopeId } from "../scope.js";
import type { ValueSlot } from "./digest.js";
import { type HoleReader, readInteger, readRowCounts, readString, skipDigits, skipLineEnd, skipList } from "./holes.js";

type Holder = ValueSlot["holder"];

/** A value that may differ between lines. `before` is the fixed JSON between the previous field and this one. */
export interface Field extends ValueSlot {
  before: string;
  read: HoleReader;
  value: unknown;
  /** The outermost list that it is in. */
  list: ValueSlot | null;
}

/** Deeper than any event that recurs, and far from the end of the call stack. */
const MOST_DEPTH = 12;

/**
 * Takes an event apart into fixed JSON and the fields between. The last field is the end of the line.
 *
 * It also empties two things in the event. The accumulators of a task or stage mostly repeat the task metrics, and are
 * over half of a log: only a stage's counts of rows are read, as text.
 * The id in an RDD's scope would make every scope a new string to decode.
 */
export function outlineEvent(event: Fields): Field[] {
  const info = fieldsOf(event["Task Info"] ?? event["Stage Info"]);
  const fields: Field[] = [];
  let text = "";
  let list: ValueSlot | null = null;

  function addField(read: HoleReader, holder: Holder, key: string | number): void {
    fields.push({ before: text, read, holder, key, value: holder[key], list });
    text = "";
  }

  function addContainer(holder: Holder, depth: number): void {
    const isList = Array.isArray(holder);
    text += isList ? "[" : "{";
    Object.keys(holder).forEach((key, at) => {
      text += (at > 0 ? "," : "") + (isList ? "" : `${JSON.stringify(key)}:`);
      addValue(holder, isList ? at : key, depth);
    });
    text += isList ? "]" : "}";
  }

  function addValue(holder: Holder, key: string | number, depth: number): void {
    const value = holder[key];
    if (holder === info && key === "Accumulables" && Array.isArray(value) && value.length > 0) {
      holder[key] = [];
      text += "[";
      addField(holder === event["Stage Info"] ? readRowCounts : skipList, holder, key);
      text += "]";
    } else if (typeof value === "object" && value !== null) {
      const outer = list;
      if (Array.isArray(value)) list ??= { holder, key };
      // Deeper values are left out. The outline then fits no line, so the event is always parsed.
      if (depth < MOST_DEPTH) addContainer(value as Holder, depth + 1);
      list = outer;
    } else if (Number.isSafeInteger(value) && !Object.is(value, -0)) addField(readInteger, holder, key);
    else if (typeof value !== "string" || isPartOfShape(key, value)) text += JSON.stringify(value);
    else if (isScope(key, value)) addScope(holder, key, value);
    else addField(readString, holder, key);
  }

  function addScope(holder: Holder, key: string | number, scope: string): void {
    const blank = withoutScopeId(scope);
    holder[key] = blank;
    text += JSON.stringify(BEFORE_SCOPE_ID).slice(0, -1);
    addField(skipDigits, holder, key);
    text += JSON.stringify(blank.slice(BEFORE_SCOPE_ID.length)).slice(1);
  }

  addContainer(event, 0);
  addField(skipLineEnd, {}, "");
  return fields;
}

/** The scope of a DStream does not count: it also has its batch's time and a parent, and is read as any other string. */
const isScope = (key: string | number, text: string): boolean =>
  (key === "Scope" || key === "spark.rdd.scope") && /^\{"id":"\d+","name":"[^"\\]*"\}$/.test(text);

/** These strings are never holes. A job has few kinds of task and few call stacks, and comparing costs less than decoding. */
function isPartOfShape(key: string | number, text: string): boolean {
  return key === "Event" || key === "Task Type" || (text.length > 200 && text.includes("\n"));
}

/** Two events have the same signature if they differ only in the values of their fields. */
export const outlineSignature = (fields: Field[]): string =>
  fields.map(({ before, read }) => before + read.name).join("\n");
