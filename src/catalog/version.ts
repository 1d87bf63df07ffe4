// Parses and compares Hudi versions. Other code passes a version around as the text that the evidence gave, such as
// `0.14.0-amzn-1`.
import { InputError } from "../core/errors.js";
import { truncate } from "../core/format.js";

export interface Version {
  major: number;
  minor: number;
  patch: number;
  /** What follows the numbers, without its dash: `amzn-1`, `SNAPSHOT`, `beta2`. Empty for a plain release. */
  suffix: string;
}

const VERSION = /^v?(\d{1,2})\.(\d{1,3})(?:\.(\d{1,4}|x))?(?:[-+._]([\w.+-]{1,60}))?$/i;
const PRE_RELEASE = /^(?:snapshot|(?:alpha|beta|rc)[-.]?\d*)$/i;

/** Reads `1.2.0`, `0.15`, `0.14.0-amzn-1` and `1.0.0-beta2`. */
export function parseVersion(text: string): Version | null {
  const [, major, minor, patch, suffix = ""] = VERSION.exec(text.trim()) ?? [];
  return major === undefined ? null : { major: +major, minor: Number(minor), patch: Number(patch) || 0, suffix };
}

/** Orders by number; a beta or snapshot comes before its release, and text that is no version before everything. */
export function compareVersions(a: string, b: string): number {
  return Math.sign(versionRank(a) - versionRank(b));
}

function versionRank(text: string): number {
  const version = parseVersion(text);
  if (!version) return -1;
  return (version.major * 1e3 + version.minor) * 1e4 + version.patch - (PRE_RELEASE.test(version.suffix) ? 0.5 : 0);
}

/** `null` when the version is unknown. */
export function isAtLeast(version: string | null, release: string): boolean | null {
  return version === null || !parseVersion(version) ? null : compareVersions(version, release) >= 0;
}

/** `0.14` for `0.14.1-amzn-0`. */
export function releaseLine(text: string): string | null {
  const version = parseVersion(text);
  return version && `${version.major}.${version.minor}`;
}

/** Whether someone other than Apache built it. Such a build may hold fixes and keys from later releases. */
export function isVendorBuild(text: string): boolean {
  const suffix = parseVersion(text)?.suffix ?? "";
  return suffix !== "" && suffix !== "incubating" && !PRE_RELEASE.test(suffix);
}

export interface HudiBundleJar {
  hudi: string;
  /** `3.5`, where the name gives it. */
  spark: string | null;
  /** `2.12`, where the name gives it. */
  scala: string | null;
}

const BUNDLE =
  /hudi-(?:spark(\d\.\d)?[\d.]{0,4}|utilities(?:-slim)?|flink[\d.]{0,5})-bundle(?:_(2\.1\d))?[-_:](\d{1,2}\.\d{1,3}\.\d{1,4}(?:-[a-z][\w.-]{0,40}?)?)(?=\.jar|$|[^\w.-])/i;

/** The versions in the first name of a Hudi bundle in the text: a jar's, or a Maven coordinate. */
export function bundleIn(text: string): HudiBundleJar | null {
  const [, spark = null, scala = null, hudi] = BUNDLE.exec(text) ?? [];
  return hudi === undefined ? null : { hudi, spark, scala };
}

export interface ReleaseRange {
  /** The first release that writes this table version, and so the oldest that can have written the table. */
  first: string;
  /** The last release line that writes it by default. From 1.0 a later release can be told to write it too. */
  last: string;
}

/** Version 7 was reserved for a release that was never made. */
const TABLE_VERSIONS: Record<number, ReleaseRange> = {
  0: { first: "0.5.0", last: "0.5" },
  1: { first: "0.6.0", last: "0.8" },
  2: { first: "0.9.0", last: "0.9" },
  3: { first: "0.10.0", last: "0.10" },
  4: { first: "0.11.0", last: "0.11" },
  5: { first: "0.12.0", last: "0.13" },
  6: { first: "0.14.0", last: "0.15" },
  8: { first: "1.0.0", last: "1.0" },
  9: { first: "1.1.0", last: "1.2" },
  10: { first: "1.3.0", last: "1.3" },
};

export function releasesForTableVersion(tableVersion: number): ReleaseRange | null {
  return TABLE_VERSIONS[tableVersion] ?? null;
}

/** The version that a user gave, if any, without a leading `v`. */
export function givenVersion(text: string | undefined, product = "Hudi"): string | null {
  if (text === undefined) return null;
  if (parseVersion(text)) return text.trim().replace(/^v/i, "");
  throw new InputError(
    `"${truncate(text, 40)}" is not a ${product} version. Write it like ${product === "Hudi" ? "0.15.0" : "3.5.1"}.`,
  );
}
