// The few settings whose names have no dot: Spark SQL's short options, and Flink's `connector`.
import type { ConfigEntry } from "./entry.js";

/** By the short name in lower case. */
const KEY_OF_OPTION = new Map([
  ["primarykey", "hoodie.datasource.write.recordkey.field"],
  ["precombinefield", "hoodie.datasource.write.precombine.field"],
  ["orderingfields", "hoodie.table.ordering.fields"],
  ["type", "hoodie.datasource.write.table.type"],
]);
const TABLE_TYPES = new Map([
  ["cow", "COPY_ON_WRITE"],
  ["mor", "MERGE_ON_READ"],
]);

/** Any file may have a `type` or a `connector`, so those two count only with one of Hudi's values, which `value` starts with. */
export function isShortOption(key: string, value: string): boolean {
  if (key === "connector") return /^["']?hudi(?![\w-])/.test(value);
  return key === "type" ? /^["']?(?:cow|mor)(?![\w-])/i.test(value) : KEY_OF_OPTION.has(key.toLowerCase());
}

/** Gives one of Spark SQL's short options the key and the value that it stands for. Any other entry stays as it is. */
export function withFullName<Entry extends ConfigEntry>(entry: Entry): Entry {
  const key = KEY_OF_OPTION.get(entry.key.toLowerCase());
  if (!key) return entry;
  const type = entry.key === "type" ? TABLE_TYPES.get(entry.value.toLowerCase()) : undefined;
  return { ...entry, key, value: type ?? entry.value };
}
