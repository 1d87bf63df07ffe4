// Decodes the plans and results of table services, from the records of every table version.
import { present, sum } from "../../core/collections.js";
import {
  amountOf,
  entriesOf,
  type Fields,
  fieldsOf,
  isFields,
  nameOf,
  recordsOf,
  stringOf,
  stringsOf,
} from "../../core/json.js";
import { MIB } from "../../core/units.js";
import type { Action, Deletions, FileRef, InstantRef, PlannedSlice, Result, ServicePlan } from "./model.js";

export function planOf(action: Action, record: Fields): ServicePlan | null {
  if ("operations" in record) return compactionPlan(recordsOf(record.operations));
  if (isFields(record.clusteringPlan)) return clusteringPlan(record.clusteringPlan);
  if (Object.keys(record).length === 0) return null;
  switch (action) {
    case "clean":
      return cleanPlan(record);
    case "rollback":
      return rollbackPlan(record);
    case "restore":
      return {
        kind: "restore",
        targets: instantsOf(record.instantsToRollback),
        savepoint: stringOf(record.savepointToRestoreTimestamp),
      };
    case "indexing":
      return { kind: "indexing", partitions: indexPartitions(record) };
    default:
      return null;
  }
}

export function resultOf(action: Action, record: Fields): Result | null {
  if (Object.keys(record).length === 0) return null;
  switch (action) {
    case "clean":
      return {
        kind: "clean",
        policy: stringOf(recordsOf(Object.values(fieldsOf(record.partitionMetadata)))[0]?.policy),
        earliestRetained: stringOf(record.earliestCommitToRetain),
        ...deletionsOf(record, [record]),
      };
    case "rollback":
      return undoing("rollback", record, [record], instantsOf(record.instantsRollback, record.commitsRollback));
    case "restore": {
      const rollbacks = entriesOf(record.hoodieRestoreMetadata).flatMap(([, each]) => recordsOf(each));
      return undoing("restore", record, rollbacks, instantsOf(record.restoreInstantInfo, record.instantsToRollback));
    }
    case "savepoint":
      return {
        kind: "savepoint",
        by: stringOf(record.savepointedBy),
        at: amountOf(record.savepointedAt),
        comment: stringOf(record.comments),
        files: filesOf([record], (partition) => stringsOf(partition.savepointDataFile)),
      };
    case "indexing":
      return { kind: "indexing", partitions: indexPartitions(record) };
    default:
      return null;
  }
}

function compactionPlan(operations: Fields[]): ServicePlan {
  const total = (metric: string, unit: number): number | null => {
    const amounts = operations.map(({ metrics }) => amountOf(fieldsOf(metrics)[metric]));
    return amounts.includes(null) ? null : sum(amounts, (amount) => (amount ?? 0) * unit);
  };
  return {
    kind: "compaction",
    slices: operations.map(sliceOf),
    logBytes: total("TOTAL_LOG_FILES_SIZE", 1),
    ioBytes: total("TOTAL_IO_MB", MIB),
  };
}

function clusteringPlan({ inputGroups, strategy }: Fields): ServicePlan {
  const groups = recordsOf(inputGroups);
  return {
    kind: "clustering",
    slices: groups.flatMap(({ slices }) => recordsOf(slices).map(sliceOf)),
    groups: groups.length,
    outputFileGroups: sum(groups, (group) => amountOf(group.numOutputFileGroups) ?? 0),
    strategy: stringOf(fieldsOf(strategy).strategyClassName),
  };
}

function cleanPlan(record: Fields): ServicePlan {
  const version2 = entriesOf(record.filePathsToBeDeletedPerPartition).flatMap(([partition, files]) =>
    refs(partition, stringsOf(recordsOf(files).map((file) => file.filePath))),
  );
  const version1 = entriesOf(record.filesToBeDeletedPerPartition).flatMap(([partition, files]) =>
    refs(partition, stringsOf(files)),
  );
  return {
    kind: "clean",
    policy: stringOf(record.policy),
    earliestRetained: stringOf(fieldsOf(record.earliestInstantToRetain).timestamp),
    files: version2.length > 0 ? version2 : version1,
    partitions: stringsOf(record.partitionsToBeDeleted),
  };
}

function rollbackPlan(record: Fields): ServicePlan {
  return {
    kind: "rollback",
    target: instantsOf([record.instantToRollback])[0] ?? null,
    files: recordsOf(record.RollbackRequests).flatMap((request) =>
      refs(stringOf(request.partitionPath) ?? "", [
        ...stringsOf(request.filesToBeDeleted),
        ...Object.keys(fieldsOf(request.logBlocksToBeDeleted)),
      ]),
    ),
  };
}

function undoing(kind: "rollback" | "restore", record: Fields, rollbacks: Fields[], targets: InstantRef[]): Result {
  const appended = filesOf(rollbacks, (partition) => Object.keys(fieldsOf(partition.rollbackLogFiles)));
  const cancelled = filesOf(rollbacks, (partition) => Object.keys(fieldsOf(partition.logFilesFromFailedCommit)));
  return { kind, targets, appended, cancelled, ...deletionsOf(record, rollbacks) };
}

function deletionsOf(whole: Fields, parts: Fields[]): Deletions {
  return {
    tookMs: amountOf(whole.timeTakenInMillis),
    deleted: filesOf(parts, (partition) => stringsOf(partition.successDeleteFiles)),
    failed: filesOf(parts, (partition) => stringsOf(partition.failedDeleteFiles)),
  };
}

function filesOf(records: Fields[], pathsOf: (partition: Fields) => string[]): FileRef[] {
  return records
    .flatMap((record) => entriesOf(record.partitionMetadata))
    .flatMap(([partition, fields]) => refs(partition, pathsOf(fieldsOf(fields))));
}

const refs = (partition: string, paths: string[]): FileRef[] =>
  paths.map((path) => ({ partition, name: nameOf(path) }));

function sliceOf({ partitionPath, fileId, dataFilePath, deltaFilePaths }: Fields): PlannedSlice {
  const basePath = stringOf(dataFilePath);
  return {
    partition: stringOf(partitionPath) ?? "",
    fileId: stringOf(fileId) ?? "",
    baseFile: basePath && nameOf(basePath),
    logFiles: stringsOf(deltaFilePaths).map(nameOf),
  };
}

/** Old records name instants by their times alone. */
function instantsOf(described: unknown, times?: unknown): InstantRef[] {
  const instants = recordsOf(described).flatMap(({ commitTime, action }) =>
    typeof commitTime === "string" ? [{ time: commitTime, action: stringOf(action) }] : [],
  );
  return instants.length > 0 ? instants : stringsOf(times).map((time) => ({ time, action: null }));
}

function indexPartitions({ indexPartitionInfos }: Fields): string[] {
  return recordsOf(indexPartitionInfos)
    .map((info) => stringOf(info.metadataPartitionPath))
    .filter(present);
}
