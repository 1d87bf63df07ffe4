// Prepares the user's columns for a reproduction script, and converts them to Spark's schema JSON.

import { createHash } from "node:crypto";
import { maskText } from "../../core/secrets.js";
import type { Column, DataType } from "../../readers/text/model.js";

const AVRO_NAME = /^[\p{L}_][\p{L}\p{N}_]{0,199}$/u;

/** A name that Hudi could not store, or that looks like a credential, is swapped for a stand-in. */
function safeName(name: string): string {
  if (AVRO_NAME.test(name) && maskText(name) === name) return name;
  return `column_${createHash("sha256").update(name).digest("hex").slice(0, 6)}`;
}

/** Deeper than any real key field, and it bounds the nesting that a setting can ask for. */
const DEEPEST_PATH = 10;

export const safePath = (path: string): string => path.split(".", DEEPEST_PATH).map(safeName).join(".");

export function safeColumns(columns: readonly Column[]): Column[] {
  return columns.map((column) => ({ ...column, name: safeName(column.name), type: safeType(column.type) }));
}

function safeType(type: DataType): DataType {
  if (type.kind === "struct") return { ...type, columns: safeColumns(type.columns) };
  if (type.kind === "array") return { ...type, element: safeType(type.element) };
  if (type.kind === "map") return { ...type, key: safeType(type.key), value: safeType(type.value) };
  return type.kind === "union" || type.kind === "other" || type.kind === "null" ? { kind: "string" } : type;
}

/** The columns with a nullable one of this type at a dotted path, in place of any that was there. */
export function withColumn(columns: readonly Column[], path: string, type: DataType): Column[] {
  const [name = path, ...rest] = path.split(".");
  const old = columns.find((candidate) => candidate.name === name);
  const inner = old?.type.kind === "struct" ? old.type.columns : [];
  const column: Column = {
    name,
    type: rest.length > 0 ? { kind: "struct", columns: withColumn(inner, rest.join("."), type) } : type,
    nullable: true,
    hasDefault: null,
  };
  return old ? columns.map((other) => (other === old ? column : other)) : [...columns, column];
}

/** As `StructType.fromJson` reads it. */
export function sparkField({ name, type, nullable }: Column): object {
  return { name, type: sparkType(type), nullable, metadata: {} };
}

function sparkType(type: DataType): object | string {
  switch (type.kind) {
    case "struct":
      return { type: "struct", fields: type.columns.map(sparkField) };
    case "array":
      return { type: "array", elementType: sparkType(type.element), containsNull: type.elementNullable };
    case "map":
      return {
        type: "map",
        keyType: sparkType(type.key),
        valueType: sparkType(type.value),
        valueContainsNull: type.valueNullable,
      };
    case "decimal":
      return `decimal(${type.precision},${type.scale})`;
    case "timestamp":
      return type.local ? "timestamp_ntz" : "timestamp";
    case "int":
      return "integer";
    default:
      return type.kind;
  }
}
