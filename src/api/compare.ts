import { InputError } from "../core/errors.js";
import { analyseRun } from "../derive/run/analysis.js";
import { type OpenOptions, open } from "../io/open.js";
import { libraryCall } from "../privacy/exit.js";
import { openTable } from "../readers/hudi/table.js";
import { type AdvisedRun, compareReport } from "../reports/compare/compare.js";
import type { CompareReport, TrendReport } from "../reports/compare/report.js";
import { trendReport } from "../reports/compare/trend.js";
import { judgeRun, RUN_TUNABLES } from "../reports/phases/findings.js";
import type { Overrides } from "../rules/rule.js";
import { refuseUnknownThresholds } from "../rules/thresholds.js";
import { type RunOptions, readRunInputs } from "./run-inputs.js";

export interface CompareOptions extends OpenOptions {
  /** The tables of each run, and its Hudi release where the log does not show it. */
  before?: Pick<RunOptions, "tables" | "hudiVersion">;
  after?: Pick<RunOptions, "tables" | "hudiVersion">;
  /** Thresholds of the advice, by `<rule id>.<name>`. */
  thresholds?: Overrides;
}

/** What changed between the runs of two event logs, and what accounts for the difference in time. */
export const compare = libraryCall(async function compare(
  before: string,
  after: string,
  options: CompareOptions = {},
): Promise<CompareReport> {
  refuseUnknownThresholds(options.thresholds, RUN_TUNABLES);
  if (before === "-" && after === "-") throw new InputError("only one of the two logs can come from stdin");
  const advised = async (eventLog: string, own: RunOptions = {}): Promise<AdvisedRun> => {
    const inputs = await readRunInputs(await open(eventLog, options), { ...options, ...own });
    const analysis = await analyseRun(inputs.run, inputs);
    return { ...analysis, advice: await judgeRun(analysis, options.thresholds) };
  };
  return compareReport({ before: await advised(before, options.before), after: await advised(after, options.after) });
});

export interface TrendOptions extends OpenOptions {
  /** How far to look back from the newest commit. 30 unless given. */
  days?: number;
}

/** How the time and volume of a table's commits have moved, and where they turned. */
export const trend = libraryCall(async function trend(table: string, options: TrendOptions = {}): Promise<TrendReport> {
  const opened = await openTable(await open(table, options)).catch((error) => {
    if (error instanceof InputError) error.message += " To compare runs, give two event logs.";
    throw error;
  });
  return trendReport(opened, options.days ?? 30);
});
