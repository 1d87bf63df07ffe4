// Reads an event, and the kinds of field that are particular to Spark. The general guards are in `core/json.ts`.
import { asFields, type Fields, isFields, numberOrZero, parseJson } from "../../core/json.js";
import type { EpochMs } from "../../core/units.js";
import type { Properties } from "./model.js";

/** `null` for a line that is not an event. */
export function parseEvent(line: string): Fields | null {
  const event = parseJson(line);
  return isFields(event) && typeof event.Event === "string" ? event : null;
}

/** Spark writes 0 or -1 for a time that it does not know. */
export const asTime = (value: unknown): EpochMs | null => (numberOrZero(value) > 0 ? (value as number) : null);

export function asProperties(value: unknown): Properties {
  const isText = (each: unknown): boolean => typeof each === "string";
  const fields = asFields(value);
  if (Object.values(fields).every(isText)) return fields as Properties;
  return Object.fromEntries(Object.entries(fields).filter(([, each]) => isText(each))) as Properties;
}

/** One number for an attempt of a stage. Nearly every stage has only attempt 0, whose key is then a small integer. */
export const attemptKey = (id: number, attempt: number): number => (attempt === 0 ? id : id + attempt * 2 ** 32);
