import { sum } from "../../core/collections.js";
import type { EpochMs } from "../../core/units.js";
import { amountOf, type Json, listOf, numberOf, objectOf, propertiesOf, stringOf, timeOf } from "./json.js";
import type { SqlExecution, StreamingQuery } from "./model.js";
import type { SharedValues } from "./shared-values.js";

/** Collects SQL executions and structured streaming queries. */
export class Queries {
  readonly executions = new Map<number, SqlExecution>();
  /** By run id: a query that is restarted keeps its id. */
  readonly streams = new Map<string, StreamingQuery>();

  constructor(private readonly shared: SharedValues) {}

  executionStarted(event: Json, line: number): void {
    const id = amountOf(event.executionId);
    const rootId = numberOf(event.rootExecutionId);
    this.executions.set(id, {
      id,
      rootId: rootId === -1 ? null : rootId,
      description: this.shared.text(event.description) ?? "",
      details: this.shared.text(event.details) ?? "",
      plan: this.shared.text(event.physicalPlanDescription) ?? "",
      modifiedConfigs: this.shared.properties(propertiesOf(event.modifiedConfigs)),
      start: amountOf(event.time),
      end: null,
      error: null,
      line,
    });
  }

  executionEnded(event: Json, line: number): void {
    const execution = this.executions.get(amountOf(event.executionId));
    if (!execution) return;
    execution.end = timeOf(event.time);
    execution.error = this.shared.text(event.errorMessage) || null;
    execution.line = line;
  }

  streamStarted(event: Json): void {
    this.#stream(event);
  }

  /** Returns the time at which the trigger ended, or 0. */
  streamProgressed(event: Json): EpochMs {
    const progress = objectOf(event.progress);
    const stream = this.#stream(progress);
    const sources = listOf(progress.sources).map(objectOf);
    stream.sink = stringOf(objectOf(progress.sink).description);
    stream.sources = sources.map((source) => stringOf(source.description) ?? "");
    const durations = objectOf(progress.durationMs);
    const start = Date.parse(stringOf(progress.timestamp) ?? "");
    if (Number.isNaN(start)) return 0;
    const end = start + amountOf(durations.triggerExecution);
    // Before Spark 3.5 an idle trigger reports progress too, with no `addBatch`.
    if (durations.addBatch !== undefined) {
      const inputRows = sources.length === 0 ? null : sum(sources, (source) => amountOf(source.numInputRows));
      stream.batches.push({ id: amountOf(progress.batchId), start, end, inputRows });
    }
    return end;
  }

  streamTerminated(event: Json): void {
    const stream = this.#stream(event);
    stream.terminated = true;
    stream.error = stringOf(event.exception);
  }

  #stream(ids: Json): StreamingQuery {
    const runId = stringOf(ids.runId) ?? "";
    const stream = this.streams.get(runId) ?? {
      id: stringOf(ids.id) ?? "",
      runId,
      name: stringOf(ids.name),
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
