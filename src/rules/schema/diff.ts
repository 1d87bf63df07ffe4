import { groupBy } from "../../core/collections.js";
import type { Column, DataType } from "../../readers/text/model.js";
import { isUnsizedDecimal } from "../../readers/text/schema/types.js";

export type ChangeKind = "added" | "dropped" | "retyped" | "made-nullable" | "made-required" | "letter-case";

export interface ColumnChange {
  /** `address.city`, `tags[]` for an array's elements, `scores{}` for a map's values and `scores{key}` for its keys. */
  path: string;
  kind: ChangeKind;
  /** Whether it lies inside a struct, an array or a map. */
  nested: boolean;
  /** `null` on the side that lacks the column. */
  table: Column | null;
  incoming: Column | null;
}

export const META_COLUMN = /^_hoodie_(?:commit_time|commit_seqno|record_key|partition_path|file_name|operation)$/;

export const withoutMetaColumns = (columns: readonly Column[]): Column[] =>
  columns.filter(({ name }) => !META_COLUMN.test(name));

/** Every difference, matched by name as Hudi does: the order of columns does not count. */
export function diffColumns(table: readonly Column[], incoming: readonly Column[]): ColumnChange[] {
  const topLevel = new Set<Column | null>([...table, ...incoming]);
  return diffStruct("", withoutMetaColumns(table), withoutMetaColumns(incoming)).map((change) => ({
    ...change,
    nested: !topLevel.has(change.table ?? change.incoming),
  }));
}

type Difference = Omit<ColumnChange, "nested">;

function diffStruct(prefix: string, table: readonly Column[], incoming: readonly Column[]): Difference[] {
  const incomingByName = new Map(incoming.map((column) => [column.name, column]));
  const tableNames = new Set(table.map(({ name }) => name));
  const added = new Set(incoming.filter(({ name }) => !tableNames.has(name)));
  const addedByFoldedName = groupBy(added, ({ name }) => name.toLowerCase());
  const changes = table.flatMap((column): Difference[] => {
    const path = prefix + column.name;
    const same = incomingByName.get(column.name);
    if (same) return diffColumn(path, column, same);
    const recased = addedByFoldedName.get(column.name.toLowerCase())?.pop();
    if (!recased) return [{ path, kind: "dropped", table: column, incoming: null }];
    added.delete(recased);
    return [{ path, kind: "letter-case", table: column, incoming: recased }];
  });
  for (const column of added)
    changes.push({ path: prefix + column.name, kind: "added", table: null, incoming: column });
  return changes;
}

function diffColumn(path: string, table: Column, incoming: Column): Difference[] {
  const inside = diffInside(path, table.type, incoming.type);
  if (inside === null) return [{ path, kind: "retyped", table, incoming }];
  if (table.nullable === incoming.nullable) return inside;
  return [{ path, kind: incoming.nullable ? "made-nullable" : "made-required", table, incoming }, ...inside];
}

const unnamed = (type: DataType, nullable: boolean): Column => ({ name: "", type, nullable, hasDefault: null });

/** `null` when the two are different types altogether. */
function diffInside(path: string, a: DataType, b: DataType): Difference[] | null {
  if (a.kind === "struct" && b.kind === "struct") return diffStruct(`${path}.`, a.columns, b.columns);
  if (a.kind === "array" && b.kind === "array") {
    return diffColumn(`${path}[]`, unnamed(a.element, a.elementNullable), unnamed(b.element, b.elementNullable));
  }
  if (a.kind === "map" && b.kind === "map") {
    return [
      ...diffColumn(`${path}{key}`, unnamed(a.key, false), unnamed(b.key, false)),
      ...diffColumn(`${path}{}`, unnamed(a.value, a.valueNullable), unnamed(b.value, b.valueNullable)),
    ];
  }
  // Two decimals whose sizes were not printed may differ.
  if (isUnsizedDecimal(a)) return null;
  return typeText(stored(a)) === typeText(stored(b)) ? [] : null;
}

/** Avro has no integer narrower than `int`, so that is what Hudi stores. */
export function stored(type: DataType): DataType {
  return type.kind === "byte" || type.kind === "short" ? { kind: "int" } : type;
}

/** In Spark's words where it has them. */
export function typeText(type: DataType): string {
  switch (type.kind) {
    case "decimal":
      return `decimal(${type.precision},${type.scale})`;
    case "timestamp":
      return `timestamp${type.local ? "_ntz" : ""}${type.unit === "micros" ? "" : `(${type.unit})`}`;
    case "struct":
      return `struct<${type.columns.map((column) => `${column.name}:${typeText(column.type)}`).join(",")}>`;
    case "array":
      return `array<${typeText(type.element)}>`;
    case "map":
      return `map<${typeText(type.key)},${typeText(type.value)}>`;
    case "union":
      return `union<${type.members.map(typeText).join(",")}>`;
    case "other":
      return type.name;
    default:
      return type.kind;
  }
}
