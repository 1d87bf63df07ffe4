import { InputError } from "../../../core/errors.js";
import type { DataType } from "../model.js";

const DEEPEST = 100;

export function checkedNextDepth(depth: number): number {
  if (depth >= DEEPEST) throw new InputError(`a schema is nested more than ${DEEPEST} levels deep`);
  return depth + 1;
}

/** The name of a decimal whose precision and scale were not printed. */
export const UNSIZED_DECIMAL = "decimal";

export const isUnsizedDecimal = (type: DataType): boolean => type.kind === "other" && type.name === UNSIZED_DECIMAL;

const MICROS = { kind: "timestamp", unit: "micros", local: false } as const;

/** The names that Spark, Hive, Flink and Trino use, by type. */
const NAMES: [DataType, string][] = [
  [{ kind: "boolean" }, "boolean bool"],
  [{ kind: "byte" }, "byte tinyint"],
  [{ kind: "short" }, "short smallint"],
  [{ kind: "int" }, "int integer"],
  [{ kind: "long" }, "long bigint"],
  [{ kind: "float" }, "float real"],
  [{ kind: "double" }, "double"],
  [{ kind: "string" }, "string varchar char"],
  [{ kind: "binary" }, "binary varbinary bytes"],
  [{ kind: "date" }, "date"],
  [{ kind: "null" }, "null void"],
  [MICROS, "timestamp timestamp_ltz"],
  [{ ...MICROS, local: true }, "timestamp_ntz"],
  [{ kind: "decimal", precision: 10, scale: 0 }, "decimal dec numeric"],
];
const BY_NAME = new Map(NAMES.flatMap(([type, names]) => names.split(" ").map((name) => [name, type] as const)));

/** A type without parts, from its SQL name: `bigint`, `DECIMAL(12, 2)`, `timestamp(3)`. */
export function simpleType(written: string): DataType {
  const [, name = "", first, second = "0"] = /^(\w+) ?(?:\( ?(\d+) ?(?:, ?(-?\d+) ?)?\))?$/.exec(written.trim()) ?? [];
  const type = BY_NAME.get(name.toLowerCase()) ?? { kind: "other", name: written };
  if (first === undefined) return type;
  if (type.kind === "decimal") return { ...type, precision: Number(first), scale: Number(second) };
  return type.kind === "timestamp" && Number(first) <= 3 ? { ...type, unit: "millis" } : type;
}
