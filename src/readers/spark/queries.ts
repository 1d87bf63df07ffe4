import { sum } from "../../core/collections.js";
import { asFields, asList, asNumber, asString, type Fields, numberOrZero } from "../../core/json.js";
import type { EpochMs } from "../../core/units.js";
import { asProperties, asTime } from "./event-fields.js";
import type { SqlExecution, StreamingQuery } from "./model.js";
import type { SharedValues } from "./shared-values.js";

/** Collects SQL executions and structured streaming queries. */
export class Queries {
  readonly executions = new Map<number, SqlExecution>();
  /** By run id: a query that is restarted keeps its id. */
  readonly streams = new Map<string, StreamingQuery>();

  constructor(private readonly shared: SharedValues) {}

  executionStarted(event: Fields, line: number): void {
    const id = numberOrZero(event.executionId);
    const rootId = asNumber(event.rootExecutionId);
    this.executions.set(id, {
      id,
      rootId: rootId === -1 ? null : rootId,
      description: this.shared.text(event.description) ?? "",
      details: this.shared.text(event.details) ?? "",
      plan: this.shared.text(event.physicalPlanDescription) ?? "",
      modifiedConfigs: this.shared.properties(asProperties(event.modifiedConfigs)),
      start: numberOrZero(event.time),
      end: null,
      error: null,
      line,
    });
  }

  executionEnded(event: Fields, line: number): void {
    const execution = this.executions.get(numberOrZero(event.executionId));
    if (!execution) return;
    execution.end = asTime(event.time);
    execution.error = this.shared.text(event.errorMessage) || null;
    execution.line = line;
  }

  streamStarted(event: Fields): void {
    this.#stream(event);
  }

  /** Returns the time at which the trigger ended, or 0. */
  streamProgressed(event: Fields): EpochMs {
    const progress = asFields(event.progress);
    const stream = this.#stream(progress);
    const sources = asList(progress.sources).map(asFields);
    stream.sink = asString(asFields(progress.sink).description);
    stream.sources = sources.map((source) => asString(source.description) ?? "");
    const durations = asFields(progress.durationMs);
    const start = Date.parse(asString(progress.timestamp) ?? "");
    if (Number.isNaN(start)) return 0;
    const end = start + numberOrZero(durations.triggerExecution);
    // Before Spark 3.5 an idle trigger reports progress too, with no `addBatch`.
    if (durations.addBatch !== undefined) {
      const inputRows = sources.length === 0 ? null : sum(sources, (source) => numberOrZero(source.numInputRows));
      stream.batches.push({ id: numberOrZero(progress.batchId), start, end, inputRows });
    }
    return end;
  }

  streamTerminated(event: Fields): void {
    const stream = this.#stream(event);
    stream.terminated = true;
    stream.error = asString(event.exception);
  }

  #stream(ids: Fields): StreamingQuery {
    const runId = asString(ids.runId) ?? "";
    const stream = this.streams.get(runId) ?? {
      id: asString(ids.id) ?? "",
      runId,
      name: asString(ids.name),
      sink: null,
      sources: [],
      batches: [],
      terminated: false,
      error: null,
    };
    this.streams.set(runId, stream);
    return stream;
  }
}
