// For each threshold: a run made from one number, a value that is found, and the nearest that is not.
import { baseFiles, builtFacts, commits, stage, tasks, write, written } from "../../support/built-run.ts";

const [MIB, GIB] = [2 ** 20, 2 ** 30];
/** A stage that keeps four slots busy for so long. */
export const even = (phase, seconds, fields) => stage(phase, tasks(4, seconds), fields);
export const oneWrite = (stages, fields, options) => builtFacts([write(stages, fields)], options);
export const onTable = (table, settings, options) => oneWrite([even("write", 10)], { settings }, { table, ...options });

const skewed = (slowest, typical) => oneWrite([stage("write", [slowest, ...tasks(3, typical)])]);
const idle = (busy, driver) => oneWrite([even("write", busy)], { driver });
const memory = (peak, { heap = "10g", seconds = 300 } = {}) =>
  oneWrite(
    [even("write", seconds)],
    {},
    {
      spark: { "spark.executor.memory": heap },
      peakMemory: { heap: 9 * GIB, jvmResident: 0, pythonResident: 0, ...peak },
    },
  );
export const lookup = (index, pairs, records, options) =>
  oneWrite(
    [
      even("index-lookup", 60, {
        step: index === "bloom" ? "bloom-probe" : "read-stored-keys",
        shuffleWriteRecords: pairs,
      }),
      even("write", 10, { shuffleReadRecords: records }),
    ],
    { index, settings: options?.settings },
    options,
  );
const wrote = (fields) =>
  oneWrite([even("write", 60)], { type: "bulk_insert", written: written(fields) }, { table: {} });
const smallFiles = (files, partitions, each) => wrote({ inserted: 1, files, partitions, bytes: files * each });
const loop = (count, records) =>
  builtFacts(Array(count).fill(write([even("write", 5, { shuffleReadRecords: records })])));
export const compacting = (writing, service, count = 1, settings = {}) =>
  builtFacts(
    Array(count).fill(
      write([even("write", writing)], {
        settings,
        service: write([even("compaction", service)], { type: "compaction" }),
      }),
    ),
  );
const indexing = (writing, seconds) =>
  oneWrite([even("write", writing), even("metadata-write", seconds)], {
    settings: { "hoodie.metadata.index.bloom.filter.enable": true },
  });
const deltas = (count) => commits(count, { action: "deltacommit", logFiles: 1 });
const guessed = (count, bytes) =>
  onTable({ baseFiles: baseFiles(count, { records: 122_880, bytes: 122_880 * bytes }) });
const emptied = (empty, full) => onTable({ commits: [...commits(empty, { files: 0 }), ...commits(full, {}, empty)] });

const partitionsWith = (count, records) =>
  onTable({ baseFiles: baseFiles(count, { records }).map((file, at) => ({ ...file, partition: `p${at}` })) });

