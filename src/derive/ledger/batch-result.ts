// Reads back the result of the query that compares a batch with its table, as a shell, a notebook or a CSV file shows it.
import { COUNT, parseCount } from "../../core/pasted-count.js";

export const BATCH_MEASURES = ["batch_rows", "batch_keys", "not_in_table", "stored_higher", "stored_lower"] as const;

/**
 * The rows of the batch and its distinct keys. Then, of those keys: the ones that the table lacks, and the ones whose stored
 * ordering value is higher, or lower, than the batch's highest.
 */
export type BatchCounts = Record<(typeof BATCH_MEASURES)[number], number>;

/** Between the cells there may be bars, commas, tabs, quotes, or the column name of JSON and of Python's `Row`. */
const rowPattern = (measure: string): RegExp =>
  new RegExp(String.raw`\b${measure}(?:[^\w\n.(]|total){1,60}${COUNT}`, "i");

/** `null` for the result of another query. Otherwise the counts, or the names of the rows that the text lacks. */
export function readBatchResult(text: string): BatchCounts | { lacks: string[] } | null {
  const totals = BATCH_MEASURES.map((measure) => [measure, rowPattern(measure).exec(text)?.[1]] as const);
  const lacks = totals.flatMap(([measure, total]) => (total === undefined ? measure : []));
  if (lacks.length === totals.length) return null;
  if (lacks.length > 0) return { lacks };
  return Object.fromEntries(totals.map(([measure, total]) => [measure, parseCount(total ?? "")])) as BatchCounts;
}
