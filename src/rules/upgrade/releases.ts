// The releases that an upgrade goes between, and the table version that comes of it.
import { booleanOf, numberOf } from "../../catalog/config.js";
import { keyCatalog, releaseFor } from "../../catalog/config-keys.js";
import {
  compareVersions,
  givenVersion,
  isAtLeast,
  releaseLine,
  releasesForTableVersion,
} from "../../catalog/version.js";
import { InputError } from "../../core/errors.js";
import type { Setting } from "../../core/setting.js";
import { isWrittenByHudi1, isWrittenByHudi11 } from "../../readers/hudi/rows/merge-rules.js";
import type { TableProperties } from "../../readers/hudi/table.js";

export const AUTO_UPGRADE = "hoodie.write.auto.upgrade";
export const WRITE_VERSION = "hoodie.write.table.version";

const OLDEST_TARGET = "0.14.0";
/** Version 7 belongs to no release. */
const TABLE_VERSIONS = [9, 8, 6, 5, 4, 3, 2, 1, 0];

export const isFrom = (release: string, first: string): boolean => isAtLeast(release, first) === true;

/** The release that a user means. A line alone, such as `1.0`, stands for its newest release. */
export function targetRelease(text: string): string {
  const given = givenVersion(String(text)) as string;
  const { releases } = keyCatalog();
  if (releaseFor(given) === null || !isFrom(releaseLine(given) as string, OLDEST_TARGET)) {
    throw new InputError(
      `An upgrade to Hudi ${given} cannot be checked. Give a release from ${OLDEST_TARGET} to ${releases.at(-1)}.`,
    );
  }
  const isLine = /^\d+\.\d+(?:\.x)?$/i.test(given);
  return (isLine && releases.findLast((release) => releaseLine(release) === releaseLine(given))) || given;
}

/** The table version that a release writes unless it is told otherwise. */
export function defaultTableVersion(release: string): number {
  const line = releaseLine(release) as string;
  return TABLE_VERSIONS.find((version) => isFrom(line, releasesForTableVersion(version)?.first as string)) as number;
}

/** The releases that can have created a table with these properties, oldest first. */
export function possibleWriters(properties: TableProperties, version: number): string[] {
  const { releases } = keyCatalog();
  const written = isWrittenByHudi11(properties) ? 9 : isWrittenByHudi1(properties) ? 8 : version;
  const fitting = releases.filter((release) => defaultTableVersion(release) === written);
  return fitting.length > 0 ? fitting : releases.slice(0, 1);
}

/** The table's version after the first write of the target release, if that write succeeds. */
export function tableVersionAfter(version: number, target: string, settings: readonly Setting[]): number {
  const usual = defaultTableVersion(target);
  if (usual < 8) return Math.max(version, usual);
  if (booleanOf(settings, AUTO_UPGRADE) === false) return version;
  return Math.max(version, Math.min(numberOf(settings, WRITE_VERSION) ?? usual, usual));
}

/** Such as `0.14.0 to 0.15.0`. */
export function releaseSpan(releases: readonly string[]): string {
  const sorted = releases.toSorted(compareVersions);
  return sorted.length > 1 ? `${sorted[0]} to ${sorted.at(-1)}` : (sorted[0] as string);
}
