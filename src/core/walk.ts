// Visits every string of a report. Masking and redaction both use this walk.
import type { Fields } from "./json.js";

export interface Visitor {
  /**
   * Gives the replacement for a string. `field` is the field that holds it, directly or in a list, and `parent` the
   * field that holds that field's record. `key` is set when the string is a value of the setting with that key.
   */
  text(text: string, field: string, parent: string, key: string | null): string;
  /** Gives the replacement for a whole record, or `undefined` to have its fields visited one by one. */
  record?(fields: Fields, field: string): Fields | undefined;
}

/** The fields that hold a value of the setting named by a sibling `key`. */
const VALUE_FIELDS: ReadonlySet<string> = new Set(["value", "current", "proposed", "before", "after"]);

/**
 * By the kind of report, the fields that are not visited because no text from an input can be in them. Those of
 * `phases` are most of a long job's report: a stage refers to its texts by their index in `texts`.
 */
export const FIELDS_WITHOUT_INPUT_TEXT: Readonly<Record<string, readonly string[]>> = {
  phases: ["stages", "time", "cores"],
  explanation: ["topics", "matches"],
  // A script holds only what an allow-list let in. Masking it would break it at a column named `password`.
  reproduction: ["reproduction"],
};

/** Replaces the strings of a JSON value, and copies only the lists and records in which something changes. */
export function walkReport<T>(report: T, visitor: Visitor): T {
  function visit(
    value: unknown,
    field: string,
    parent: string,
    key: string | null,
    skipped: readonly string[],
  ): unknown {
    if (typeof value === "string") return visitor.text(value, field, parent, key);
    if (value === null || typeof value !== "object" || skipped.includes(field)) return value;
    if (!Array.isArray(value)) {
      return visitor.record?.(value as Fields, field) ?? visitFields(value as Fields, field, skipped);
    }
    let copy = value;
    for (let at = 0; at < value.length; at++) {
      const item = visit(value[at], field, parent, key, skipped);
      if (item === value[at]) continue;
      if (copy === value) copy = [...value];
      copy[at] = item;
    }
    return copy;
  }

  function visitFields(fields: Fields, parent: string, skippedAbove: readonly string[]): Fields {
    const key = typeof fields.key === "string" ? fields.key : null;
    const isReport = fields.schemaVersion !== undefined;
    const skipped = isReport ? (FIELDS_WITHOUT_INPUT_TEXT[String(fields.kind)] ?? []) : skippedAbove;
    let copy = fields;
    for (const field in fields) {
      const old = fields[field];
      if (typeof old === "number" || old === null) continue;
      const item = visit(old, field, parent, key !== null && VALUE_FIELDS.has(field) ? key : null, skipped);
      if (item === old) continue;
      if (copy === fields) copy = { ...fields };
      copy[field] = item;
    }
    return copy;
  }

  return visit(report, "", "", null, []) as T;
}

/** Replaces every string of a JSON value in the same way. */
export const mapStrings = <T>(value: T, text: (text: string) => string): T => walkReport(value, { text });
