import { asFields, asListOfFields, asNumber, asString, type Fields } from "../../core/json.js";
import { asTime } from "./event-fields.js";
import type { Executor, PeakMemory } from "./model.js";
import { EventRecord } from "./record.js";
import { SAMPLE, TASK } from "./record-layout.js";
import type { SharedValues } from "./shared-values.js";

export class Executors {
  /** By the id of the text of their id. */
  readonly #byId = new Map<number, Executor>();
  /** The driver of a cluster has memory and metrics too, but runs no task. */
  readonly #runTasks = new Set<Executor>();

  constructor(private readonly shared: SharedValues) {}

  added(event: Fields): void {
    const executor = this.#named(event["Executor ID"]);
    const info = asFields(event["Executor Info"]);
    executor.host = asString(info.Host);
    executor.cores = asNumber(info["Total Cores"]);
    executor.added = asTime(event.Timestamp);
    this.#runTasks.add(executor);
  }

  removed(event: Fields): void {
    const executor = this.#named(event["Executor ID"]);
    // A lost executor can be removed twice. The first reason is the real one.
    executor.removed ??= asTime(event.Timestamp);
    executor.removedReason ??= asString(event["Removed Reason"]);
    this.#runTasks.add(executor);
  }

  blockManagerAdded(event: Fields): void {
    const manager = asFields(event["Block Manager ID"]);
    const executor = this.#named(manager["Executor ID"]);
    executor.host ??= asString(manager.Host);
    executor.maxMemory = asNumber(event["Maximum Memory"]);
  }

  taskEnded(task: EventRecord): void {
    const executor = this.#get(task.textId(TASK.executor));
    if (executor.added === null) {
      executor.host ??= this.shared.texts[task.textId(TASK.host)] ?? null;
      this.#runTasks.add(executor);
    }
    // All are 0 for a task that ended between two polls.
    if (task.number(TASK.heap) > 0) raisePeaks(executor, task, TASK);
  }

  sampled(sample: EventRecord): void {
    if (sample.number(SAMPLE.heap) > 0) raisePeaks(this.#get(sample.textId(SAMPLE.executor)), sample, SAMPLE);
  }

  /** An `ExecutorMetricsUpdate` holds a list of what a `StageExecutorMetrics` event holds one of. */
  updated(event: Fields): void {
    const sample = new EventRecord();
    for (const update of asListOfFields(event["Executor Metrics Updated"])) {
      const alone = { ...update, Event: "SparkListenerStageExecutorMetrics", "Executor ID": event["Executor ID"] };
      sample.fill(alone, 0, this.shared);
      this.sampled(sample);
    }
  }

  list(): Executor[] {
    return [...this.#runTasks];
  }

  #named(id: unknown): Executor {
    return this.#get(this.shared.idOf(id));
  }

  #get(textId: number): Executor {
    let executor = this.#byId.get(textId);
    if (!executor) {
      executor = {
        id: this.shared.texts[textId] ?? "",
        host: null,
        cores: null,
        added: null,
        removed: null,
        removedReason: null,
        maxMemory: null,
        peakMemory: null,
      };
      this.#byId.set(textId, executor);
    }
    return executor;
  }
}

function raisePeaks(executor: Executor, record: EventRecord, columns: Record<keyof PeakMemory, number>): void {
  executor.peakMemory ??= { heap: 0, offHeap: 0, execution: 0, storage: 0, jvmResident: 0, pythonResident: 0 };
  const peak = executor.peakMemory;
  peak.heap = Math.max(peak.heap, record.number(columns.heap));
  peak.offHeap = Math.max(peak.offHeap, record.number(columns.offHeap));
  peak.execution = Math.max(peak.execution, record.number(columns.execution));
  peak.storage = Math.max(peak.storage, record.number(columns.storage));
  peak.jvmResident = Math.max(peak.jvmResident, record.number(columns.jvmResident));
  peak.pythonResident = Math.max(peak.pythonResident, record.number(columns.pythonResident));
}
