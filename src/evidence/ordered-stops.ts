import type { LogEvent, ProcessLog } from "../readers/text/model.js";

const isTrouble = ({ text }: LogEvent): boolean => !text.includes("RECEIVED SIGNAL TERM");

/**
 * Drops the SIGTERMs in executors' logs when the driver ordered them, as when dynamic allocation gives an idle executor
 * back. A driver reports the loss of every executor that it did not ask to stop, so if it ended without reporting one,
 * all were ordered.
 */
export function withoutOrderedStops(logs: ProcessLog[]): ProcessLog[] {
  const drivers = logs.filter(({ kind }) => kind === "driver-log");
  const lostNone = drivers.length > 0 && drivers.every(({ ending, exits }) => ending?.stopped && exits.length === 0);
  if (!lostNone) return logs;
  return logs.map((log) =>
    log.kind === "executor-log"
      ? { ...log, exits: log.exits.filter(isTrouble), errors: log.errors.filter(isTrouble) }
      : log,
  );
}
