import { Pair, parseLines } from "dot-properties";
import { lineStart } from "../plain/lines.js";
import { type ConfigEntry, isKey, toSpaces, unquote } from "./entry.js";
import { isShortOption, withFullName } from "./short-names.js";

/** A list's bullet, a quotation mark or SQL's `SET`, before a key. */
const LEAD = /^[ \t]{0,40}(?:[-*>•] +`?|`|set +)(?=[a-z][\w-]{0,40}\.)/gim;
/** The rest of the code spans in a line such as ``- `key`: `value` ``. */
const CODE_SPANS = /^( {1,80}[a-z][\w.-]{1,200})`( ?[:=] ?)(`?)/gim;
const TABLE_ROW = /^\|([ `]{0,80}[a-z][\w.-]{1,200}[ `]{0,80})\|([^|\n]{0,1000})\|/gim;

/** The line that opens a block in HOCON or Terraform. */
const BLOCK = /^[ \t]{0,40}[\w."-]{1,200}[ \t]{0,8}[:=]?[ \t]{0,8}\{[ \t]{0,40}$/m;
/** Files that Java's `Properties` reads, where a quote or a `#` after the key is part of the value. */
const PROPERTIES_FILE = /(?:\.prop(?:ertie)?s|-defaults\.conf)$/i;
const FILE_WITH_QUOTES = /\.(?:conf|hocon|toml|tf|tfvars|sh)$/i;
const QUOTED_VALUE = /^("[^"]*"|'[^']*')\s*(?:[,;]\s*)?(?:(?:#|\/\/|--).*)?$/;

/** Java properties, `spark-defaults.conf`, HOCON, `SET` statements, and such lines as Markdown lists and tables. */
export function propertyEntries(original: string, source = ""): (ConfigEntry & { separator: string })[] {
  const text = original
    .replace(LEAD, toSpaces)
    .replace(CODE_SPANS, (_, key: string, separator: string, tick: string) => `${key} ${separator}${toSpaces(tick)}`)
    .replace(TABLE_ROW, (_, key: string, value: string) => ` ${key}=${value} `.replaceAll("`", " "));
  const hasSyntax = !PROPERTIES_FILE.test(source) && (FILE_WITH_QUOTES.test(source) || BLOCK.test(text));

  return parseLines(text, true).flatMap((node) => {
    if (!(node instanceof Pair) || !(isKey(node.key) || isShortOption(node.key, node.value))) return [];
    const [offset] = node.range;
    const separator = node.separator(text)?.trim() ?? "";
    const lead = original.slice(lineStart(original, offset), offset).trim();
    const value = valueAsMeant(node.value.trim(), lead, hasSyntax);
    if (isKey(node.key))
      return isSetting(node.key, separator, value) ? [{ key: node.key, value, offset, separator }] : [];
    // A short option in SQL or code ends in a comma or a bracket, and is read there.
    const standsAlone = separator !== "" && /^\w[\w, .-]*(?<!,)$/.test(value);
    return standsAlone ? [withFullName({ key: node.key, value, offset, separator })] : [];
  });
}

/** Removes the quotes, terminator and comment that belong to the surrounding language and not to the value. */
function valueAsMeant(written: string, lead: string, hasSyntax: boolean): string {
  if (lead === "" && !hasSyntax) return written;
  const [, quoted] = QUOTED_VALUE.exec(written) ?? [];
  if (quoted) return unquote(quoted);
  if (/^set$/i.test(lead)) return written.replace(/;.*|\s(?:--|\/\*).*/, "").trim();
  return lead === "" ? written.replace(/\s(?:#|\/\/).*|,$/, "").trim() : unquote(written.replace(/[;`]$/, ""));
}

/**
 * Whether a parsed property is really a setting. A title such as `hoodie.properties:`, or a sentence that begins with a
 * key, parses as a property too.
 */
function isSetting(key: string, separator: string, value: string): boolean {
  if (separator === "=") return true;
  if (key.endsWith(".properties")) return false;
  return separator === ":" ? value !== "" : /^\S+$/.test(value) || (key.startsWith("spark.") && value.startsWith("-"));
}
