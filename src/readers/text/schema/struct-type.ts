// What `df.schema` prints in Python and Scala: `StructType([StructField('id', LongType(), True), ...])`.
import type { Column, DataType } from "../model.js";
import { checkedNextDepth, simpleType } from "./types.js";

/**
 * A `StructType` counts only at the start of a line. One that a program assigns to a variable is as likely to describe
 * its source as its batch.
 */
const START = /^(?:[ \t]{0,80}|res\d+: [\w.]{1,80} = )(?=StructType\()/gm;
const TOKEN = /[\s,]*(?:'([^'\n]*)'|"([^"\n]*)"|([^\s,()[\]]+)|([([])|([)\]]))/y;

interface Call {
  name: string;
  args: Call[];
}

export function structTypeColumns(text: string): Column[][] {
  const schemas: Column[][] = [];
  TOKEN.lastIndex = 0;
  for (const start of text.matchAll(START)) {
    if (start.index < TOKEN.lastIndex) continue;
    TOKEN.lastIndex = start.index + start[0].length;
    const call = callAt(text);
    if (!call) break;
    schemas.push(toColumns(call));
  }
  return schemas;
}

/** Reads one call with all that is nested in it, and leaves out the brackets of lists. `null` when it is cut off. */
function callAt(text: string): Call | null {
  const root: Call = { name: "", args: [] };
  const open = [root];
  for (let token = TOKEN.exec(text); token; token = TOKEN.exec(text)) {
    const [, single, double, word, opening, closing] = token;
    const current = open.at(-1) ?? root;
    if (opening) open[checkedNextDepth(open.length) - 1] = (opening === "(" && current.args.at(-1)) || current;
    else if (!closing) current.args.push({ name: single ?? double ?? word ?? "", args: [] });
    else if (open.pop() && open.length === 1) return root.args[0] ?? null;
  }
  return null;
}

const allowsNull = (flag: Call | undefined): boolean => !/false$/i.test(flag?.name ?? "");

/** Before Spark 3.3, Python wraps the fields in `List(...)`. */
function toColumns({ args }: Call): Column[] {
  const fields = args[0]?.name === "List" ? args[0].args : args;
  return fields.map(({ args: [name, type, nullable] }) => ({
    name: name?.name ?? "",
    type: toDataType(type),
    nullable: allowsNull(nullable),
    hasDefault: null,
  }));
}

function toDataType(call: Call = { name: "unknown", args: [] }): DataType {
  const { name, args } = call;
  if (name === "StructType") return { kind: "struct", columns: toColumns(call) };
  if (name === "ArrayType")
    return { kind: "array", element: toDataType(args[0]), elementNullable: allowsNull(args[1]) };
  if (name === "MapType") {
    return { kind: "map", key: toDataType(args[0]), value: toDataType(args[1]), valueNullable: allowsNull(args[2]) };
  }
  const sizes = args.length > 0 ? `(${args.map((size) => size.name).join()})` : "";
  return simpleType(name.replace(/Type$/, "").replace("NTZ", "_ntz") + sizes);
}
