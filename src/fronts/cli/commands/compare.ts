import type { Command } from "commander";
import { InputError } from "../../../core/errors.js";
import type { TrendReport } from "../../../reports/compare/report.js";
import { canTurnInTime } from "../../../reports/compare/turns.js";
import { type GateFacts, type GateFlags, gate, withGate } from "../gate.js";
import { positive, repeated } from "../options.js";
import { emit, type OutputFlags, reading, reportCommand } from "../output.js";

interface Flags extends OutputFlags, GateFlags {
  table?: string[];
  beforeTable?: string[];
  afterTable?: string[];
  beforeVersion?: string;
  afterVersion?: string;
  days?: number;
}

export function register(parent: Command): void {
  const command = reportCommand(
    parent,
    "compare <before> [after]",
    "show what changed between two runs, or over a table's commits",
    [
      "compare s3://logs/last-week s3://logs/today --table s3://lake/orders",
      "compare baseline.log candidate.log --fail-on slower-work=20%",
      "compare s3://lake/orders --days 90",
    ],
  )
    .option("--table <table>", "a table that both runs wrote to or read; may be repeated", repeated)
    .option("--before-table <table>", "a table of the first run alone", repeated)
    .option("--after-table <table>", "a table of the second run alone", repeated)
    .option("--before-version <version>", "the first run's Hudi release, where its log does not show it")
    .option("--after-version <version>", "the second run's")
    .option("--days <days>", "for a table alone: how far to look back from its newest commit (default: 30)", positive);
  withGate(command, ["slower", "slower-work", "duration", "gain"]).action(
    (before: string, after: string | undefined, flags: Flags) =>
      after === undefined ? showTrend(before, flags) : showComparison(before, after, flags),
  );
}

async function showComparison(before: string, after: string, flags: Flags): Promise<void> {
  if (flags.days !== undefined) throw new InputError("--days is for a table alone, and two runs were given");
  const { compare } = await import("../../../api/compare.js");
  const { table = [], beforeTable = [], afterTable = [] } = flags;
  const report = await compare(before, after, {
    ...reading(),
    before: { tables: [...table, ...beforeTable], hudiVersion: flags.beforeVersion },
    after: { tables: [...table, ...afterTable], hudiVersion: flags.afterVersion },
    thresholds: flags.threshold,
  });
  await emit(report, flags, () => import("../../../render/views/compare.js"));
  const of = report.before.end - report.before.start;
  const { totalMs, dataMs } = report.difference;
  gate(report, flags, {
    failed: report.after.failed || (report.after.finished ? false : null),
    durationMs: report.after.end - report.after.start,
    isUnfinished: !report.after.finished,
    slower: { ms: totalMs, of },
    slowerWork: { ms: totalMs - dataMs, of },
  });
}

async function showTrend(table: string, flags: Flags): Promise<void> {
  const { beforeTable, afterTable, beforeVersion, afterVersion, threshold, failOn = [] } = flags;
  const ofRuns = flags.table ?? beforeTable ?? afterTable ?? beforeVersion ?? afterVersion ?? threshold;
  if (ofRuns || failOn.some((condition) => condition.kind !== "limit" || condition.measure !== "slower")) {
    throw new InputError(
      "a table alone takes only --days and --fail-on slower=LIMIT; give two event logs for the rest",
    );
  }
  const { trend } = await import("../../../api/compare.js");
  const report = await trend(table, { ...reading(), days: flags.days });
  await emit(report, flags, () => import("../../../render/views/trend.js"));
  gate({ findings: [], checked: [] }, flags, { failed: null, slower: lastSlowdown(report) });
}

function lastSlowdown({ turns, commits }: TrendReport): GateFacts["slower"] {
  if (!canTurnInTime(commits)) return null;
  const turn = turns.findLast(({ of }) => of === "duration");
  const of = turn?.before.durationMs ?? 0;
  return { ms: (turn?.after.durationMs ?? 0) - of, of };
}
