/** This number goes up when a field of any JSON report changes its meaning or is removed. */
export const SCHEMA_VERSION = 1;

/**
 * The fields that every report has. Reports are plain JSON: times are epoch milliseconds, and an unknown value is
 * `null`.
 */
export interface Report<Kind extends string = string> {
  schemaVersion: number;
  kind: Kind;
  /** Says which parts of the input could not be read, or may have been read wrongly. */
  warnings: string[];
}
