import { percent, size } from "../../core/format.js";
import type { Millis } from "../../core/units.js";

/** Progress is shown only after this long, so that a quick read shows nothing. */
const QUIET: Millis = 500;
const REFRESH: Millis = 100;

/** One line on stderr that is rewritten in place. */
export class Progress {
  #due = Date.now() + QUIET;
  #shown = false;

  update(done: number, total: number | null): void {
    if (Date.now() < this.#due) return;
    this.#due = Date.now() + REFRESH;
    this.#shown = true;
    process.stderr.write(
      `\rReading ${size(done)}${total ? ` of ${size(total)} (${percent(done / total)})` : ""}\x1b[K`,
    );
  }

  clear(): void {
    if (this.#shown) process.stderr.write("\r\x1b[K");
    this.#shown = false;
  }
}
