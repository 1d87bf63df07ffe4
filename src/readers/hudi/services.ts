// Decodes the plans and results of table services, from the records of every table version.
import { present, sum } from "../../core/collections.js";
import {
  asAmount,
  asEntries,
  asFields,
  asListOfFields,
  asNonEmptyString,
  asStrings,
  type Fields,
  isFields,
  lastPathPart,
} from "../../core/json.js";
import { MIB } from "../../core/units.js";
import type { Action, Deletions, FileRef, InstantRef, PlannedSlice, Result, ServicePlan } from "./model.js";

export function parsePlan(action: Action, record: Fields): ServicePlan | null {
  if ("operations" in record) return compactionPlan(asListOfFields(record.operations));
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
        targets: parseInstantRefs(record.instantsToRollback),
        savepoint: asNonEmptyString(record.savepointToRestoreTimestamp),
      };
    case "indexing":
      return { kind: "indexing", partitions: indexPartitions(record) };
    default:
      return null;
  }
}

export function parseResult(action: Action, record: Fields): Result | null {
  if (Object.keys(record).length === 0) return null;
  switch (action) {
    case "clean":
      return {
        kind: "clean",
        policy: asNonEmptyString(asListOfFields(Object.values(asFields(record.partitionMetadata)))[0]?.policy),
        earliestRetained: asNonEmptyString(record.earliestCommitToRetain),
        ...parseDeletions(record, [record]),
      };
    case "rollback":
      return undoResult(
        "rollback",
        record,
        [record],
        parseInstantRefs(record.instantsRollback, record.commitsRollback),
      );
    case "restore": {
      const rollbacks = asEntries(record.hoodieRestoreMetadata).flatMap(([, each]) => asListOfFields(each));
      return undoResult(
        "restore",
        record,
        rollbacks,
        parseInstantRefs(record.restoreInstantInfo, record.instantsToRollback),
      );
    }
    case "savepoint":
      return {
        kind: "savepoint",
        by: asNonEmptyString(record.savepointedBy),
        at: asAmount(record.savepointedAt),
        comment: asNonEmptyString(record.comments),
        files: filesByPartition([record], (partition) => asStrings(partition.savepointDataFile)),
      };
    case "indexing":
      return { kind: "indexing", partitions: indexPartitions(record) };
    default:
      return null;
  }
}

function compactionPlan(operations: Fields[]): ServicePlan {
  const total = (metric: string, unit: number): number | null => {
    const amounts = operations.map(({ metrics }) => asAmount(asFields(metrics)[metric]));
    return amounts.includes(null) ? null : sum(amounts, (amount) => (amount ?? 0) * unit);
  };
  return {
    kind: "compaction",
    slices: operations.map(parseSlice),
    logBytes: total("TOTAL_LOG_FILES_SIZE", 1),
    ioBytes: total("TOTAL_IO_MB", MIB),
  };
}

function clusteringPlan({ inputGroups, strategy }: Fields): ServicePlan {
  const groups = asListOfFields(inputGroups);
  return {
    kind: "clustering",
    slices: groups.flatMap(({ slices }) => asListOfFields(slices).map(parseSlice)),
    groups: groups.length,
    outputFileGroups: sum(groups, (group) => asAmount(group.numOutputFileGroups) ?? 0),
    strategy: asNonEmptyString(asFields(strategy).strategyClassName),
  };
}

function cleanPlan(record: Fields): ServicePlan {
  const version2 = asEntries(record.filePathsToBeDeletedPerPartition).flatMap(([partition, files]) =>
    fileRefs(partition, asStrings(asListOfFields(files).map((file) => file.filePath))),
  );
  const version1 = asEntries(record.filesToBeDeletedPerPartition).flatMap(([partition, files]) =>
    fileRefs(partition, asStrings(files)),
  );
  return {
    kind: "clean",
    policy: asNonEmptyString(record.policy),
    earliestRetained: asNonEmptyString(asFields(record.earliestInstantToRetain).timestamp),
    files: version2.length > 0 ? version2 : version1,
    partitions: asStrings(record.partitionsToBeDeleted),
  };
}

function rollbackPlan(record: Fields): ServicePlan {
  return {
    kind: "rollback",
    target: parseInstantRefs([record.instantToRollback])[0] ?? null,
    files: asListOfFields(record.RollbackRequests).flatMap((request) =>
      fileRefs(asNonEmptyString(request.partitionPath) ?? "", [
        ...asStrings(request.filesToBeDeleted),
        ...Object.keys(asFields(request.logBlocksToBeDeleted)),
      ]),
    ),
  };
}

function undoResult(kind: "rollback" | "restore", record: Fields, rollbacks: Fields[], targets: InstantRef[]): Result {
  const appended = filesByPartition(rollbacks, (partition) => Object.keys(asFields(partition.rollbackLogFiles)));
  const cancelled = filesByPartition(rollbacks, (partition) =>
    Object.keys(asFields(partition.logFilesFromFailedCommit)),
  );
  return { kind, targets, appended, cancelled, ...parseDeletions(record, rollbacks) };
}

function parseDeletions(whole: Fields, parts: Fields[]): Deletions {
  return {
    tookMs: asAmount(whole.timeTakenInMillis),
    deleted: filesByPartition(parts, (partition) => asStrings(partition.successDeleteFiles)),
    failed: filesByPartition(parts, (partition) => asStrings(partition.failedDeleteFiles)),
  };
}

function filesByPartition(records: Fields[], pathsOf: (partition: Fields) => string[]): FileRef[] {
  return records
    .flatMap((record) => asEntries(record.partitionMetadata))
    .flatMap(([partition, fields]) => fileRefs(partition, pathsOf(asFields(fields))));
}

const fileRefs = (partition: string, paths: string[]): FileRef[] =>
  paths.map((path) => ({ partition, name: lastPathPart(path) }));

function parseSlice({ partitionPath, fileId, dataFilePath, deltaFilePaths }: Fields): PlannedSlice {
  const basePath = asNonEmptyString(dataFilePath);
  return {
    partition: asNonEmptyString(partitionPath) ?? "",
    fileId: asNonEmptyString(fileId) ?? "",
    baseFile: basePath && lastPathPart(basePath),
    logFiles: asStrings(deltaFilePaths).map(lastPathPart),
  };
}

/** Old records name instants by their times alone. */
function parseInstantRefs(described: unknown, times?: unknown): InstantRef[] {
  const instants = asListOfFields(described).flatMap(({ commitTime, action }) =>
    typeof commitTime === "string" ? [{ time: commitTime, action: asNonEmptyString(action) }] : [],
  );
  return instants.length > 0 ? instants : asStrings(times).map((time) => ({ time, action: null }));
}

function indexPartitions({ indexPartitionInfos }: Fields): string[] {
  return asListOfFields(indexPartitionInfos)
    .map((info) => asNonEmptyString(info.metadataPartitionPath))
    .filter(present);
}
