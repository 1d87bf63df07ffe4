import { InputError } from "../../../core/errors.js";
import { asFields, asList, asString, type Fields, isFields } from "../../../core/json.js";
import type { Column, DataType } from "../model.js";
import { checkedNextDepth, simpleType } from "./types.js";

/**
 * Limits the size of the resulting tree. A record that is used by name many times over can make it grow exponentially.
 */
const MOST_TYPES = 1_000_000;

/**
 * The columns of an Avro record, from its parsed JSON. Names and defaults are not validated, because invalid ones are
 * among the faults to report.
 */
export function avroColumns(schema: unknown): Column[] {
  const { type } = new AvroReader().optional(schema, 0);
  return type.kind === "struct" ? type.columns : [];
}

class AvroReader {
  /** Records, enums and fixed types by name, with the number of types in each. */
  readonly #named = new Map<string, { type: DataType; size: number }>();
  #size = 0;

  optional(schema: unknown, depth: number): { type: DataType; nullable: boolean } {
    if (!Array.isArray(schema))
      return { type: this.#type(schema, checkedNextDepth(depth)), nullable: schema === "null" };
    const all = schema.map((member) => this.#type(member, checkedNextDepth(depth)));
    const members = all.filter(({ kind }) => kind !== "null");
    const type: DataType = members.length > 1 ? { kind: "union", members } : (members[0] ?? { kind: "null" });
    return { type, nullable: members.length < all.length };
  }

  #type(schema: unknown, depth: number): DataType {
    const before = this.#size;
    const reference = asString(schema);
    const known = reference ? (this.#named.get(reference) ?? this.#named.get(simpleName(reference))) : undefined;
    this.#size += known?.size ?? 1;
    if (this.#size > MOST_TYPES) throw new InputError("a schema has more than a million columns");
    if (!isFields(schema)) return known?.type ?? simpleType(reference ?? "unknown");
    const type = logicalType(schema) ?? this.#complexType(schema, depth);
    const name = asString(schema.name);
    const names = name ? [simpleName(name), `${asString(schema.namespace)}.${name}`, name] : [];
    for (const each of names) this.#named.set(each, { type, size: this.#size - before });
    return type;
  }

  #complexType(schema: Fields, depth: number): DataType {
    switch (schema.type) {
      case "record":
        return { kind: "struct", columns: asList(schema.fields).map((field) => this.#column(asFields(field), depth)) };
      case "array": {
        const { type, nullable } = this.optional(schema.items, depth);
        return { kind: "array", element: type, elementNullable: nullable };
      }
      case "map": {
        const { type, nullable } = this.optional(schema.values, depth);
        return { kind: "map", key: { kind: "string" }, value: type, valueNullable: nullable };
      }
      case "enum":
        return { kind: "string" };
      case "fixed":
        return { kind: "binary" };
      default:
        return this.optional(schema.type, depth).type;
    }
  }

  #column(field: Fields, depth: number): Column {
    return { name: asString(field.name) ?? "", ...this.optional(field.type, depth), hasDefault: "default" in field };
  }
}

const simpleName = (name: string): string => name.slice(name.lastIndexOf(".") + 1);

function logicalType(schema: Fields): DataType | null {
  const name = asString(schema.logicalType) ?? "";
  if (name === "date") return { kind: "date" };
  if (name === "decimal") {
    return { kind: "decimal", precision: Number(schema.precision) || 0, scale: Number(schema.scale) || 0 };
  }
  const unit = (["millis", "micros", "nanos"] as const).find((each) => name.endsWith(`timestamp-${each}`));
  return unit ? { kind: "timestamp", unit, local: name.startsWith("local-") } : null;
}