export const CASES = {
  "skewed-tasks.ratio": [(typical) => skewed(100, typical), 20, 20.1],
  "skewed-tasks.slowestSeconds": [
    (slowest) => builtFacts(Array(5).fill(write([stage("write", [slowest, 0.1])]))),
    3,
    2.9,
  ],
  "too-few-tasks.slotShare": [(count) => oneWrite([stage("dedupe", tasks(count, 60))], {}, { slots: 100 }), 50, 51],
  "too-few-tasks.taskSeconds": [(seconds) => oneWrite([stage("dedupe", [seconds])], {}, { slots: 100 }), 5, 4.9],
  "tiny-tasks.tasks": [(count) => oneWrite([stage("dedupe", tasks(count, 0.2))], {}, { slots: 2 }), 100, 99],
  "tiny-tasks.tasksPerSlot": [(count) => oneWrite([stage("dedupe", tasks(count, 0.2))], {}, { slots: 8 }), 200, 199],
  "tiny-tasks.medianMs": [(ms) => oneWrite([stage("dedupe", tasks(1000, ms / 1000))]), 200, 201],
  "spill.mibPerSecond": [(mib) => oneWrite([even("dedupe", 100, { diskBytesSpilled: mib * MIB })]), 200, 199],
  "gc-pressure.share": [(jvmGcTime) => oneWrite([even("write", 100, { jvmGcTime })]), 40_000, 39_900],
  "retried-tasks": [
    (wastedTimeMs) => oneWrite([even("write", 100, { numFailedTasks: 1, with: { wastedTimeMs } })]),
    5000,
    4900,
  ],
  "speculative-writes": [
    (phase) => oneWrite([even(phase, 10, { with: { speculation: { launched: 1 } } })]),
    "write",
    "dedupe",
  ],
  "input-computed-twice": [
    (inputRecords) =>
      oneWrite([even("source-read", 10, { inputRecords: 500 }), even("source-read", 10, { inputRecords })]),
    500,
    501,
  ],
  "slow-input.share": [(seconds) => oneWrite([even("source-read", seconds), even("write", 100)]), 100, 99],
  "slow-input.seconds": [(seconds) => oneWrite([even("source-read", seconds)]), 30, 29],
  "idle-cores.busyShare": [(busy) => idle(busy, 7000), 2990, 3000],
  "idle-cores.idleCoreMinutes": [(driver) => idle(10, driver), 900, 899],
  "memory-headroom.fullShare": [(gib) => memory({ jvmResident: gib * GIB }), 10.5, 10.4],
  "memory-headroom.emptyShare": [(gib) => memory({ heap: gib * GIB }), 3.9, 4],
  "memory-headroom.heapGib": [(heap) => memory({ heap: GIB }, { heap }), "4g", "4095m"],
  "memory-headroom.minutes": [(seconds) => memory({ heap: GIB }, { seconds }), 300, 299],
  "index-reads-every-key.keysPerRecord": [(keys) => lookup("simple", keys, 1000), 20_000, 19_999],
  "bloom-on-random-keys.filesPerKey": [(pairs) => lookup("bloom", pairs, 1000), 3000, 2999],
  "upsert-without-updates.commits": [
    (count) =>
      oneWrite([even("index-lookup", 60)], { index: "simple" }, { table: { commits: commits(count, { updates: 0 }) } }),
    4,
    3,
  ],
  "write-amplification.ratio": [(amplification) => wrote({ updated: 1, amplification }), 20, 19.9],
  "many-small-files.files": [(files) => smallFiles(files, 1, MIB), 100, 99],
  "many-small-files.filesPerPartition": [(partitions) => smallFiles(400, partitions, MIB), 100, 101],
  "many-small-files.meanMib": [(mib) => smallFiles(400, 1, mib * MIB), 12, 12.1],
  "many-small-commits.commits": [(count) => loop(count, 50), 10, 9],
  "many-small-commits.records": [(records) => loop(10, records), 10_000, 10_001],
  "slow-inline-service.share": [(seconds) => compacting(80, seconds), 20, 19.9],
  "slow-inline-service.seconds": [(seconds) => compacting(1, seconds, 5), 2, 1.9],
  "costly-metadata-index.share": [(seconds) => indexing(80, seconds), 20, 19.9],
  "costly-metadata-index.seconds": [(seconds) => indexing(1, seconds), 8, 7.9],
  "listing-storage.seconds": [
    (seconds) => oneWrite([even("listing", seconds)], { settings: { "hoodie.metadata.enable": false } }),
    5,
    4.9,
  ],
  "slow-markers.share": [
    (seconds) => oneWrite([even("write", 90), even("commit", seconds, { step: "delete-markers" })]),
    10,
    9.9,
  ],
  "no-ordering-field": [
    (updates) => onTable({ properties: { orderingFields: [] }, commits: commits(2, { updates }) }),
    1,
    0,
  ],
  "insert-repeats-keys.partitions": [
    (partitions) => onTable({ commits: commits(2, { operation: "insert", spread: "same", partitions }) }),
    3,
    2,
  ],
  "never-compacted.triggers": [
    (count) => onTable({ properties: { type: "MERGE_ON_READ" }, commits: deltas(count) }),
    11,
    10,
  ],
  "compaction-io-cap.usedShare": [
    (mib) =>
      onTable({ compaction: { time: "1", slices: 3, ioBytes: mib * MIB } }, { "hoodie.compaction.target.io": 500 }),
    500,
    499,
  ],
  "undersized-files.sizeShare": [(mib) => onTable({ baseFiles: baseFiles(2000, { bytes: mib * MIB }) }), 39.9, 40],
  "undersized-files.surplusFiles": [(count) => onTable({ baseFiles: baseFiles(count, { bytes: 1000 }) }), 501, 500],
  "record-size-estimate.files": [(count) => guessed(count, 100), 10, 9],
  "record-size-estimate.error": [(bytes) => guessed(10, bytes), 341, 342],
  "record-index-size.fileGroupGib": [(bytes) => onTable({ recordIndex: Array(10).fill(bytes) }), GIB + 1, GIB],
  "partition-count.many": [(partitions) => onTable({ partitions }), 10_000, 9999],
  "tiny-partitions.partitions": [(count) => partitionsWith(count, 1), 100, 99],
  "tiny-partitions.rows": [(records) => partitionsWith(100, records), 99, 100],
  "retention.commits": [(count) => onTable({ commits: commits(count), retainedMs: 600_000 }), 15, 14],
  "retention.shortMinutes": [(minutes) => onTable({ commits: commits(20), retainedMs: minutes * 60_000 }), 59, 60],
  "retention.timelineFiles": [
    (kept) => onTable({ commits: commits(20) }, { "hoodie.keep.max.commits": kept }),
    834,
    833,
  ],
  "empty-commits.share": [(full) => emptied(20, full), 20, 21],
  "empty-commits.commits": [(empty) => emptied(empty, 0), 10, 9],
  "schema-on-read": [(version) => onTable({ schemaHistoryStart: "1000" }, {}, { version }), "1.2.0", "1.3.0"],
};
