// The view of `table checkpoints` for a table that Flink writes.
import { present } from "../../core/collections.js";
import { count, duration, number } from "../../core/format.js";
import type {
  CheckpointsReport,
  FlinkCheckpointRow,
  FlinkCheckpoints,
  FlinkCommit,
} from "../../reports/table/checkpoints/report.js";
import { answerFrom, findingsSection, taggedTitle } from "../findings.js";
import { type Block, type Cell, heading, note, right, toned, type Verdict, type View } from "../view.js";
import { tableWithoutEmptyColumns, when } from "./table-parts.js";

const ADD_THE_LOG =
  "Flink keeps its position in the source in its own state, so the table shows only its commits. To see each checkpoint with its instant, add the JobManager's log with `--log FILE`.";

export function flinkView(report: CheckpointsReport, flink: FlinkCheckpoints, mostRows: number): View {
  const { tableName, basePath, rounds, findings } = report;
  const [checkpoints, commits] = [flink.checkpoints.slice(-mostRows), rounds.slice(-mostRows)];
  const commitRows = commits.map(({ instant, operation, records }) => [instant, operation ?? "", number(records)]);
  const listing =
    checkpoints.length > 0
      ? [heading("Checkpoints"), checkpointsTable(checkpoints)]
      : commits.length > 0 && [
          heading("Commits"),
          tableWithoutEmptyColumns(["instant", "operation", right("records")], commitRows),
        ];
  const fault = findings.find(({ severity }) => severity !== "info");
  const blocks: (Block | false | null | "")[] = [
    ...findingsSection("Also found", findings, fault),
    ...(listing || []),
    flink.openInstant && note(`Instant ${flink.openInstant} is open. Flink opens each instant ahead of its rows.`),
    flink.jobState === null && note(ADD_THE_LOG),
  ];
  return {
    title: `${tableName ?? basePath}: checkpoints`,
    verdict: fault
      ? { text: taggedTitle(fault), tone: fault.severity === "critical" ? "bad" : "warn" }
      : verdictOf(report, flink),
    answer: fault && answerFrom(fault),
    blocks: blocks.filter(present),
  };
}

function verdictOf({ rounds }: CheckpointsReport, { checkpoints, jobState }: FlinkCheckpoints): Verdict {
  const last = rounds.at(-1);
  const lastCommit = last ? `The table's last commit is ${last.instant}.` : "The table has no commit.";
  if (jobState === null) return { text: `Flink writes this table. ${lastCommit}`, tone: "dim" };
  if (jobState === "failed")
    return { text: `The Flink job failed, and \`hudi-rca diagnose\` on its log tells why. ${lastCommit}`, tone: "bad" };
  const taken = checkpoints.filter(({ id }) => id !== null);
  const completed = taken.filter(({ status }) => status === "completed").length;
  return {
    text: `${number(completed)} of ${count(taken.length, "checkpoint")} completed. ${lastCommit}`,
    tone: "good",
  };
}

function checkpointsTable(checkpoints: FlinkCheckpointRow[]): Block {
  const rows = checkpoints.map(({ id, isSavepoint, status, started, durationMs, commits }): Cell[] => [
    id === null
      ? commits.some(({ recommitted }) => recommitted)
        ? "after a restore"
        : "end of input"
      : `${id}${isSavepoint ? " (savepoint)" : ""}`,
    when(started),
    status === null || status === "completed" ? (status ?? "") : toned(status === "pending" ? "dim" : "bad", status),
    durationMs === null ? "" : duration(durationMs),
    commits.map(commitText).join(", ") || toned("dim", "none"),
    commits.flatMap(({ records }) => (records === null ? [] : number(records))).join(", "),
  ]);
  return tableWithoutEmptyColumns(["checkpoint", "started", "status", right("took"), "commit", right("records")], rows);
}

const IN_TABLE = {
  completed: "",
  archived: " (archived)",
  pending: " (pending in the table)",
  absent: " (not in the table)",
};

const commitText = ({ instant, inTable }: FlinkCommit): string => `${instant}${IN_TABLE[inTable]}`;
