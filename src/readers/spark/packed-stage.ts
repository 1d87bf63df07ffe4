// A long streaming job has hundreds of thousands of stages. As plain objects, the figures of their tasks would be most
// of the memory and of the garbage collector's work. So they are stored in typed arrays, and built when they are read.
import { NO_ITEMS } from "../../core/json.js";
import type { EpochMs } from "../../core/units.js";
import type { Occupancy, Stage, StageMetrics, Submitter, Task, TaskQuantiles } from "./model.js";

/** What the tasks of a stage add up to. */
export type TaskSummary = Pick<Stage, "metrics" | "quantiles" | "occupancy" | "slowestTask">;

/** Where the numbers of each field start in a stage's row. */
const AT = { metrics: 0, quantiles: 14, slowestTask: 28, occupancy: 36, end: 38 };
const ROWS_IN_PAGE = 1024;

/** The rows of many stages. Times are stored from `origin`, which lets nearly every row fit in 32-bit integers. */
interface Page {
  numbers: Int32Array | Float64Array;
  used: number;
  origin: EpochMs;
}

/** Hands out rows. A stage with a number that needs more than 32 bits gets one in a page of doubles. */
export class StagePages {
  #narrow: Page | undefined;
  #wide: Page | undefined;

  withRoom(isWide: boolean, origin: EpochMs): Page {
    const last = isWide ? this.#wide : this.#narrow;
    if (last && last.used < last.numbers.length) return last;
    const page = { numbers: new (isWide ? Float64Array : Int32Array)(AT.end * ROWS_IN_PAGE), used: 0, origin };
    if (isWide) this.#wide = page;
    else this.#narrow = page;
    return page;
  }
}

const NO_TASKS: Page = { numbers: new Int32Array(AT.end), used: AT.end, origin: 0 };

/** To its readers it is a plain `Stage`: the packed fields are its own, so copying or comparing it includes them. */
export class PackedStage implements Stage {
  name = "";
  details = "";
  numTasks = 0;
  parentIds: Stage["parentIds"] = NO_ITEMS;
  rdds: Stage["rdds"] = NO_ITEMS;
  rddIdBase = 0;
  status: Stage["status"] = "running";
  submitted: EpochMs | null = null;
  completed: EpochMs | null = null;
  failureReason: string | null = null;
  taskTimeMs = 0;
  wastedTimeMs = 0;
  speculation: Stage["speculation"] = null;
  failures: Stage["failures"] = NO_ITEMS;
  runningTasks: Stage["runningTasks"] = NO_ITEMS;
  description: string | null;
  group: string | null;
  sqlExecutionId: number | null;
  pool: string | null;
  streamingQueryId: string | null;
  batchId: number | null;
  declare readonly metrics: StageMetrics;
  declare readonly quantiles: TaskQuantiles | null;
  declare readonly occupancy: Occupancy | null;
  declare readonly slowestTask: Task | null;
  #page = NO_TASKS;
  #row = 0;
  /** `null` when no task started. */
  #slots: Occupancy["slots"] | null = null;
  /** That of the slowest task. `null` when no task succeeded. */
  #executorId: string | null = null;

  constructor(
    readonly id: number,
    readonly attempt: number,
    readonly jobId: number | null,
    submitter: Submitter,
    public line: number,
  ) {
    this.description = submitter.description;
    this.group = submitter.group;
    this.sqlExecutionId = submitter.sqlExecutionId;
    this.pool = submitter.pool;
    this.streamingQueryId = submitter.streamingQueryId;
    this.batchId = submitter.batchId;
    for (const [field, getter] of PackedStage.#getters) Object.defineProperty(this, field, getter);
  }

  pack(summary: TaskSummary, pages: StagePages): void {
    const origin = this.submitted ?? summary.occupancy?.start ?? 0;
    let page = pages.withRoom(false, origin);
    if (!writeRow(page, summary)) {
      page = pages.withRoom(true, origin);
      writeRow(page, summary);
    }
    this.#page = page;
    this.#row = page.used;
    this.#slots = summary.occupancy?.slots ?? null;
    this.#executorId = summary.slowestTask?.identity.executorId ?? null;
    page.used += AT.end;
  }

  static readonly #getters = Object.entries<(this: PackedStage) => unknown>({
    metrics() {
      return readMetrics(this.#page, this.#row + AT.metrics);
    },
    quantiles() {
      return this.#executorId === null ? null : readQuantiles(this.#page, this.#row + AT.quantiles);
    },
    occupancy() {
      return this.#slots && readOccupancy(this.#page, this.#row + AT.occupancy, this.#slots);
    },
    slowestTask() {
      return this.#executorId === null ? null : readTask(this.#page, this.#row + AT.slowestTask, this.#executorId);
    },
  }).map(([field, get]) => [field, { get, enumerable: true }] as const);
}

