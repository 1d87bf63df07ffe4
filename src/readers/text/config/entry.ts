import { asString, parseJson } from "../../../core/json.js";

/** A key and its value, at an offset of the text. */
export interface ConfigEntry {
  key: string;
  value: string;
  offset: number;
  /** The text does not show the value: it is code, or was masked. */
  unresolved?: boolean;
}

/** The entries that one form gave. */
export interface Found {
  form: string;
  entries: ConfigEntry[];
}

export const QUOTED_KEY = String.raw`"[\w.$\{}*-]{1,200}"|'[\w.$\{}*-]{1,200}'`;

/** Dotted, and not the name of a class or a file. */
export function isKey(text: string): boolean {
  return /^[A-Za-z][\w-]*\.[\w.${}*-]+$/.test(text) && !/(?:Exception|Error|\.java|\.scala|\.py|\.jar)$/.test(text);
}

/** Hudi's prefix with room for a slip, since a misspelled key is what `config check` looks for; or a Flink option. */
export function isHudiKey(key: string): boolean {
  return /^(?:spark\.)?(?:h[oud]{2,4}[ie]{1,2}|write|read|compaction|clustering|hive_sync|index)\./i.test(key);
}

export function unquote(text: string): string {
  const [, quote, inner] = /^(["'])(.*)\1$/s.exec(text) ?? [];
  if (inner === undefined) return text;
  return quote === "'" ? inner.replace(/''|\\'/g, "'") : (asString(parseJson(text)) ?? inner);
}

/** For `replace`: takes text out and leaves every offset as it was. */
export const spaces = (text: string): string => text.replace(/.+/g, (line) => " ".repeat(line.length));
