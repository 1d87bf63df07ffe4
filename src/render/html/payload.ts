// The data that the page's script needs. Long lists are stored column by column, which compresses to a third of the size.
import type { Pointer } from "../../core/finding.js";
import { type Fields, isFields } from "../../core/json.js";
import type { Operation, SlowestWrite } from "../../derive/run/model.js";
import type { StageReport } from "../../reports/phases/report.js";
import type { Chart } from "./chart/model.js";

/** What the details of a stage say about the operation that it belongs to. */
export interface OperationSummary extends Pick<Operation, "type" | "table" | "instant" | "batchId"> {
  slowestWrite: SlowestWrite | null;
}

export interface Figure {
  chart: Chart;
  stages: StageReport[];
  texts: string[];
  /** Those of the stages, by id. */
  operations: Record<number, OperationSummary>;
}

export interface Payload {
  figure: Figure;
  /** The evidence of each finding. */
  findings: Pointer[][];
}

interface Columns {
  rows: number;
  columns: Fields;
}

/** A replacer for `JSON.stringify` that turns each long list of objects into columns. */
export function toColumns(_key: string, value: unknown): unknown {
  if (!Array.isArray(value) || value.length < 100 || !value.every(isFields)) return value;
  const names = new Set<string>();
  for (const row of value) for (const name in row) names.add(name);
  return {
    rows: value.length,
    columns: Object.fromEntries([...names].map((name) => [name, value.map((row) => row[name])])),
  };
}

/** Undoes `toColumns`. A field that a row lacked comes back as `null`. */
export function fromColumns(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(fromColumns);
  if (!isFields(value)) return value;
  if (!("columns" in value))
    return Object.fromEntries(Object.entries(value).map(([name, field]) => [name, fromColumns(field)]));
  const { rows, columns } = value as unknown as Columns;
  const table: Fields[] = Array.from({ length: rows }, () => ({}));
  for (const [name, column] of Object.entries(columns)) {
    const cells = fromColumns(column) as unknown[];
    table.forEach((row, index) => {
      row[name] = cells[index];
    });
  }
  return table;
}
