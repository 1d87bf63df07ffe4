// Reads the record keys of a table's live file slices, opening the next slices while it reads one.

import { sum } from "../../core/collections.js";
import { MIB } from "../../core/units.js";
import { readAhead } from "../../io/ahead.js";
import type { OpenOptions } from "../../io/open.js";
import type { LiveKeys, RowReader } from "../../readers/hudi/rows/row-reader.js";
import { UnreadableFile } from "../../readers/hudi/rows/unreadable.js";
import type { LiveSlice } from "./snapshot.js";

/**
 * Slices are opened ahead of their turn, to hide the wait for storage. On S3, about `bytes` of files are opened ahead,
 * but never fewer slices than `fewest` or more than `most`.
 */
const AHEAD = { bytes: 256 * MIB, fewest: 2, most: 24 };

export interface ScanOptions extends Pick<OpenOptions, "onProgress"> {
  isRemote: boolean;
}

export function slicesAhead(slices: readonly { bytes: number }[], isRemote: boolean): number {
  if (!isRemote) return AHEAD.fewest;
  const fitting = Math.floor((AHEAD.bytes * slices.length) / (1 + sum(slices, ({ bytes }) => bytes)));
  return Math.max(AHEAD.fewest, Math.min(fitting, AHEAD.most));
}

/** Reads the live keys of slices, in order and as often as asked, and keeps one figure of progress for all that reading. */
export class KeyScanner {
  /** The slices that could not be read. Later scans leave them out. */
  readonly unread = new Map<LiveSlice, UnreadableFile>();
  #done = 0;

  constructor(
    readonly reader: RowReader,
    readonly options: ScanOptions,
  ) {}

  /**
   * Calls `visit` for each page of keys, and stops if it returns `false`. When a slice turns out to be unreadable, some
   * of its pages may have been visited already.
   */
  async scan(
    wanted: readonly LiveSlice[],
    request: (slice: LiveSlice) => Parameters<RowReader["liveKeys"]>[1],
    visit: (slice: LiveSlice, keys: LiveKeys) => unknown,
  ): Promise<void> {
    const slices = wanted.filter((slice) => !this.unread.has(slice));
    const total = this.#done + sum(slices, ({ bytes }) => bytes);
    const opened = readAhead(slices, slicesAhead(slices, this.options.isRemote), async (slice) => {
      const pages = this.reader.liveKeys(slice.slice, request(slice))[Symbol.asyncIterator]();
      const first = pages.next();
      await first.catch(() => {});
      return { slice, pages, first };
    });
    for await (const { slice, pages, first } of opened) {
      try {
        for (let next = await first; !next.done; next = await pages.next())
          if (visit(slice, next.value) === false) return;
      } catch (error) {
        if (!(error instanceof UnreadableFile)) throw error;
        this.unread.set(slice, error);
      }
      this.advance(slice.bytes, total);
    }
  }

  advance(bytes: number, total: number | null = null): void {
    this.#done += bytes;
    this.options.onProgress?.(this.#done, total);
  }
}
