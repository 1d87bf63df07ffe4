// Counts a tar's entries from their headers alone. The `tar` library makes a stream of each entry, which takes twenty
// times as long.
import { decode } from "../decode.js";
import type { File } from "../entry.js";

const BLOCK = 512;
/** Where a header has its size, in octal, and its type. */
const SIZE = { start: 124, end: 136 };
const TYPE = 156;
/** Headers of these types only describe the next entry, as with a long path. */
const DESCRIBES_NEXT = Buffer.from("xgLK");

/**
 * Whether a tar has more than `most` entries. At a header that it does not understand it returns `false`, and leaves
 * the error to the library.
 */
export async function hasMoreEntries(archive: File, most: number): Promise<boolean> {
  let [entries, next] = [0, 0];
  let cutHeader = Buffer.alloc(0);
  for await (const chunk of decode(archive)) {
    const bytes = cutHeader.length > 0 ? Buffer.concat([cutHeader, chunk]) : chunk;
    while (next + BLOCK <= bytes.length) {
      const size = Number.parseInt(bytes.toString("latin1", next + SIZE.start, next + SIZE.end), 8);
      if (!(size >= 0)) return false;
      if (!DESCRIBES_NEXT.includes(bytes[next + TYPE] ?? 0) && ++entries > most) return true;
      next += BLOCK * (1 + Math.ceil(size / BLOCK));
    }
    cutHeader = Buffer.from(bytes.subarray(next));
    next = Math.max(0, next - bytes.length);
  }
  return false;
}
