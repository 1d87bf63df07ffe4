import { SECOND } from "../../../core/units.js";
import type { GcPauses } from "../model.js";
import type { Cue } from "./scan.js";

/** Java 9 and later: `GC(7) Pause Full (G1 Compaction Pause) 510M->498M(512M) 843.112ms`. */
const UNIFIED = / (\d+\.\d+)ms$/;
/** Java 8: `[Full GC (Ergonomics) [PSYoungGen: ...], 1.2345 secs] [Times: ...]`. The last figure covers the whole pause. */
const LEGACY = /, (\d+\.\d+) secs\](?: ?\[Times:.{0,80})? ?$/;

/** Adds up the pauses in a JVM's GC log, which executors write to their standard output. */
export class GcCollector {
  pauses: GcPauses | null = null;

  readonly cue: Cue = {
    words: ["Pause ", "[GC (", "[GC [", "[GC pause", "[GC remark", "[GC cleanup", "[Full GC"],
    accept: (text, line) => this.#add(text, line),
  };

  constructor(readonly source: string) {}

  #add(text: string, line: number): void {
    const ms = Number(UNIFIED.exec(text)?.[1] ?? Number(LEGACY.exec(text)?.[1]) * SECOND);
    if (Number.isNaN(ms) || !text.includes("GC") || text.includes("concurrent-")) return;
    const longest = { source: this.source, line };
    this.pauses ??= { count: 0, fullCount: 0, totalMs: 0, longestMs: ms, longest };
    this.pauses.count++;
    this.pauses.totalMs += ms;
    if (text.includes("Full")) this.pauses.fullCount++;
    if (ms > this.pauses.longestMs) Object.assign(this.pauses, { longestMs: ms, longest });
  }
}
