// Hudi's config keys by release. `scripts/code-index/` reads them from the release jars.
import { lazy, readData } from "../core/data.js";
import { compareVersions, isAtLeast, parseVersion, releaseLine } from "./version.js";

/** `int` and `long` are what Java's parsers of those names accept. */
export type KeyType = "boolean" | "int" | "long" | "number" | "string";

/** How a key is declared in one or more releases. */
export interface KeyForm {
  releases: string[];
  type: KeyType;
  /** Absent when there is none. */
  default?: string;
  /** Set when Hudi may work the value out from other settings, so that the default need not apply. */
  inferred?: true;
  /** Other spellings that Hudi reads when this one is absent. */
  aliases?: string[];
  values?: string[];
  deprecated?: true;
  /** The simple name of the class that declares it. */
  declaredIn: string;
  /** Those of `releases` for which no jar had the declaring class. They are taken to be like the releases around them. */
  assumed?: string[];
  /** Declared in a module that the Spark bundle lacks, so all of `releases` are assumed. */
  outsideBundle?: true;
}

export interface KeyCatalog {
  /** Oldest first. */
  releases: string[];
  keys: Record<string, KeyForm[]>;
  /** Names that a bundle's code holds without declaring them as keys. */
  undeclared: string[];
  /** The key prefixes for which the catalog does not know every key. */
  open: string[];
}

const STREAMER_RENAMED = "0.14.0";

const OLDEST_IN_WIDE_USE = "0.14.0";

export const keyCatalog = lazy(() => readData<KeyCatalog>("config-keys"));

/** The releases that are still in wide use. A job whose release is unknown is assumed to run one of them. */
export const releasesInUse = (): string[] => keyCatalog().releases.filter((one) => isAtLeast(one, OLDEST_IN_WIDE_USE));

/**
 * For each key that has several spellings, all of them, starting with the key itself. Most runs need only this small
 * part of the catalog.
 */
const spellings = lazy(() => readData<Record<string, string[]>>("config-spellings"));

const keysByAlias = lazy(() => keysByAliasIn(keyCatalog()));

export function keysByAliasIn(catalog: KeyCatalog): Map<string, Set<string>> {
  const keys = new Map<string, Set<string>>();
  for (const [key, forms] of Object.entries(catalog.keys)) {
    for (const alias of forms.flatMap((form) => form.aliases ?? [])) {
      keys.set(alias, (keys.get(alias) ?? new Set<string>()).add(key));
    }
  }
  return keys;
}

export function keyForms(key: string): KeyForm[] {
  const { keys } = keyCatalog();
  return Object.hasOwn(keys, key) ? (keys[key] ?? []) : [];
}

/** Every spelling of a setting in any release, the given one first. */
export function spellingsOf(key: string): string[] {
  return Object.hasOwn(spellings(), key) ? [...(spellings()[key] ?? [])] : [key];
}

/** The catalogued release that stands for a version: the closest in its line, or `null` if the line has none. */
export function releaseFor(version: string | null): string | null {
  if (version === null) return null;
  const line = keyCatalog().releases.filter((release) => releaseLine(release) === releaseLine(version));
  return line.find((release) => compareVersions(release, version) >= 0) ?? line.at(-1) ?? null;
}

export type KeyInRelease = KeyForm & { key: string };

/**
 * The key that a release reads under exactly this name. That is the key of that name, or else the key that has the name
 * as an alias.
 */
export function declarationOf(name: string, release: string): KeyInRelease | null {
  for (const key of [name, ...(keysByAlias().get(name) ?? [])]) {
    const form = keyForms(key).find(({ releases }) => releases.includes(release));
    if (form && (key === name || form.aliases?.includes(name))) return { key, ...form };
  }
  return null;
}

/** The setting as a release declares it, under whichever spelling. */
export function keyIn(key: string, version: string | null): KeyInRelease | null {
  const release = releaseFor(version);
  if (release === null) return null;
  for (const spelling of spellingsOf(key)) {
    const declared = declarationOf(spelling, release);
    if (declared) return declared;
  }
  return null;
}

/** How a release spells a key. The key as given when the release is unknown or lacks it. */
export function spellingIn(key: string, version: string | null): string {
  if (version === null || spellingsOf(key).length === 1 || !parseVersion(version)) return key;
  const { releases } = keyCatalog();
  const nearest = releaseFor(version) ?? releases.findLast((release) => isAtLeast(version, release)) ?? releases[0];
  const declared = keyIn(key, nearest ?? null);
  const oldName = declared?.aliases?.find((alias) => alias.startsWith("hoodie.deltastreamer."));
  return (isAtLeast(version, STREAMER_RENAMED) ? undefined : oldName) ?? declared?.key ?? key;
}

/** A key's default in a release. For an unknown release, the default that all releases still in wide use agree on. */
export function defaultIn(key: string, version: string | null): string | null {
  if (releaseFor(version) !== null) return keyIn(key, version)?.default ?? null;
  const forms = releasesInUse().flatMap((release) => keyIn(key, release) ?? []);
  const defaults = new Set(forms.map((form) => form.default));
  return defaults.size === 1 ? (forms[0]?.default ?? null) : null;
}

/** Whether the keys of a release were all read from its own jars. */
export function isFullyCatalogued(version: string): boolean {
  const { releases, keys } = keyCatalog();
  return (
    releases.includes(version) &&
    !Object.values(keys).some((forms) => forms.some(({ assumed }) => assumed?.includes(version)))
  );
}

/** Whether any catalogued release reads this name. */
export function isKnownKey(name: string): boolean {
  return keyForms(name).length > 0 || keysByAlias().has(name) || keyCatalog().undeclared.includes(name);
}

/** Every key and alias. */
export function keyNames(): string[] {
  return [...new Set([...Object.keys(keyCatalog().keys), ...keysByAlias().keys()])];
}

/** The catalogued releases that read exactly this name. */
export function releasesReading(name: string): string[] {
  return keyCatalog().releases.filter((release) => declarationOf(name, release));
}

const meanings = lazy(() => new Map(Object.entries(readData<Record<string, string>>("config-meanings"))));

/** What a key does, for the keys that matter most in a diagnosis. */
export function keyMeaning(key: string): string | null {
  return spellingsOf(key).flatMap((spelling) => meanings().get(spelling) ?? [])[0] ?? null;
}

/** Whether a version lacks a known key, judging by the catalogued releases just before and after that version. */
export function isAbsentIn(name: string, version: string): boolean {
  const { releases, undeclared } = keyCatalog();
  const reading = releasesReading(name);
  const before = releases.findLast((release) => compareVersions(release, version) <= 0);
  const after = releases.find((release) => compareVersions(release, version) >= 0);
  const around = [before, after].filter((release) => release !== undefined);
  return reading.length > 0 && !undeclared.includes(name) && !around.some((release) => reading.includes(release));
}
