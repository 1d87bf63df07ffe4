// Stores the many short stretches of a run in which no task could run, and sums them over any span.

import type { EpochMs, Interval, Millis } from "../../core/units.js";
import { countUpTo } from "./lookups.js";
import type { Gap } from "./model.js";

export type IdleStretch = Interval & Pick<Gap, "kind">;

/** Few runs wait for executors more often than this, so room for all stretches is made only when these are used up. */
const FIRST_ROOM = 1024;

/**
 * The stretches of a run in which no task could run, for one reason. There is one between nearly every two stages, so
 * they are kept as plain numbers.
 */
export class IdleTime {
  #ends = new Float64Array(FIRST_ROOM);
  /** For each stretch, the idle time from the start of the run to its end. */
  #totals = new Float64Array(FIRST_ROOM);
  #count = 0;

  /** `most` is the most stretches that there can be. */
  constructor(
    readonly kind: Gap["kind"],
    private readonly most: number,
  ) {}

  /** Stretches must be added in order. One that starts where the last one ended is joined to it. */
  add(start: EpochMs, end: EpochMs): void {
    if (this.#count === this.#ends.length) this.#grow();
    const total = this.#totalOfFirst(this.#count) + end - start;
    if (this.#count === 0 || this.#ends[this.#count - 1] !== start) this.#count++;
    this.#ends[this.#count - 1] = end;
    this.#totals[this.#count - 1] = total;
  }

  /** How much of a span was idle. */
  within({ start, end }: Interval): Millis {
    return Math.round(this.#until(end) - this.#until(start));
  }

  /** The stretches of this length or more, in order. */
  atLeast(shortest: Millis): IdleStretch[] {
    const stretches: IdleStretch[] = [];
    for (let at = 0; at < this.#count; at++) {
      const end = this.#ends[at] as EpochMs;
      const length = this.#lengthAt(at);
      if (length >= shortest) stretches.push({ kind: this.kind, start: end - length, end });
    }
    return stretches;
  }

  /** The one place to spare keeps the arrays from ever being full again. */
  #grow(): void {
    const grown = (numbers: Float64Array) => {
      const more = new Float64Array(this.most + 1);
      more.set(numbers);
      return more;
    };
    this.#ends = grown(this.#ends);
    this.#totals = grown(this.#totals);
  }

  #until(time: EpochMs): Millis {
    const ended = countUpTo(this.#ends, time, this.#count);
    const underWay = ended < this.#count ? time - ((this.#ends[ended] as EpochMs) - this.#lengthAt(ended)) : 0;
    return this.#totalOfFirst(ended) + Math.max(0, underWay);
  }

  #totalOfFirst(count: number): Millis {
    return count === 0 ? 0 : (this.#totals[count - 1] as Millis);
  }

  #lengthAt(at: number): Millis {
    return this.#totalOfFirst(at + 1) - this.#totalOfFirst(at);
  }
}

export type IdleTimes = Record<Gap["kind"], IdleTime>;
