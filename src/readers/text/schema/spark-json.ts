import { asString, fieldsOf, isFields, listOf } from "../../../core/json.js";
import type { Column, DataType } from "../model.js";
import { deeper, simpleType } from "./types.js";

/** The columns of what `df.schema.json()` prints, parsed. */
export function sparkColumns(schema: unknown, depth = 0): Column[] {
  return listOf(fieldsOf(schema).fields)
    .map(fieldsOf)
    .map((field) => ({
      name: asString(field.name) ?? "",
      type: typeOf(field.type, depth),
      nullable: field.nullable !== false,
      hasDefault: null,
    }));
}

function typeOf(type: unknown, above: number): DataType {
  if (!isFields(type)) return simpleType(asString(type) ?? "unknown");
  const depth = deeper(above);
  switch (type.type) {
    case "struct":
      return { kind: "struct", columns: sparkColumns(type, depth) };
    case "array":
      return { kind: "array", element: typeOf(type.elementType, depth), elementNullable: type.containsNull !== false };
    case "map": {
      const [key, value] = [typeOf(type.keyType, depth), typeOf(type.valueType, depth)];
      return { kind: "map", key, value, valueNullable: type.valueContainsNull !== false };
    }
    default:
      return typeOf(type.sqlType ?? type.type, depth);
  }
}
