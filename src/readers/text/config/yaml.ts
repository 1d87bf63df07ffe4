import { isMap, isScalar, isSeq, parseAllDocuments } from "yaml";
import { type ConfigEntry, isKey } from "./entry.js";
import { isShortOption, withFullName } from "./short-names.js";

/** Kubernetes' operator for Spark has fields of its own for these settings. */
const OPERATOR_SIZE = /^spec\.(?:template\.)?((?:executor|driver)\.(?:cores|memory|memoryOverhead|instances))$/;

/** Flat or nested YAML, at any depth of a larger file such as a Kubernetes manifest. Empty when it is not YAML. */
export function yamlEntries(text: string): ConfigEntry[] {
  const start = Math.max(0, text.search(/^[ \t]{0,80}["']?[\w.-]+["']?:(?:\s|$)|^\{/m));
  // The failsafe schema leaves every value as typed: `010` and `1e3` are not numbers to Hudi.
  const documents = parseAllDocuments(text.slice(start).replaceAll("\t", " "), {
    schema: "failsafe",
    uniqueKeys: false,
    prettyErrors: false,
  });
  if (documents.some(({ errors }) => errors.length > 0)) return [];
  return documents
    .flatMap(({ contents }) => flattenNode(contents, []))
    .map((entry) => ({ ...entry, offset: entry.offset + start }));
}

function flattenNode(node: unknown, path: string[]): ConfigEntry[] {
  if (isSeq(node)) return node.items.flatMap((item) => flattenNode(item, path));
  if (!isMap(node)) return [];
  return node.items.flatMap(({ key: name, value }) => {
    if (!isScalar(name)) return [];
    const below = [...path, String(name.value)];
    const key = keyFromPath(below);
    const items = isSeq(value) ? value.items : [value];
    if (!items.every(isScalar)) return flattenNode(value, below);
    // A tag of the user's own, such as CloudFormation's `!Ref`, stands for a value that is kept elsewhere.
    const unresolved = items.some(({ tag }) => tag?.startsWith("!"));
    const entry = { key, value: items.map((item) => item.value).join(), offset: name.range?.[0] ?? 0, unresolved };
    return isKey(key) || isShortOption(key, entry.value) ? [withFullName(entry)] : [];
  });
}

/**
 * Makes a key from a path in the YAML: the part from its last `hoodie` on, or else its last name. The levels above that
 * are the user's own structure.
 */
function keyFromPath(path: string[]): string {
  const size = OPERATOR_SIZE.exec(path.join("."))?.[1];
  if (size) return `spark.${size}`;
  return path.slice(path.findLastIndex((name) => /^(?:spark\.)?hoodie(?:\.|$)/.test(name))).join(".");
}
