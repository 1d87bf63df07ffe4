import { unique } from "../../../core/collections.js";
import type { Spelling } from "../../../derive/keys/spelling.js";

const unquoted = (text: string): string => text.trim().replace(/^(["'`])(.*)\1$/s, "$2");

/**
 * The values of `_hoodie_record_key` that a typed key can mean, the likeliest first. It may be as Hudi stores it (`id:42,kind:a`),
 * or name its fields in any order and letter case (`kind=a, ID=42`), or give the values alone in the table's order (`42,a`).
 */
export function possibleKeys(typed: string, keyFields: string[], spelling: Spelling): string[] {
  const text = unquoted(typed);
  const values = valuesIn(text, keyFields)?.map((value) => (spelling.zoneOffset === null ? value : asJavaTime(value)));
  const named = values?.map((value, index) => `${keyFields[index]}:${value}`).join(",");
  const spelled = [typed, text, ...(values?.length === 1 ? values : []), ...(named ? [named] : [])];
  return unique([...spelled, ...spelled.map((key) => spelling.plainKey(key))]).filter(Boolean);
}

function valuesIn(text: string, keyFields: string[]): string[] | null {
  const parts = keyFields.length === 1 ? [text] : text.split(/,|\s+and\s+/i);
  if (parts.length !== keyFields.length) return null;
  const pairs = parts.map((part) => /^\s*([\w.]+)\s*[:=](.*)$/s.exec(part));
  const byName = keyFields.map((field) => pairs.find((pair) => pair?.[1]?.toLowerCase() === field.toLowerCase())?.[2]);
  return (byName.every((value) => value !== undefined) ? byName : parts).map(unquoted);
}

/** Java prints at least one digit of a second's fraction. */
const asJavaTime = (value: string): string => value.replace(/^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d:\d\d)$/, "$1 $2.0");
