// The stages of `phases`: many in a table, or one with its evidence.

import { stepInfo } from "../../catalog/workflow.js";
import { present } from "../../core/collections.js";
import { count, duration, number, series, size } from "../../core/format.js";
import { greatest, type List } from "../../core/lazy-list.js";
import type { Interval } from "../../core/units.js";
import type { StageReport, TextId } from "../../reports/phases/report.js";
import { type Block, type Cell, heading, list, note, right, type Text, tableBlock, toned } from "../view.js";
import {
  barOf,
  type Indexed,
  listed,
  operationName,
  phaseTitle,
  spanOf,
  statusNote,
  troubles,
} from "./phases-parts.js";

/** More than this scrolls past; the longest are kept. */
const MOST_STAGES = 200;

const labelOf = ({ id, attempt }: StageReport): string => (attempt > 0 ? `${id}.${attempt}` : String(id));
const sizeOrBlank = (bytes: number): string => (bytes > 0 ? size(bytes) : "");

export function stageTable(stages: List<StageReport>, track: Interval): Block[] {
  const rows = greatest(stages, MOST_STAGES, ({ wallMs }) => wallMs).map((stage): Cell[] => {
    const { phase, fused, wallMs, tasks, taskMs, metrics } = stage;
    return [
      labelOf(stage),
      [phaseTitle(phase), toned("dim", fused.length > 0 ? ` +${fused.length}` : "")],
      barOf([spanOf(stage)], track, phase),
      duration(wallMs),
      number(tasks),
      taskMs ? duration(taskMs.median) : "",
      taskMs ? duration(taskMs.max) : "",
      sizeOrBlank(metrics.shuffleReadBytes + metrics.inputBytes),
      listed([statusNote(stage), ...troubles(metrics, null)].filter(present)),
    ];
  });
  const figures = ["time", "tasks", "median", "slowest", "read"].map(right);
  const shown =
    rows.length < stages.length ? `The ${rows.length} longest of ${number(stages.length)} stages` : "Stages";
  return [
    heading(shown),
    tableBlock([right("stage"), "phase", "", ...figures, ""], rows),
    note("+N counts the other phases fused into a stage. `--stage ID` shows one with its evidence."),
  ];
}

/** Spark picks a quantile from the values, so of two tasks it would call the slower one the median. */
const FEWEST_FOR_QUANTILES = 5;

export function stageBlocks(report: Indexed, stage: StageReport): Block[] {
  const { phase, fused, metrics, taskMs, peakTaskMemory } = stage;
  const text = (id: TextId | null): string | undefined => report.texts[id ?? -1];
  const operation = report.operations[(stage.operation ?? 0) - 1];
  const volumes = Object.entries({
    input: metrics.inputBytes,
    "shuffle read": metrics.shuffleReadBytes,
    "shuffle written": metrics.shuffleWriteBytes,
    "spilled to disk": metrics.diskBytesSpilled,
    "peak memory of a task": peakTaskMemory ?? 0,
  }).flatMap(([name, bytes]) => (bytes > 0 ? `${name} ${size(bytes)}` : []));
  const outcomes = [
    `${number(metrics.numCompleteTasks)} of ${count(stage.tasks, "task")} done`,
    metrics.numFailedTasks > 0 && `${number(metrics.numFailedTasks)} failed`,
    metrics.numKilledTasks > 0 && `${number(metrics.numKilledTasks)} killed`,
  ];
  const failure = text(stage.failure);
  const facts: [string, Text | null | undefined | false][] = [
    ["does", stepInfo(stage.step)?.summary],
    ["also", series(fused.map(phaseTitle))],
    ["operation", operation && `#${operation.id} ${operationName(operation)}`],
    [
      "time",
      `ran ${duration(stage.durationMs)}, ${duration(stage.wallMs)} of it its own share; ${duration(stage.taskTimeMs)} in tasks, ${duration(metrics.jvmGcTime)} of that GC`,
    ],
    ["tasks", outcomes.filter(present).join(", ")],
    ["task count", text(stage.taskCount)],
    [
      "task time",
      taskMs &&
        Object.entries(taskMs)
          .filter(([name]) => metrics.numCompleteTasks >= FEWEST_FOR_QUANTILES || name === "min" || name === "max")
          .map(([name, ms]) => `${name} ${duration(ms)}`)
          .join(", "),
    ],
    ["data", volumes.join(", ")],
    ["failure", failure && toned("bad", failure)],
    ["Spark's name", text(stage.name)],
    ["described as", text(stage.description)?.trim().replaceAll("\n", ", ")],
  ];
  return [
    heading([toned("strong", `Stage ${labelOf(stage)}  ${phaseTitle(phase)}`), "  ", statusNote(stage) ?? ""]),
    { kind: "facts", rows: facts.filter((fact): fact is [string, Text] => Boolean(fact[1])) },
    heading("Why this phase"),
    list(stage.reasons.map((id) => [text(id) ?? ""])),
    heading("Call stack"),
    { kind: "code", text: text(stage.stack) ?? "" },
  ];
}
