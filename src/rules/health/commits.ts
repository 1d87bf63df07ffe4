import { MIB } from "../../core/units.js";
import type { Instant } from "../../readers/hudi/table.js";

/** More than Hudi keeps active by default, and two rounds of requests on S3. */
const MOST_COMMITS = 50;
/** About a second of decoding. */
const MOST_BYTES = 32 * MIB;

/** The newest of the instants, as many as are quick to read and at least one. Oldest first. */
export function affordable(instants: Instant[]): Instant[] {
  let [taken, bytes] = [0, 0];
  for (const { files } of instants.slice(-MOST_COMMITS).reverse()) {
    bytes += files.completed?.size ?? 0;
    if (taken > 0 && bytes > MOST_BYTES) break;
    taken++;
  }
  return instants.slice(instants.length - taken);
}
