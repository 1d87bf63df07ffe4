import { Pair, parseLines } from "dot-properties";
import { lineStart } from "../plain/lines.js";
import { type ConfigEntry, isKey, spaces, unquote } from "./entry.js";

/** A list's bullet, a quotation mark or SQL's `SET`, before a key. */
const LEAD = /^[ \t]{0,40}(?:[-*>•] +`?|`|set +)(?=[a-z][\w-]{0,40}\.)/gim;
/** The rest of the code spans in a line such as ``- `key`: `value` ``. */
const CODE_SPANS = /^( {1,80}[a-z][\w.-]{1,200})`( ?[:=] ?)(`?)/gim;
const TABLE_ROW = /^\|([ `]{0,80}[a-z][\w.-]{1,200}[ `]{0,80})\|([^|\n]{0,1000})\|/gim;

/** Java properties, `spark-defaults.conf`, `SET` statements, and such lines as Markdown lists and tables. */
export function propertyEntries(original: string): (ConfigEntry & { separator: string })[] {
  const text = original
    .replace(LEAD, spaces)
    .replace(CODE_SPANS, (_, key: string, separator: string, tick: string) => `${key} ${separator}${spaces(tick)}`)
    .replace(TABLE_ROW, (_, key: string, value: string) => ` ${key}=${value} `.replaceAll("`", " "));

  return parseLines(text, true).flatMap((node) => {
    if (!(node instanceof Pair) || !isKey(node.key)) return [];
    const [offset] = node.range;
    const separator = node.separator(text)?.trim() ?? "";
    const listed = /\S/.test(original.slice(lineStart(original, offset), offset));
    const value = listed ? unquote(node.value.trim().replace(/[;`]$/, "")) : node.value.trim();
    return isSetting(node.key, separator, value) ? [{ key: node.key, value, offset, separator }] : [];
  });
}

/** A title such as `hoodie.properties:` and a sentence that begins with a key are valid properties too. */
function isSetting(key: string, separator: string, value: string): boolean {
  if (separator === "=") return true;
  if (key.endsWith(".properties")) return false;
  return separator === ":" ? value !== "" : /^\S+$/.test(value) || (key.startsWith("spark.") && value.startsWith("-"));
}
