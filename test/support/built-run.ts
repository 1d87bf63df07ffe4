// Small invented runs and tables, for tests that need one number on each side of a line.
import { TimeOfStages } from "../../src/derive/run/accounts.ts";
import { IdleTime } from "../../src/derive/run/idle-time.ts";
import { gatherAdviceFacts } from "../../src/rules/advice/facts.ts";

const NEVER_IDLE = { driver: new IdleTime("driver", 0), executors: new IdleTime("executors", 0) };
const START = Date.UTC(2026, 0, 1);
const METRICS =
  "numFailedTasks numKilledTasks jvmGcTime peakExecutionMemory memoryBytesSpilled diskBytesSpilled inputBytes inputRecords shuffleReadBytes shuffleReadRecords shuffleWriteBytes shuffleWriteRecords";
const settingsOf = (values) =>
  Object.entries(values).map(([key, value]) => ({ key, value: `${value}`, origin: "test" }));
const flat = (value) => ({ min: value, p25: value, median: value, p75: value, p95: value, max: value });

export const tasks = (count, seconds) => Array(count).fill(seconds);

/** A stage: `seconds` lists its tasks. Other fields are metrics, or under `with`, fields of Spark's stage. */
export const stage = (phase, seconds, { step = null, with: own = {}, ...metrics } = {}) => ({
  phase,
  seconds,
  step,
  own,
  metrics,
});

/** A write whose stages run one after another, followed by `driver` seconds with no task. */
export const write = (stages, fields = {}) => ({ stages, ...fields });

export function builtRun(writes, { slots = 4, spark = {}, version = "1.2.0", peakMemory = null } = {}) {
  const [operations, stages] = [[], []];
  let now = START;
  function addOperation({ stages: parts, settings = {}, driver = 0, service, ...fields }, parent) {
    const operation = {
      ...{ id: operations.length + 1, kind: parent ? "service" : "write", type: "upsert", table: "trips", parent },
      ...{ status: "succeeded", lane: 0, batchId: null, sqlExecutionId: 1, index: null, written: null, start: now },
      settings: settingsOf(settings),
      ...fields,
    };
    operations.push(operation);
    const first = stages.length;
    for (const part of parts) {
      stages.push(phasedOf(part, stages.length, operation.id, now, slots));
      now = stages.at(-1).end;
    }
    if (service) addOperation(service, operation.id);
    now += driver * 1000;
    operation.end = now;
    operation.time = {
      ...new TimeOfStages(operation, stages.slice(first), NEVER_IDLE),
      driverMs: driver * 1000,
      concurrentMs: 0,
    };
  }
  for (const each of writes) addOperation(each, null);
  const span = { start: START, end: now };
  const driverMs = operations.reduce((total, { time }) => total + time.driverMs, 0);
  return {
    run: {
      log: { location: "built" },
      warnings: [],
      application: { ...span, name: "built", sparkVersion: "3.5.5" },
      environment: { spark, jvm: {}, system: {} },
      executors: [{ id: "1", cores: slots, added: START, removed: null, peakMemory }],
      stages: stages.map((phased) => phased.stage),
    },
    timeline: {
      ...span,
      hudiVersion: { value: version },
      settings: [],
      operations,
      stages,
      time: { ...new TimeOfStages(span, stages, NEVER_IDLE), driverMs, concurrentMs: 0 },
    },
    tables: [],
    warnings: [],
  };
}

function phasedOf({ phase, seconds, step, own, metrics }, id, operation, start, slots) {
  const sorted = seconds.map((each) => each * 1000).sort((a, b) => a - b);
  const taskTimeMs = sorted.reduce((a, b) => a + b);
  const wallMs = Math.max(sorted.at(-1), taskTimeMs / slots);
  const at = (q) => sorted[Math.floor(q * sorted.length)];
  const all = { ...Object.fromEntries(METRICS.split(" ").map((name) => [name, 0])), ...metrics };
  const each = (name) => flat(all[name] / sorted.length);
  return structuredClone({
    ...{ start, end: start + wallMs, wallMs, operation, row: id, call: { phase, step, fused: [] } },
    stage: {
      ...{
        id,
        attempt: 0,
        status: "succeeded",
        numTasks: sorted.length,
        parentIds: [id - 1],
        taskTimeMs,
        wastedTimeMs: 0,
        peakTaskMemory: 0,
      },
      ...{
        rdds: [{ parentIds: [], scope: "Scan", storageLevel: null }],
        slowestTask: null,
        failures: [],
        speculation: null,
      },
      metrics: { ...all, numCompleteTasks: sorted.length, executorRunTime: taskTimeMs },
      quantiles: {
        duration: { ...flat(at(0.5)), p25: at(0.25), max: sorted.at(-1) },
        ...{
          diskBytesSpilled: each("diskBytesSpilled"),
          shuffleReadRecords: each("shuffleReadRecords"),
        },
      },
      ...own,
    },
  });
}

export const written = (fields) => ({
  inserted: 0,
  updated: 0,
  deleted: 0,
  records: 0,
  files: 1,
  partitions: 1,
  bytes: 2 ** 27,
  amplification: 1,
  slowestTask: null,
  ...fields,
});

/** Commits a minute apart. */
export const commits = (count, fields = {}, from = 0) =>
  Array.from({ length: count }, (_, at) => ({
    ...{ time: String(1000 + from + at), start: START + (from + at) * 60_000, operation: "upsert", ingests: true },
    ...{ action: "commit", requestedAs: "commit", state: "completed", spread: `${from + at}`, logFiles: 0 },
    ...{ files: 1, partitions: 1, inserts: 10, updates: 10, deletes: 0 },
    ...fields,
  }));

export const baseFiles = (count, fields) =>
  Array(count).fill({ partition: "lima", time: "1000", bytes: 2 ** 27, records: 1e6, ...fields });

export const history = ({ properties, commits: own = commits(1), ...fields } = {}) => ({
  ...{ location: "/lake/trips", commits: own, instants: own, baseFiles: [], partitions: 1, retainedMs: null },
  ...{ recordIndex: [], compaction: null, columns: [], schemaHistoryStart: null },
  properties: {
    ...{ name: "trips", type: "COPY_ON_WRITE", version: 9, source: "main", metadataPartitions: ["files"] },
    ...{ recordKeyFields: ["id"], partitionFields: ["city"], orderingFields: ["ts"] },
    ...properties,
  },
  ...fields,
});

export function builtFacts(writes, { table, ...options } = {}) {
  const { run, timeline } = builtRun(writes, options);
  return gatherAdviceFacts(run, timeline, table ? [history(table)] : []);
}
