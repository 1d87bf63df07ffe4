import { asFields, asList, asString, isFields } from "../../../core/json.js";
import type { Column, DataType } from "../model.js";
import { checkedNextDepth, simpleType } from "./types.js";

/** The columns of what `df.schema.json()` prints, parsed. */
export function sparkColumns(schema: unknown, depth = 0): Column[] {
  return asList(asFields(schema).fields)
    .map(asFields)
    .map((field) => ({
      name: asString(field.name) ?? "",
      type: toDataType(field.type, depth),
      nullable: field.nullable !== false,
      hasDefault: null,
    }));
}

function toDataType(type: unknown, above: number): DataType {
  if (!isFields(type)) return simpleType(asString(type) ?? "unknown");
  const depth = checkedNextDepth(above);
  switch (type.type) {
    case "struct":
      return { kind: "struct", columns: sparkColumns(type, depth) };
    case "array":
      return {
        kind: "array",
        element: toDataType(type.elementType, depth),
        elementNullable: type.containsNull !== false,
      };
    case "map": {
      const [key, value] = [toDataType(type.keyType, depth), toDataType(type.valueType, depth)];
      return { kind: "map", key, value, valueNullable: type.valueContainsNull !== false };
    }
    default:
      return toDataType(type.sqlType ?? type.type, depth);
  }
}
