// `phases` for the command line, which only prints its report. The stages of this report are made as they are read, so
// that a month of streaming fits in memory. The library gives the same report as plain data.
import type { Entry } from "../io/entry.js";
import { open } from "../io/open.js";
import { libraryCall } from "../privacy/exit.js";
import { isProcessLog, readHead } from "../readers/spark/recognise.js";
import type { DriverLogReport } from "../reports/phases/driver-log.js";
import type { LazyPhasesReport } from "../reports/phases/report.js";
import { type PhasesOptions, readRunInputs } from "./run-inputs.js";

/** Most of the command's code is needed only once the log has been read, so it is loaded while that goes on. */
const loadReporter = () => import("./phases-reporter.js");

export const lazyPhases = libraryCall(async (eventLog: string, options: PhasesOptions): Promise<LazyPhasesReport> => {
  if (options.thresholds) (await loadReporter()).checkThresholds(options);
  return reportOnEventLog(await open(eventLog, options), options);
});

export const lazyPhasesOfAnyLog = libraryCall(
  async (log: string, options: PhasesOptions): Promise<LazyPhasesReport | DriverLogReport> => {
    if (options.thresholds) (await loadReporter()).checkThresholds(options);
    const entry = await open(log, options);
    const head = entry.kind === "file" ? await readHead(entry) : "";
    if (isProcessLog(head)) return (await loadReporter()).reportOnDriverLog(entry, head, options);
    return reportOnEventLog(entry, options);
  },
);

async function reportOnEventLog(entry: Entry, options: PhasesOptions): Promise<LazyPhasesReport> {
  const [inputs, { reportOnRun }] = await Promise.all([readRunInputs(entry, options), loadReporter()]);
  return reportOnRun(inputs, options);
}
