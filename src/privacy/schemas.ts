// A schema keeps its columns' names and types. Comments, defaults, symbols and namespaces can hold anything.
import { isFields } from "../core/json.js";
import type { Names } from "./names.js";

const KEPT = /^(?:logicalType|precision|scale|size|nullable|containsNull|valueContainsNull|optional|\w{0,20}_?id)$/;
const NESTED = /^(?:type|fields|items|values|elementType|keyType|valueType|element|key|value|schemas)$/;

/** Takes Avro's, Spark's or Hudi's own JSON for a schema. */
export function redactSchema(names: Names, json: string): string {
  try {
    return JSON.stringify(redactType(names, JSON.parse(json)));
  } catch {
    return names.token("value", json);
  }
}

export function redactType(names: Names, type: unknown): unknown {
  // A named type is referred to by its namespace and name.
  if (typeof type === "string") return type.replace(/^.*(?=\.)/, (namespace) => names.token("word", namespace));
  if (Array.isArray(type)) return type.map((member) => redactType(names, member));
  if (!isFields(type)) return type;
  const entries = Object.entries(type).flatMap(([field, value]): [string, unknown][] => {
    if (field === "name") return [[field, names.keep(String(redactType(names, value)))]];
    if (field === "namespace") return [[field, names.token("word", String(value))]];
    // Whether there is a default decides whether a new column can be read from old files.
    if (field === "default") return [[field, value === null ? null : names.token("value", JSON.stringify(value))]];
    if (field === "symbols" && Array.isArray(value))
      return [[field, value.map((one) => names.token("value", `${one}`))]];
    if (NESTED.test(field)) return [[field, redactType(names, value)]];
    return KEPT.test(field) && (typeof value !== "string" || field === "logicalType" || /^\d+$/.test(value))
      ? [[field, value]]
      : [];
  });
  return Object.fromEntries(entries);
}
