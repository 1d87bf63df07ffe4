// Every field of Hudi's records is optional in some version, and any may be damaged: these never throw.

export type Fields = Record<string, unknown>;

const NONE: Fields = Object.freeze({});

export const isFields = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value);
export const fieldsOf = (value: unknown): Fields => (isFields(value) ? value : NONE);
export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
export const recordsOf = (value: unknown): Fields[] => listOf(value).filter(isFields);
export const entriesOf = (value: unknown): [string, unknown][] => Object.entries(fieldsOf(value));
export const stringsOf = (value: unknown): string[] => listOf(value).filter((item) => typeof item === "string");

/** Hudi writes an absent text as `""` too. */
export const stringOf = (value: unknown): string | null => (typeof value === "string" && value !== "" ? value : null);

/** Hudi writes an unknown amount as -1 too. */
export function amountOf(value: unknown): number | null {
  const amount = typeof value === "string" && value !== "" ? Number(value) : value;
  return typeof amount === "number" && amount >= 0 ? amount : null;
}

/** Plans name a file by its bare name or by a full path, depending on their version. */
export const nameOf = (path: string): string => path.slice(path.lastIndexOf("/") + 1);
