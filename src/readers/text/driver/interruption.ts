// Tells a driver that was told to exit from one that ended by itself. Spark logs no signal, and a program that does not
// stop its own SparkContext always ends through the shutdown hook. So the hook counts only if work was still going on.
import type { Cue } from "../log/scan.js";

export class Interruption {
  /** The line on which the JVM began to exit under a program that was still at work, or 0. */
  line = 0;
  #hookLine = 0;
  /** HoodieStreamer logs its own end, and then stops Spark itself. */
  #isStreaming = false;
  /** The application has given a reason of its own to end, so work that it leaves behind shows no signal. */
  #hasGivenUp = false;

  readonly cues: Cue[] = [
    this.#on(["Running Spark version"], () => {
      this.line = this.#hookLine = 0;
      this.#isStreaming = this.#hasGivenUp = false;
    }),
    // After a signal these come later than Spark's hook, if at all.
    this.#on(
      ['Exception in thread "main"', "User class threw", "Final app status", "Max number of executor failures"],
      () => {
        this.#hasGivenUp = true;
      },
    ),
    this.#on(["Checkpoint to resume from"], () => {
      this.#isStreaming = true;
    }),
    this.#on(
      ["mode) has been shut down", "Shut down delta", "Delta Sync shutdown", "Shutting down embedded timeline server"],
      () => {
        this.#isStreaming = false;
      },
    ),
    this.#on(["Invoking stop() from shutdown hook"], (line) => {
      if (this.#hasGivenUp) return;
      this.#hookLine = line;
      if (this.#isStreaming) this.line = line;
    }),
    this.#on(["because SparkContext was shut down", "SparkContext has been shutdown", "a stopped SparkContext"], () => {
      this.line = this.#hookLine;
    }),
  ];

  #on(words: string[], take: (line: number) => void): Cue {
    return { words, accept: (_, line) => take(line) };
  }
}
