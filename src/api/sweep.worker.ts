// The worker process of a sweep. It reads each log or table that the pool sends it, and sends back the result.
import type { WorkerOptions } from "../reports/sweep/pool.js";
import { type SweepTarget, visit } from "../reports/sweep/visit.js";

const PROGRESS_EVERY_MS = 250;

process.on("message", async ([place, { salt, ...options }]: [SweepTarget, WorkerOptions]) => {
  // Each input gets a new redaction, because a redaction remembers every value that it has seen.
  const redaction = salt === undefined ? undefined : new (await import("../privacy/redaction.js")).Redaction(salt);
  let told = performance.now();
  const onProgress = (): void => {
    if (performance.now() - told < PROGRESS_EVERY_MS) return;
    told = performance.now();
    process.send?.("progress");
  };
  process.send?.(await visit(place, { ...options, onProgress }, redaction));
});
process.on("disconnect", () => process.exit());
