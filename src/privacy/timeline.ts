// Redacts the content of a timeline file, field by field under Hudi's own names. A field that is not listed here is
// left out, which includes column statistics and event times.
import { entriesOf, type Fields, isFields } from "../core/json.js";
import type { Names } from "./names.js";
import { redactFileId, redactPartition, redactPath } from "./paths.js";
import { redactSchema } from "./schemas.js";
import { redactCheckpoint } from "./settings.js";
import { redactLabel } from "./text.js";

type Rule = (names: Names, value: unknown) => unknown;

/** Makes a rule that redacts a string, or each string in a list. */
const each =
  (redact: (names: Names, text: string) => string): Rule =>
  (names, value) => {
    if (Array.isArray(value)) return value.map((item) => each(redact)(names, item));
    return typeof value === "string" ? redact(names, value) : null;
  };
const mapOf =
  (redactKey: (names: Names, key: string) => string, rule: Rule): Rule =>
  (names, value) =>
    isFields(value)
      ? Object.fromEntries(entriesOf(value).map(([key, item]) => [redactKey(names, key), rule(names, item)]))
      : null;

const amount: Rule = (_, value) =>
  typeof value === "number" || /^(?:-?[\d.]+|true|false)$/.test(String(value)) ? value : null;
const nested: Rule = (names, value) => {
  if (Array.isArray(value)) return value.map((item) => nested(names, item));
  return isFields(value) ? redactRecord(names, value) : each(redactLabel)(names, value);
};

const RULES: [fields: string, rule: Rule][] = [
  ["fileSizeInBytes|timeTakenInMillis|savepointedAt|version|compacted", amount],
  [
    "operationType|prevCommit|baseInstantTime|policy|timestamp|action|state|commitTime|strategyClassName|startCleanTime|startRollbackTime|startRestoreTime|earliestCommitToRetain|lastCompletedCommitTimestamp|savepointToRestoreTimestamp",
    each(redactLabel),
  ],
  [
    "runtimeStats|operations|metrics|clusteringPlan|inputGroups|slices|strategy|earliestInstantToRetain|instantToRollback|instantsToRollback|RollbackRequests|instantsRollback|commitsRollback|restoreInstantInfo|indexPartitionInfos",
    nested,
  ],
  ["partitionToWriteStats|partitionMetadata|filePathsToBeDeletedPerPartition", mapOf(redactPartition, nested)],
  ["partitionToReplaceFileIds", mapOf(redactPartition, each(redactFileId))],
  ["filesToBeDeletedPerPartition", mapOf(redactPartition, each(redactPath))],
  ["logBlocksToBeDeleted|rollbackLogFiles|logFilesFromFailedCommit", mapOf(redactPath, amount)],
  ["hoodieRestoreMetadata", mapOf(redactLabel, nested)],
  ["partitionPath|partitionsToBeDeleted|metadataPartitionPath|path", each(redactPartition)],
  [
    "dataFilePath|deltaFilePaths|filePath|filesToBeDeleted|successDeleteFiles|failedDeleteFiles|savepointDataFile",
    each(redactPath),
  ],
  ["fileId", each(redactFileId)],
  ["savepointedBy", each((names, user) => names.token("user", user))],
  ["comments", each((names, comment) => names.token("value", comment))],
  ["extraMetadata", redactExtra],
];
const RULE_OF = new Map(RULES.flatMap(([fields, rule]) => fields.split("|").map((field) => [field, rule] as const)));
const COUNTER = /^(?:num|total|TOTAL_)[A-Z]\w*$/;

export function redactRecord(names: Names, record: Fields): Fields {
  const redacted: Fields = {};
  for (const field in record) {
    if (record[field] === null) continue;
    const rule = RULE_OF.get(field) ?? (COUNTER.test(field) ? amount : null);
    if (rule) redacted[field] = rule(names, record[field]);
  }
  return redacted;
}

/** A commit's `extraMetadata`, in which a writer can put anything. */
export function redactExtra(names: Names, extra: unknown): Fields {
  const redact = (key: string, value: string): string => {
    if (key === "schema" || key === "latest_schema") return names.repeated(redactSchema, value);
    return key.includes("checkpoint") ? redactCheckpoint(names, value) : names.token("value", value);
  };
  return Object.fromEntries(
    entriesOf(extra).map(([key, value]) => [names.words(key), redact(key, String(value ?? ""))]),
  );
}
