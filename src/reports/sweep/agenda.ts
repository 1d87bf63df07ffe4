// Visits the locations of a sweep in parallel, and yields their lines in the same order as a single worker would.
import { errorLine, type SweepLine } from "./line.js";
import type { SweepTarget, Visited } from "./visit.js";

/** How far each worker may run ahead of a slow input, or of a slow reader. It bounds the lines that are held back. */
const AHEAD_PER_JOB = 256;

/** The locations to visit form a linked list, because the contents of a folder are inserted right after the folder. */
interface Item {
  place: SweepTarget;
  started: boolean;
  lines: SweepLine[] | null;
  next: Item | null;
}

export class Agenda {
  #head: Item | null = null;
  #running = 0;
  #input: "idle" | "awaited" | "ended" | { error: unknown } = "idle";
  #wake = (): void => {};

  constructor(
    readonly locations: AsyncIterator<string>,
    readonly visit: (place: SweepTarget) => Promise<Visited>,
    readonly jobs: number,
  ) {}

  /**
   * Yields all the lines. Each location that the user gave yields at least one: if nothing is found there, it gets an
   * error line with the text `nothingFound`.
   */
  async *lines(nothingFound: string): AsyncGenerator<SweepLine> {
    let barren: SweepLine[] = [];
    for await (const { place, lines } of this.#finished()) {
      if (place.named) {
        yield* barren;
        barren = [errorLine(place.location, "input", nothingFound)];
      }
      if (lines.length > 0) barren = [];
      yield* lines;
    }
    yield* barren;
  }

  async *#finished(): AsyncGenerator<{ place: SweepTarget; lines: SweepLine[] }> {
    for (;;) {
      this.#fill();
      const head = this.#head;
      if (head?.lines) {
        this.#head = head.next;
        yield { place: head.place, lines: head.lines };
      } else if (head || this.#input === "awaited") {
        await new Promise<void>((resolve) => {
          this.#wake = resolve;
        });
      } else if (typeof this.#input === "object") throw this.#input.error;
      else return;
    }
  }

  /** Starts visiting the first locations that are waiting. When none is left, it asks the input for another. */
  #fill(): void {
    let item = this.#head;
    for (let seen = 0; seen < AHEAD_PER_JOB * this.jobs && this.#running < this.jobs; seen++) {
      if (!item) return void this.#takeLocation();
      if (!item.started) void this.#start(item);
      item = item.next;
    }
  }

  async #start(item: Item): Promise<void> {
    item.started = true;
    this.#running++;
    const { lines, below } = await this.visit(item.place);
    this.#running--;
    item.lines = lines;
    for (const location of below.toReversed()) item.next = waiting({ location, named: false }, item.next);
    this.#wake();
  }

  async #takeLocation(): Promise<void> {
    if (this.#input !== "idle") return;
    this.#input = "awaited";
    try {
      const { done, value: location } = await this.locations.next();
      if (!done) this.#append(waiting({ location, named: true }, null));
      this.#input = done ? "ended" : "idle";
    } catch (error) {
      this.#input = { error };
    }
    this.#wake();
  }

  #append(item: Item): void {
    let last = this.#head;
    while (last?.next) last = last.next;
    if (last) last.next = item;
    else this.#head = item;
  }
}

const waiting = (place: SweepTarget, next: Item | null): Item => ({ place, started: false, lines: null, next });
