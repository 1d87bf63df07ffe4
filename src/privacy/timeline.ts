// Redacts the content of a timeline file, field by field under Hudi's own names. A field that is not listed here is
// left out, which includes column statistics and event times.
import { asEntries, type Fields, isFields } from "../core/json.js";
import type { Names, TextRedactor } from "./names.js";
import { redactFileId, redactMetadataPartition, redactPartition, redactPath } from "./paths.js";
import { redactSchema } from "./schemas.js";
import { redactCheckpoint } from "./settings.js";
import { redactLabel } from "./text.js";

/** `partition` redacts a partition of the table whose record this is. */
type Rule = (names: Names, value: unknown, partition: TextRedactor) => unknown;
type StringRule = (names: Names, text: string, partition: TextRedactor) => string;

/** Makes a rule that redacts a string, or each string in a list. */
const each =
  (redact: StringRule): Rule =>
  (names, value, partition) => {
    if (Array.isArray(value)) return value.map((item) => each(redact)(names, item, partition));
    return typeof value === "string" ? redact(names, value, partition) : null;
  };
const mapOf =
  (redactKey: StringRule, rule: Rule): Rule =>
  (names, value, partition) =>
    isFields(value)
      ? Object.fromEntries(
          asEntries(value).map(([key, item]) => [redactKey(names, key, partition), rule(names, item, partition)]),
        )
      : null;

const asPartition: StringRule = (names, path, partition) => partition(names, path);
const asPath: StringRule = (names, path) => redactPath(names, path);
const amount: Rule = (_, value) =>
  typeof value === "number" || /^(?:-?[\d.]+|true|false)$/.test(String(value)) ? value : null;
const nested: Rule = (names, value, partition) => {
  if (Array.isArray(value)) return value.map((item) => nested(names, item, partition));
  return isFields(value) ? redactByRules(names, value, partition) : each(redactLabel)(names, value, partition);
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
  ["partitionToWriteStats|partitionMetadata|filePathsToBeDeletedPerPartition", mapOf(asPartition, nested)],
  ["partitionToReplaceFileIds", mapOf(asPartition, each(redactFileId))],
  ["filesToBeDeletedPerPartition", mapOf(asPartition, each(asPath))],
  ["logBlocksToBeDeleted|rollbackLogFiles|logFilesFromFailedCommit", mapOf(asPath, amount)],
  ["hoodieRestoreMetadata", mapOf(redactLabel, nested)],
  ["partitionPath|partitionsToBeDeleted|path", each(asPartition)],
  ["metadataPartitionPath", each(redactMetadataPartition)],
  [
    "dataFilePath|deltaFilePaths|filePath|filesToBeDeleted|successDeleteFiles|failedDeleteFiles|savepointDataFile",
    each(asPath),
  ],
  ["fileId", each(redactFileId)],
  ["savepointedBy", each((names, user) => names.token("user", user))],
  ["comments", each((names, comment) => names.token("value", comment))],
  ["extraMetadata", redactExtra],
];
const RULE_OF = new Map(RULES.flatMap(([fields, rule]) => fields.split("|").map((field) => [field, rule] as const)));
const COUNTER = /^(?:num|total|TOTAL_)[A-Z]\w*$/;

export const redactRecord = (names: Names, record: Fields): Fields => redactByRules(names, record, redactPartition);
export const redactMetadataRecord = (names: Names, record: Fields): Fields =>
  redactByRules(names, record, redactMetadataPartition);

function redactByRules(names: Names, record: Fields, partition: TextRedactor): Fields {
  const redacted: Fields = {};
  for (const field in record) {
    if (record[field] === null) continue;
    const rule = RULE_OF.get(field) ?? (COUNTER.test(field) ? amount : null);
    if (rule) redacted[field] = rule(names, record[field], partition);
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
    asEntries(extra).map(([key, value]) => [names.words(key), redact(key, String(value ?? ""))]),
  );
}
