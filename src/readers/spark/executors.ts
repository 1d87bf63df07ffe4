import { asList, asNumber, asString, type Fields, fieldsOf } from "../../core/json.js";
import { asTime } from "./event-fields.js";
import type { Executor } from "./model.js";
import { COLUMN, cell, readTaskRow, type TaskEvent, type TaskRow } from "./task-row.js";

export class Executors {
  readonly #byId = new Map<string, Executor>();
  /** The driver of a cluster has memory and metrics too, but runs no task. */
  readonly #runTasks = new Set<Executor>();

  added(event: Fields): void {
    const executor = this.#get(event["Executor ID"]);
    const info = fieldsOf(event["Executor Info"]);
    executor.host = asString(info.Host);
    executor.cores = asNumber(info["Total Cores"]);
    executor.added = asTime(event.Timestamp);
    this.#runTasks.add(executor);
  }

  removed(event: Fields): void {
    const executor = this.#get(event["Executor ID"]);
    // A lost executor can be removed twice. The first reason is the real one.
    executor.removed ??= asTime(event.Timestamp);
    executor.removedReason ??= asString(event["Removed Reason"]);
    this.#runTasks.add(executor);
  }

  blockManagerAdded(event: Fields): void {
    const manager = fieldsOf(event["Block Manager ID"]);
    const executor = this.#get(manager["Executor ID"]);
    executor.host ??= asString(manager.Host);
    executor.maxMemory = asNumber(event["Maximum Memory"]);
  }

  taskEnded({ row, info }: TaskEvent): void {
    const executor = this.#get(info["Executor ID"]);
    if (executor.added === null) {
      executor.host ??= asString(info.Host);
      this.#runTasks.add(executor);
    }
    sample(executor, row);
  }

  /** A `StageExecutorMetrics` event holds one sample, and an `ExecutorMetricsUpdate` a list of them. */
  sampled(event: Fields): void {
    const executor = this.#get(event["Executor ID"]);
    for (const holder of [event, ...asList(event["Executor Metrics Updated"])]) {
      sample(executor, readTaskRow({ "Task Executor Metrics": fieldsOf(holder)["Executor Metrics"] }));
    }
  }

  list(): Executor[] {
    return [...this.#runTasks];
  }

  #get(value: unknown): Executor {
    const id = asString(value) ?? "";
    let executor = this.#byId.get(id);
    if (!executor) {
      executor = {
        id,
        host: null,
        cores: null,
        added: null,
        removed: null,
        removedReason: null,
        maxMemory: null,
        peakMemory: null,
      };
      this.#byId.set(id, executor);
    }
    return executor;
  }
}

function sample(executor: Executor, row: TaskRow): void {
  const heap = cell(row, COLUMN.heap);
  // All are 0 for a task that ended between two polls.
  if (heap <= 0) return;
  executor.peakMemory ??= { heap: 0, offHeap: 0, execution: 0, storage: 0, jvmResident: 0, pythonResident: 0 };
  const peak = executor.peakMemory;
  peak.heap = Math.max(peak.heap, heap);
  peak.offHeap = Math.max(peak.offHeap, cell(row, COLUMN.offHeap));
  peak.execution = Math.max(peak.execution, cell(row, COLUMN.execution));
  peak.storage = Math.max(peak.storage, cell(row, COLUMN.storage));
  peak.jvmResident = Math.max(peak.jvmResident, cell(row, COLUMN.jvmResident));
  peak.pythonResident = Math.max(peak.pythonResident, cell(row, COLUMN.pythonResident));
}
