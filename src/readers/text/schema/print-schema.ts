import type { Column, DataType } from "../model.js";
import { checkedNextDepth, simpleType, UNSIZED_DECIMAL } from "./types.js";

/** ` |    |-- name: type (nullable = true)`, where each bar is one level; or the `root` above them. */
const ROW =
  /^[ \t#>]{0,80}(?:((?:\|[ \t]{0,8}){1,200})-- (.{1,1000}?): ([\w(), ]{1,80}?)(?: \(\w+ = (true|false)\))?|root)[ \t]{0,80}$/gm;

interface Node {
  name: string;
  type: string;
  nullable: boolean;
  children: Node[];
}

/** The columns of each tree that `printSchema()` printed. */
export function printedColumns(text: string): { columns: Column[]; offset: number }[] {
  const roots = [{ nodes: [] as Node[], offset: 0 }];
  let path: Node[] = [];
  for (const { 1: bars, 2: name = "", 3: type = "", 4: nullable, index: offset } of text.matchAll(ROW)) {
    if (bars === undefined) {
      roots.push({ nodes: [], offset });
      path = [];
      continue;
    }
    const node = { name, type, nullable: nullable !== "false", children: [] };
    path = path.slice(0, bars.split("|").length - 2);
    (path.at(-1)?.children ?? roots.at(-1)?.nodes)?.push(node);
    path.push(node);
  }
  return roots
    .filter(({ nodes }) => nodes.length > 0)
    .map(({ nodes, offset }) => ({ columns: toColumns(nodes, 0), offset }));
}

function toColumns(nodes: Node[], depth: number): Column[] {
  return nodes.map((node) => ({
    name: node.name,
    type: toDataType(node, depth),
    nullable: node.nullable,
    hasDefault: null,
  }));
}

function toDataType({ type, children }: Node, above: number): DataType {
  const depth = checkedNextDepth(above);
  const [first, second] = children;
  if (type === "struct") return { kind: "struct", columns: toColumns(children, depth) };
  if (type === "array" && first)
    return { kind: "array", element: toDataType(first, depth), elementNullable: first.nullable };
  if (type === "map" && first && second) {
    return {
      kind: "map",
      key: toDataType(first, depth),
      value: toDataType(second, depth),
      valueNullable: second.nullable,
    };
  }
  // Glue prints every decimal as the bare word. In SQL that would mean decimal(10,0).
  return type === "decimal" ? { kind: "other", name: UNSIZED_DECIMAL } : simpleType(type);
}
