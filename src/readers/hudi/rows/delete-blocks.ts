// A delete block lists keys, each with the ordering value of the delete. It is Avro from Hudi 0.14, and Kryo before.
import { InputError } from "../../../core/errors.js";
import { asEntries, asFields, asListOfFields } from "../../../core/json.js";
import { Cursor } from "../../../io/cursor.js";
import type { Avro } from "../avro.js";
import type { LogBlock } from "../log-blocks.js";
import { readKryoDeletes } from "./kryo-deletes.js";
import type { ListedDelete } from "./merge-rules.js";
import { Decimal, longValue, type Scalar } from "./values.js";

const FIRST_AVRO_VERSION = 3;
const DECIMAL_SCALE = 15;

/** The branches of the ordering value's union, in their stored order. */
const WRAPPERS = {
  Boolean: "boolean",
  Int: "int",
  Long: "long",
  Float: "float",
  Double: "double",
  Bytes: "bytes",
  String: "string",
  Date: "int",
  Decimal: "bytes",
  Time: "long",
  Timestamp: "long",
};
const KEEP_THEIR_TYPE = ["Boolean", "Int", "Long", "Float", "Double"];

const record = (name: string, fields: Record<string, unknown>) => ({
  type: "record",
  name,
  fields: Object.entries(fields).map(([name, type]) => ({ name, type })),
});

/** Hudi's `HoodieDeleteRecordList`, which the block does not carry. */
const SCHEMA = JSON.stringify({
  type: "array",
  items: record("Delete", {
    key: ["null", "string"],
    partition: ["null", "string"],
    ordering: [
      "null",
      ...Object.entries(WRAPPERS).map(([name, value]) => record(name, { value })),
      record("List", {
        value: [
          "null",
          { type: "array", items: ["null", ...Object.keys(WRAPPERS), record("LocalDate", { value: "int" })] },
        ],
      }),
    ],
  }),
});

export function readDeletes({ content }: LogBlock, avro: Avro): ListedDelete[] {
  const cursor = new Cursor(content);
  const version = cursor.uint(4);
  const list = cursor.take(cursor.uint(4));
  if (version < FIRST_AVRO_VERSION) return readKryoDeletes(list);
  return asListOfFields(avro.decoder(SCHEMA)(list)).map(({ key, ordering }) => {
    if (typeof key !== "string") throw new InputError("a delete has no record key");
    const [wrapper, value] = unwrap(ordering);
    return {
      key,
      ordering: Array.isArray(value)
        ? value.map((each) => scalarIn(...unwrap(each)))
        : wrapper === "Int" && value === 0
          ? null
          : scalarIn(wrapper, value),
      orderingChangesType: !KEEP_THEIR_TYPE.includes(wrapper),
    };
  });
}

function unwrap(branch: unknown): [wrapper: string, value: unknown] {
  const [wrapper = "", wrapped] = asEntries(branch)[0] ?? [];
  return [wrapper, asFields(wrapped).value ?? null];
}

function scalarIn(wrapper: string, value: unknown): Scalar {
  if (value instanceof Uint8Array) return wrapper === "Decimal" ? Decimal.ofBytes(value, DECIMAL_SCALE) : String(value);
  return wrapper === "String" ? (value as string) : longValue(value);
}
