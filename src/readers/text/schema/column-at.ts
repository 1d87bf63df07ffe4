import type { Column } from "../model.js";

/** Finds the column at a dotted path, such as `address.city`. */
export function columnAt(columns: readonly Column[], path: string): Column | undefined {
  const [name, ...rest] = path.split(".");
  const column = columns.find((candidate) => candidate.name === name);
  if (rest.length === 0) return column;
  return column?.type.kind === "struct" ? columnAt(column.type.columns, rest.join(".")) : undefined;
}
