// From table version 8, a log block can name the row of the base file that each of its records replaces.
// The header holds them as a 64-bit Roaring bitmap in the portable format: https://github.com/RoaringBitmap/RoaringFormatSpec
import { InputError } from "../../../core/errors.js";
import { Cursor } from "../../../io/cursor.js";

const COOKIE_WITH_RUNS = 12347;
const LARGEST_ARRAY = 4096;
const BITMAP_BYTES = 8192;
const FEWEST_CONTAINERS_WITH_OFFSETS = 4;

/** Decodes a block's row positions. They come in rising order, which is also the order of the block's records. */
export function decodePositions(base64: string, records: number): number[] {
  const cursor = new Cursor(Buffer.from(base64, "base64"));
  const short = (): number => cursor.take(2).readUInt16LE();
  const word = (): number => cursor.take(4).readUInt32LE();
  const positions: number[] = [];
  const add = (position: number): void => {
    if (positions.push(position) > records) throw new InputError("a block has more row positions than records");
  };
  for (let bitmaps = Number(cursor.take(8).readBigUInt64LE()); bitmaps > 0; bitmaps--) {
    const upperHalf = word() * 2 ** 32;
    const cookie = word();
    const hasRuns = (cookie & 0xffff) === COOKIE_WITH_RUNS;
    const containers = hasRuns ? (cookie >>> 16) + 1 : word();
    const runFlags = cursor.take(hasRuns ? Math.ceil(containers / 8) : 0);
    const descriptions = cursor.take(4 * containers);
    if (!hasRuns || containers >= FEWEST_CONTAINERS_WITH_OFFSETS) cursor.take(4 * containers);
    for (let container = 0; container < containers; container++) {
      const base = upperHalf + descriptions.readUInt16LE(4 * container) * 2 ** 16;
      const members = descriptions.readUInt16LE(4 * container + 2) + 1;
      if (hasBit(runFlags, container)) {
        for (let runs = short(); runs > 0; runs--) {
          const [first, more] = [short(), short()];
          for (let step = 0; step <= more; step++) add(base + first + step);
        }
      } else if (members <= LARGEST_ARRAY) {
        for (let left = members; left > 0; left--) add(base + short());
      } else {
        const bits = cursor.take(BITMAP_BYTES);
        for (let bit = 0; bit < 8 * BITMAP_BYTES; bit++) if (hasBit(bits, bit)) add(base + bit);
      }
    }
  }
  return positions;
}

const hasBit = (bytes: Buffer, bit: number): boolean => ((bytes[bit >> 3] ?? 0) & (1 << (bit & 7))) !== 0;
