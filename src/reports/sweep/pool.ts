// Processes, not threads: a thread that runs out of memory can take the whole sweep with it.
import { type ChildProcess, fork } from "node:child_process";
import { builtFile } from "../../core/data.js";
import { duration } from "../../core/format.js";
import type { Millis } from "../../core/units.js";
import { errorLine } from "./line.js";
import type { SweepTarget, Visited, VisitOptions } from "./visit.js";

export interface WorkerOptions extends VisitOptions {
  /** Set to redact. All workers share it, and so give one value one token. */
  salt?: string | undefined;
}

/** What a worker says: that it has read more, or its result. */
export type WorkerMessage = "progress" | Visited;

/**
 * A pool of worker processes. It starts a new worker whenever none is idle, so it grows to the number of visits that
 * the caller runs at once.
 */
export class Pool {
  readonly #idle = new Set<ChildProcess>();
  readonly #busy = new Set<ChildProcess>();

  /** A worker that reads nothing for `patience` is killed. */
  constructor(
    readonly options: WorkerOptions,
    readonly patience: Millis,
  ) {}

  /** Never rejects: the death or stall of a worker is an error line for the place that it was reading. */
  visit(place: SweepTarget): Promise<Visited> {
    const [worker = this.#start()] = this.#idle;
    this.#idle.delete(worker);
    this.#busy.add(worker);
    return new Promise((resolve) => {
      const finish = (visited: Visited): void => {
        clearTimeout(watch);
        worker.off("message", onAnswer).off("exit", onExit).off("error", onError);
        this.#busy.delete(worker);
        resolve(visited);
      };
      const onAnswer = (word: WorkerMessage): void => {
        if (word === "progress") return void watch.refresh();
        this.#idle.add(worker);
        finish(word);
      };
      const fail = (message: string): void =>
        finish({ lines: [errorLine(place.location, "tool", message)], below: [] });
      const onExit = (code: number | null, signal: string | null): void =>
        fail(`its worker died (${signal ?? `exit code ${code}`}), perhaps out of memory. Try it alone with diagnose.`);
      const onError = (error: Error): void => fail(`its worker could not be reached: ${error.message}`);
      const watch = setTimeout(() => {
        worker.kill("SIGKILL");
        fail(`it made no progress for ${duration(this.patience)}. Try it alone with diagnose, or raise --timeout.`);
      }, this.patience);
      worker.on("message", onAnswer).on("exit", onExit).on("error", onError);
      worker.send?.([place, this.options]);
    });
  }

  close(): void {
    for (const worker of this.#busy) worker.kill();
    for (const worker of this.#idle) if (worker.connected) worker.disconnect();
  }

  #start(): ChildProcess {
    const worker = fork(builtFile("sweep.worker.js"), { execArgv: [], stdio: ["ignore", "ignore", "ignore", "ipc"] });
    const forget = (): boolean => this.#idle.delete(worker);
    return worker.on("exit", forget).on("error", forget);
  }
}