/** Lays a summary out as a row. The functions below read it in the same order. */
function rowOf({ metrics, quantiles, occupancy, slowestTask }: TaskSummary, origin: EpochMs): number[] {
  const task = slowestTask?.identity;
  return [
    metrics.numCompleteTasks,
    metrics.numFailedTasks,
    metrics.numKilledTasks,
    metrics.executorRunTime,
    metrics.jvmGcTime,
    metrics.peakExecutionMemory,
    metrics.memoryBytesSpilled,
    metrics.diskBytesSpilled,
    metrics.inputBytes,
    metrics.inputRecords,
    metrics.shuffleReadBytes,
    metrics.shuffleReadRecords,
    metrics.shuffleWriteBytes,
    metrics.shuffleWriteRecords,
    quantiles?.duration.min ?? 0,
    quantiles?.duration.p25 ?? 0,
    quantiles?.duration.median ?? 0,
    quantiles?.duration.p75 ?? 0,
    quantiles?.duration.p95 ?? 0,
    quantiles?.duration.max ?? 0,
    quantiles?.peakExecutionMemory.max ?? 0,
    quantiles?.diskBytesSpilled.median ?? 0,
    quantiles?.diskBytesSpilled.max ?? 0,
    quantiles?.inputBytes.median ?? 0,
    quantiles?.inputBytes.max ?? 0,
    quantiles?.shuffleReadBytes.median ?? 0,
    quantiles?.shuffleReadBytes.max ?? 0,
    quantiles?.shuffleReadRecords.max ?? 0,
    task?.id ?? 0,
    task?.index ?? 0,
    task?.attempt ?? 0,
    task?.partitionId ?? -1,
    task ? task.launched - origin : 0,
    slowestTask?.duration ?? 0,
    slowestTask?.inputRecords ?? 0,
    slowestTask?.shuffleReadRecords ?? 0,
    occupancy ? occupancy.start - origin : 0,
    occupancy ? occupancy.end - origin : 0,
  ];
}

/** Writes the page's next row, and returns whether every number fitted. */
function writeRow({ numbers, used, origin }: Page, summary: TaskSummary): boolean {
  const row = rowOf(summary, origin);
  for (let at = 0; at < row.length; at++) {
    numbers[used + at] = row[at] as number;
    if (numbers[used + at] !== row[at]) return false;
  }
  return true;
}

const cell = (page: Page, at: number): number => page.numbers[at] as number;

function readMetrics(page: Page, at: number): StageMetrics {
  return {
    numCompleteTasks: cell(page, at),
    numFailedTasks: cell(page, at + 1),
    numKilledTasks: cell(page, at + 2),
    executorRunTime: cell(page, at + 3),
    jvmGcTime: cell(page, at + 4),
    peakExecutionMemory: cell(page, at + 5),
    memoryBytesSpilled: cell(page, at + 6),
    diskBytesSpilled: cell(page, at + 7),
    inputBytes: cell(page, at + 8),
    inputRecords: cell(page, at + 9),
    shuffleReadBytes: cell(page, at + 10),
    shuffleReadRecords: cell(page, at + 11),
    shuffleWriteBytes: cell(page, at + 12),
    shuffleWriteRecords: cell(page, at + 13),
  };
}

function readQuantiles(page: Page, at: number): TaskQuantiles {
  return {
    duration: {
      min: cell(page, at),
      p25: cell(page, at + 1),
      median: cell(page, at + 2),
      p75: cell(page, at + 3),
      p95: cell(page, at + 4),
      max: cell(page, at + 5),
    },
    peakExecutionMemory: { max: cell(page, at + 6) },
    diskBytesSpilled: { median: cell(page, at + 7), max: cell(page, at + 8) },
    inputBytes: { median: cell(page, at + 9), max: cell(page, at + 10) },
    shuffleReadBytes: { median: cell(page, at + 11), max: cell(page, at + 12) },
    shuffleReadRecords: { max: cell(page, at + 13) },
  };
}

function readTask(page: Page, at: number, executorId: string): Task {
  const partitionId = cell(page, at + 3);
  return {
    identity: {
      id: cell(page, at),
      index: cell(page, at + 1),
      attempt: cell(page, at + 2),
      partitionId: partitionId < 0 ? null : partitionId,
      executorId,
      launched: page.origin + cell(page, at + 4),
    },
    duration: cell(page, at + 5),
    inputRecords: cell(page, at + 6),
    shuffleReadRecords: cell(page, at + 7),
  };
}

function readOccupancy(page: Page, at: number, slots: Occupancy["slots"]): Occupancy {
  return { start: page.origin + cell(page, at), end: page.origin + cell(page, at + 1), slots };
}
