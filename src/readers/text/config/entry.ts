import { asString, parseJson } from "../../../core/json.js";

/** A key and its value, at an offset of the text. */
export interface ConfigEntry {
  key: string;
  value: string;
  offset: number;
  /** The text does not show the value: it is code, or was masked. */
  unresolved?: boolean;
}

/** The settings that were found in one syntax, such as properties or option calls. `form` names that syntax. */
export interface FoundSettings {
  form: string;
  entries: ConfigEntry[];
}

export const QUOTED_KEY = String.raw`"[\w.$\{}*-]{1,200}"|'[\w.$\{}*-]{1,200}'`;

/** Whether a text looks like a setting's key: it has dots, and is not the name of a class or a file. */
export function isKey(text: string): boolean {
  return /^[A-Za-z][\w-]*\.[\w.${}*-]+$/.test(text) && !/(?:Exception|Error|\.java|\.scala|\.py|\.jar)$/.test(text);
}

/**
 * Whether a key is Hudi's or a Flink option. The `hoodie` prefix may be misspelled, since `config check` looks for
 * misspelled keys.
 */
export function isHudiKey(key: string): boolean {
  return /^(?:spark\.)?(?:h[oud]{2,4}[ie]{1,2}|write|read|compaction|clustering|hive_sync|index)\./i.test(key);
}

export function unquote(text: string): string {
  const [, quote, inner] = /^(["'])(.*)\1$/s.exec(text) ?? [];
  if (inner === undefined) return text;
  return quote === "'" ? inner.replace(/''|\\'/g, "'") : (asString(parseJson(text)) ?? inner);
}

/** A replacer for `replace` that turns text into spaces, so that every offset stays the same. */
export const toSpaces = (text: string): string => text.replace(/.+/g, (line) => " ".repeat(line.length));
