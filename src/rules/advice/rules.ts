import type { Rule } from "../rule.js";
import type { AdviceFacts } from "./facts.js";
import gcPressure from "./spark/gc-pressure.js";
import idleCores from "./spark/idle-cores.js";
import inputComputedTwice from "./spark/input-computed-twice.js";
import memoryHeadroom from "./spark/memory-headroom.js";
import retriedTasks from "./spark/retried-tasks.js";
import skewedTasks from "./spark/skewed-tasks.js";
import slowInput from "./spark/slow-input.js";
import speculativeWrites from "./spark/speculative-writes.js";
import spill from "./spark/spill.js";
import tinyTasks from "./spark/tiny-tasks.js";
import tooFewTasks from "./spark/too-few-tasks.js";
import compactionIoCap from "./table/compaction-io-cap.js";
import emptyCommits from "./table/empty-commits.js";
import insertRepeatsKeys from "./table/insert-repeats-keys.js";
import neverCompacted from "./table/never-compacted.js";
import noOrderingField from "./table/no-ordering-field.js";
import partitionCount from "./table/partition-count.js";
import recordIndexSize from "./table/record-index-size.js";
import recordSizeEstimate from "./table/record-size-estimate.js";
import retention from "./table/retention.js";
import schemaOnRead from "./table/schema-on-read.js";
import tinyPartitions from "./table/tiny-partitions.js";
import undersizedFiles from "./table/undersized-files.js";
import bloomOnRandomKeys from "./writes/bloom-on-random-keys.js";
import costlyMetadataIndex from "./writes/costly-metadata-index.js";
import indexReadsEveryKey from "./writes/index-reads-every-key.js";
import listingStorage from "./writes/listing-storage.js";
import manySmallCommits from "./writes/many-small-commits.js";
import manySmallFiles from "./writes/many-small-files.js";
import slowInlineService from "./writes/slow-inline-service.js";
import slowMarkers from "./writes/slow-markers.js";
import upsertWithoutUpdates from "./writes/upsert-without-updates.js";
import writeAmplification from "./writes/write-amplification.js";

export const ADVICE_RULES: readonly Rule<AdviceFacts>[] = [
  skewedTasks,
  tooFewTasks,
  tinyTasks,
  spill,
  gcPressure,
  retriedTasks,
  speculativeWrites,
  inputComputedTwice,
  slowInput,
  idleCores,
  memoryHeadroom,
  indexReadsEveryKey,
  bloomOnRandomKeys,
  upsertWithoutUpdates,
  writeAmplification,
  manySmallFiles,
  manySmallCommits,
  slowInlineService,
  costlyMetadataIndex,
  listingStorage,
  slowMarkers,
  noOrderingField,
  insertRepeatsKeys,
  neverCompacted,
  compactionIoCap,
  undersizedFiles,
  recordSizeEstimate,
  recordIndexSize,
  partitionCount,
  tinyPartitions,
  retention,
  emptyCommits,
  schemaOnRead,
];
