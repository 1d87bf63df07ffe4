// Reads the user's settings. A key that they do not show is `null`, never its default: ask `defaultIn` for that.
import type { Pointer } from "../core/finding.js";
import type { Setting } from "../core/setting.js";
import { spellingsOf } from "./config-keys.js";
import { flinkCounterpart, flinkSpellings, isFlinkSetting } from "./flink-options.js";

export { defaultIn, isKnownKey, keyIn, spellingIn, spellingsOf } from "./config-keys.js";

/** What an event log has for the value of any key with `url` or `secret` in it, `urlencode` among them. */
const REDACTED_BY_SPARK = "*********(redacted)";

/** The first releases that read `spark.hoodie.*`: in SQL and queries (apache/hudi#18297), and in DataFrame writes (#18650). */
export const PREFIX_STRIPPED_FROM = { sql: "1.2.0", dataFrame: "1.3.0" };

/**
 * Whether a value is the real one. It is not if it is a template's placeholder, an unresolved variable, or was redacted
 * by Spark.
 */
export const isLiteral = (value: string): boolean => !/[$<{]|%\(|%[sd]|^%\w+%$|^@[\w.]+@$|^\*{3}/.test(value);

/** The key without the `spark.` prefix that `--conf` needs. */
export function bareKey(key: string): string {
  return key.startsWith("spark.hoodie.") ? key.slice("spark.".length) : key;
}

/** Every name under which a job can give a setting, the one that counts most first. Flink's own option is among them. */
export function allNamesForKey(key: string): string[] {
  if (!key.startsWith("hoodie.")) return key.startsWith("spark.") ? [key] : flinkSpellings(key);
  const counterpart = flinkCounterpart(key);
  if (!counterpart) return spellingsOf(key);
  const options = flinkSpellings(counterpart.option);
  return counterpart.ignoresKey ? [...options, ...spellingsOf(key)] : [...spellingsOf(key), ...options];
}

/** Whether a setting has a key that Flink ignores, and comes from a file of Flink's options. */
function isIgnoredByFlink({ key, origin }: Setting, settings: readonly Setting[]): boolean {
  if (!flinkCounterpart(key)?.ignoresKey) return false;
  const withoutLine = (place: string): string => place.replace(/ line \d+$/, "");
  return settings.some((other) => isFlinkSetting(other) && withoutLine(other.origin) === withoutLine(origin));
}

/**
 * Finds a setting under any of its names. The spelling asked for beats an alias, and among equals the last wins,
 * as in a properties file. A key with the `spark.` prefix does not count, since most writes never see it.
 */
export function findSetting(settings: readonly Setting[], key: string): Setting | null {
  if (settings.length === 0) return null;
  for (const name of allNamesForKey(key)) {
    const setting = settings.findLast((candidate) => candidate.key === name && !isIgnoredByFlink(candidate, settings));
    if (setting) return setting.value === REDACTED_BY_SPARK ? null : setting;
  }
  return null;
}

export function stringOf(settings: readonly Setting[], key: string): string | null {
  return findSetting(settings, key)?.value.trim() ?? null;
}

/** `null` also for a value that is neither `true` nor `false`. */
export function booleanOf(settings: readonly Setting[], key: string): boolean | null {
  const value = stringOf(settings, key)?.toLowerCase();
  return value === "true" || value === "false" ? value === "true" : null;
}

/** `null` also for a value that is no plain number, such as `300MB`. */
export function numberOf(settings: readonly Setting[], key: string): number | null {
  const value = stringOf(settings, key) ?? "";
  return /^[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?$/i.test(value) ? Number(value) : null;
}

function literalOf(settings: readonly Setting[], key: string): string | null {
  const value = stringOf(settings, key);
  return value !== null && isLiteral(value) ? value : null;
}

/** A comma-separated value. Empty when the key is set to nothing, and `null` also for a template's slot. */
export function listOf(settings: readonly Setting[], key: string): string[] | null {
  const items = literalOf(settings, key)?.split(",");
  return items?.map((item) => item.trim()).filter((item) => item !== "") ?? null;
}

/** The name of an enum constant, in upper case. `null` also for a template's slot. */
export function enumOf(settings: readonly Setting[], key: string): string | null {
  return literalOf(settings, key)?.toUpperCase() ?? null;
}

export function pointerTo({ key, value, origin }: Setting): Pointer {
  return { kind: "setting", key, value, origin };
}

/** Points at each of these keys that the settings have. */
export function pointersToKeys(settings: readonly Setting[], keys: readonly string[]): Pointer[] {
  return keys.flatMap((key) => findSetting(settings, key) ?? []).map(pointerTo);
}
