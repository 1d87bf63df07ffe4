import { groupBy } from "../../../core/collections.js";
import { asFields, type Fields } from "../../../core/json.js";
import { DECISIVE, type Holder, isDigits, type ValueSource } from "../record-writer.js";
import { BEFORE_SCOPE_ID, withoutScopeId } from "../scope.js";
import {
  type HoleReader,
  readRowCounts,
  readString,
  skipDigits,
  skipLineEnd,
  skipList,
  skipLongString,
  skipRdds,
  skipStageInfos,
  skipString,
  UNREAD,
} from "./holes.js";

/** A value that may differ between lines. `before` is the fixed JSON between the previous field and this one. */
export interface Field {
  before: string;
  /** `null` for an integer. */
  read: HoleReader | null;
  key: string | number;
  value: unknown;
  /** Its place in the event's record, or `UNREAD`. */
  column: number;
  isInList: boolean;
}

/** Skipping a string of this length costs less than comparing it. */
const LONG_STRING = 600;
/** Deeper than any event that recurs, and far from the end of the call stack. */
const MOST_DEPTH = 12;

/**
 * Takes an event apart into fixed JSON and the fields between. The last field is the end of the line. `sources` say
 * where the values of the event's record came from.
 *
 * Four things become fields that are skipped. The accumulators of a task or stage mostly repeat the task metrics, and
 * are over half of a log: only a stage's counts of rows are read, as text. The stages that a job lists are repeated by
 * their own events, and the RDDs at a stage's end by its start. The id in an RDD's scope would make every scope a new string to decode.
 */
export function outlineEvent(event: Fields, sources: ValueSource[]): Field[] {
  const info = asFields(event["Task Info"] ?? event["Stage Info"]);
  const sourcesIn = groupBy(sources, ({ holder }) => holder);
  const fields: Field[] = [];
  let text = "";
  let listDepth = 0;

  const sourceAt = (holder: Holder, key: string | number): ValueSource | undefined =>
    sourcesIn.get(holder)?.find((source) => source.key === key);

  function addField(read: Field["read"], key: string | number, value: unknown, column = UNREAD): void {
    fields.push({ before: text, read, key, value, column, isInList: listDepth > 0 });
    text = "";
  }

  function addContainer(holder: Holder, depth: number): void {
    const isList = Array.isArray(holder);
    text += isList ? "[" : "{";
    listDepth += Number(isList);
    Object.keys(holder).forEach((key, at) => {
      text += (at > 0 ? "," : "") + (isList ? "" : `${JSON.stringify(key)}:`);
      addValue(holder, isList ? at : key, depth);
    });
    listDepth -= Number(isList);
    text += isList ? "]" : "}";
  }

  function listSkipper(holder: Holder, key: string | number): HoleReader | null {
    if (holder === event && key === "Stage Infos") return skipStageInfos;
    if (holder === info && key === "RDD Info" && event.Event === "SparkListenerStageCompleted") return skipRdds;
    if (holder !== info || key !== "Accumulables") return null;
    return sourceAt(holder, key) ? readRowCounts : skipList;
  }

  function addValue(holder: Holder, key: string | number, depth: number): void {
    const value = holder[key];
    const { column = UNREAD, isText = false } = sourceAt(holder, key) ?? {};
    const skip = Array.isArray(value) && value.length > 0 && listSkipper(holder, key);
    if (skip) {
      text += "[";
      addField(skip, key, value, column);
      text += "]";
    } else if (typeof value === "object" && value !== null) {
      // Deeper values are left out. The outline then fits no line, so the event is always parsed.
      if (depth < MOST_DEPTH) addContainer(value as Holder, depth + 1);
    } else if (column === DECISIVE) text += JSON.stringify(value);
    else if (typeof value === "number" && isDigits(String(value))) addField(null, key, value, column);
    else if (typeof value !== "string") text += JSON.stringify(value);
    else if (!isText && isDigits(value)) addQuotedInteger(key, value, column);
    else if (column === UNREAD) addField(value.length < LONG_STRING ? skipString : skipLongString, key, value);
    else if (isCallStack(value)) text += JSON.stringify(value);
    else if (isScope(key, value)) addScope(key, value);
    else addField(readString, key, value, column);
  }

  function addQuotedInteger(key: string | number, digits: string, column: number): void {
    text += '"';
    addField(null, key, Number(digits), column);
    text += '"';
  }

  function addScope(key: string | number, scope: string): void {
    text += JSON.stringify(BEFORE_SCOPE_ID).slice(0, -1);
    addField(skipDigits, key, scope);
    text += JSON.stringify(withoutScopeId(scope).slice(BEFORE_SCOPE_ID.length)).slice(1);
  }

  addContainer(event, 0);
  addField(skipLineEnd, "", null);
  return fields;
}

/** The scope of a DStream does not count: it also has its batch's time and a parent, and is read as any other string. */
const isScope = (key: string | number, text: string): boolean =>
  key === "Scope" && /^\{"id":"\d+","name":"[^"\\]*"\}$/.test(text);

/** A call stack is never a hole. A job has few of them, and comparing one costs less than decoding it. */
const isCallStack = (text: string): boolean => text.length > 200 && text.includes("\n");

/** Two events have the same signature if they differ only in the values of their fields. */
export const outlineSignature = (fields: Field[]): string =>
  fields.map(({ before, read }) => before + read?.name).join("\n");
