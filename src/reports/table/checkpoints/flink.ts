// Flink keeps its position in the source in its own state. What a table can show is the commit that each checkpoint made.
import { groupBy } from "../../../core/collections.js";
import type { Setting } from "../../../core/setting.js";
import type { LoggedFlinkJob } from "../../../derive/flink-job.js";
import type { TableFacts } from "../../../derive/table/facts.js";
import type { CheckpointRound } from "../../../derive/table/model.js";
import { isCompleted } from "../../../readers/hudi/table.js";
import type { FlinkWrite } from "../../../readers/text/flink/model.js";
import { FLINK_COMMIT_RULES } from "../../../rules/flink/index.js";
import { type Overrides, runRules, withoutOverlap } from "../../../rules/rule.js";
import type { CheckpointsReport, FlinkCheckpointRow, FlinkCommit } from "./report.js";

export async function traceFlinkCheckpoints(
  table: TableFacts,
  rounds: CheckpointRound[],
  job: LoggedFlinkJob | null,
  overrides: Overrides | undefined,
): Promise<Pick<CheckpointsReport, "flink" | "findings" | "checked">> {
  const settings: Setting[] = [...table.writer.settings, ...(job?.settings ?? [])];
  const pending = await table.pending();
  const facts = {
    settings,
    version: table.writer.version,
    engine: "flink" as const,
    job,
    timeline: table,
    pending,
    symptom: null,
  };
  const judged = await runRules(FLINK_COMMIT_RULES, facts, overrides);
  const { findings, checked } = withoutOverlap(judged, FLINK_COMMIT_RULES);
  const openInstant = pending.findLast(({ kind, laterWrites }) => kind === "write" && laterWrites === 0)?.time ?? null;
  const instant = rounds.at(-1)?.instant ?? openInstant ?? "";
  return {
    flink: { jobState: job?.state ?? null, openInstant, checkpoints: job ? checkpointRows(job, table, rounds) : [] },
    findings: findings.map((finding) => ({ ...finding, instant, commits: 0, current: true, partitions: [] })),
    checked,
  };
}

/** The job's checkpoints in order. A commit that no checkpoint made stands on a row of its own, where the log has it. */
function checkpointRows(
  job: LoggedFlinkJob,
  { instants, writes }: TableFacts,
  rounds: CheckpointRound[],
): FlinkCheckpointRow[] {
  const describe = ({ instant, recommitLine }: FlinkWrite): FlinkCommit => {
    const stored = instants.find(({ time }) => time === instant);
    const absent = instant < (writes[0]?.time ?? "") ? "archived" : "absent";
    return {
      instant,
      recommitted: recommitLine !== null,
      inTable: stored ? (isCompleted(stored) ? "completed" : "pending") : absent,
      records: rounds.find((round) => round.instant === instant)?.records ?? null,
    };
  };
  const byCheckpoint = groupBy(
    job.writes.filter(({ commits }) => commits > 0),
    ({ checkpointId }) => checkpointId,
  );
  const ofCheckpoints = job.checkpoints.map(({ id, isSavepoint, status, time, durationMs, line }) => {
    const commits = (byCheckpoint.get(id) ?? []).map(describe);
    return { line, row: { id, isSavepoint, status, started: time, durationMs, commits } };
  });
  const others = (byCheckpoint.get(null) ?? []).map((write) => ({
    line: write.recommitLine ?? Infinity,
    row: { id: null, isSavepoint: false, status: null, started: null, durationMs: null, commits: [describe(write)] },
  }));
  return [...ofCheckpoints, ...others].sort((a, b) => a.line - b.line || 0).map(({ row }) => row);
}
