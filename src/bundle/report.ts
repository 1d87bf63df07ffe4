import type { Report } from "../core/report.js";
import type { Bytes } from "../core/units.js";

/** What a bundle holds and what was left out of it. Its manifest says the same. */
export interface BundleReport extends Report<"bundle"> {
  /** The version of the bundle's format. */
  version: number;
  /** The size of the archive. */
  bytes: Bytes;
  files: BundledFile[];
  /** The kinds of value that were replaced by tokens, and how many distinct values that was. */
  replaced: { kinds: string[]; values: number };
  /** The diagnosis of the bundle itself. A warning says so when the original evidence gave a different one. */
  attribution: { id: string | null; title: string | null };
}

export interface BundledFile {
  name: string;
  bytes: Bytes;
  kept: string;
  removed: string[];
}
