// Guards for parsed JSON and Avro. Any field can be absent in some release, or damaged, so none of these throws: a
// value of the wrong type reads as absent.

export type Fields = Record<string, unknown>;

/** One empty object and one empty list, shared by everything that has nothing to hold. */
export const NO_FIELDS: Readonly<Record<string, never>> = Object.freeze({});
export const NO_ITEMS: readonly never[] = [];

export const isFields = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value);
export const asFields = (value: unknown): Fields => (isFields(value) ? value : NO_FIELDS);
export const asList = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
export const asListOfFields = (value: unknown): Fields[] => asList(value).filter(isFields);
export const asEntries = (value: unknown): [string, unknown][] => Object.entries(asFields(value));
export const asStrings = (value: unknown): string[] => asList(value).filter((item) => typeof item === "string");

export const asString = (value: unknown): string | null => (typeof value === "string" ? value : null);
export const asNumber = (value: unknown): number | null => (Number.isFinite(value) ? (value as number) : null);
export const numberOrZero = (value: unknown): number => asNumber(value) ?? 0;

/** As `asString`, for Hudi's records, in which an absent text can also be `""`. */
export const asNonEmptyString = (value: unknown): string | null =>
  typeof value === "string" && value !== "" ? value : null;

/** As `asNumber`, for Hudi's records, in which an amount can be a string and an unknown one can be -1. */
export function asAmount(value: unknown): number | null {
  const amount = typeof value === "string" && value !== "" ? Number(value) : value;
  return typeof amount === "number" && amount >= 0 ? amount : null;
}

/** What follows the last `/` of a path or URL. A bare name, as some of Hudi's plans give, is returned as it is. */
export const lastPathPart = (path: string): string => path.slice(path.lastIndexOf("/") + 1);

/** `undefined` when the text is not a JSON object, array or string. */
export function parseJson(text: string): unknown {
  // A parse that throws costs a hundred times as much as this test, and a damaged file can be all short lines.
  const whole = text.trim();
  if (!["{}", "[]", '""'].includes(whole.charAt(0) + whole.slice(-1))) return undefined;
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
