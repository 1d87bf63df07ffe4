// Events differ by release and vendor, so each field is read through one of these, and a wrong type reads as absent.
import type { Properties } from "./model.js";

export type Json = Readonly<Record<string, unknown>>;

export const NOTHING: Readonly<Record<string, never>> = Object.freeze({});
export const NONE: readonly never[] = [];

export const objectOf = (value: unknown): Json =>
  typeof value === "object" && value !== null ? (value as Json) : NOTHING;

export const listOf = (value: unknown): readonly unknown[] => (Array.isArray(value) ? value : NONE);

export const stringOf = (value: unknown): string | null => (typeof value === "string" ? value : null);

export const numberOf = (value: unknown): number | null => (Number.isFinite(value) ? (value as number) : null);

/** For a counter, which a release that lacks it never raised. */
export const amountOf = (value: unknown): number => (Number.isFinite(value) ? (value as number) : 0);

/** Spark writes 0 or -1 for a time that it does not know. */
export const timeOf = (value: unknown): number | null => (amountOf(value) > 0 ? (value as number) : null);

export const idsOf = (value: unknown): number[] => listOf(value).filter((id) => typeof id === "number");

export function propertiesOf(value: unknown): Properties {
  const entries = Object.entries(objectOf(value)).filter(([, text]) => typeof text === "string");
  return entries.length === 0 ? NOTHING : (Object.fromEntries(entries) as Properties);
}

/** `null` for a line that is no event. */
export function parseEvent(text: string): Json | null {
  // A thrown error costs a hundred times more than this look, and a damaged file can be all short lines.
  if (!text.startsWith("{") || !text.endsWith("}")) return null;
  try {
    const event: Json = JSON.parse(text);
    return typeof event.Event === "string" ? event : null;
  } catch {
    return null;
  }
}
