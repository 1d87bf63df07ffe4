// Redacts a report or parsed evidence by the names of its fields. A string in a field that is not named here becomes
// one token, unless the report's type spells that value out or it is one of this program's sentences.
import { memoize } from "../core/collections.js";
import { asEntries, asFields, type Fields } from "../core/json.js";
import { type Visitor, walkReport } from "../core/walk.js";
import type { Thrown } from "../readers/text/model.js";
import type { Kind, Names, TextRedactor } from "./names.js";
import { redactOwnSql } from "./own-sql.js";
import { redactFileId, redactHost, redactPartition, redactPath } from "./paths.js";
import { soundsLikeProse } from "./places.js";
import { redactSchema } from "./schemas.js";
import { redactCheckpoint, redactKey, redactSetting } from "./settings.js";
import { redactLabel, redactProse, redactSql, redactText, redactValue } from "./text.js";
import { redactExtra, redactRecord } from "./timeline.js";
import { learnThrown } from "./user-messages.js";
import { hasPublicShape, isChoice, isOwnWord, isPublicClass } from "./vocabulary.js";

const as =
  (kind: Kind): TextRedactor =>
  (names, text) =>
    names.token(kind, text);

const column: TextRedactor = (names, path) => {
  for (const name of path.split(/[.,] ?/)) names.keep(name);
  return names.keep(path);
};
/**
 * Redacts a source as a path, except for phrases such as `the command line in ...` and single words such as `backup`.
 */
const source: TextRedactor = (names, text) =>
  (text.startsWith("the ") || isOwnWord(text) ? redactProse : redactPath)(names, text);
/** A table is given by its name, or by the input that it came from. */
const table: TextRedactor = (names, text) => (/^[\w-]+$/.test(text) ? names.keepTable(text) : redactPath(names, text));
const partitions: TextRedactor = (names, list) =>
  list === "none" ? list : list.replace(/[^,\s][^,]*/g, (path) => redactPartition(names, path));

const rowValue: TextRedactor = (names, value) => names.hideRowValue(value);
const partition: TextRedactor = (names, path) => names.hideRowValue(path, redactPartition(names, path));

/** Redacts what a signature captured from a message. If that was a row's value there, sentences lose it too. */
const captured =
  (otherwise: TextRedactor): TextRedactor =>
  (names, text) => {
    const token = names.tokenInPlace(text);
    return token === undefined ? otherwise(names, text) : names.hideRowValue(text, token);
  };

const words: TextRedactor = (names, text) => names.words(text);
/** A stage's texts are Spark's names and stacks, the user's descriptions, and our own reasons. */
const proseOrText: TextRedactor = (names, text) => (soundsLikeProse(text) ? redactProse : redactText)(names, text);

const each = (fields: string, rule: TextRedactor): Record<string, TextRedactor> =>
  Object.fromEntries(fields.split(/\s+/).map((field) => [field, rule]));

/** This program's own sentences. */
const PROSE = `notExamined title detail action risk why whyNot warnings summary text mechanism onlyIf counterIntuitive notice condition
  cautions command possibleCauses answer note notes findings causedBy needs readAs origin shows fix unsettled errors
  blocker resolved unhealthy activity candidates evidence place description releases doubt keeps loss precondition`;
/** Short names of things that are Hudi's, Spark's or this program's. */
const LABELS = `effect id type kind form index variant phase step service check pattern policy strategy operation state status release
  tableType incomingType executorId before after value checks.name steps.name detectors.name overallStatus reason engine vendor role unit
  time instant completionTime prevCommit commit insertedBy began cleanedBefore firstCommit earliestRetained savepoint
  hudiVersion sparkVersion`;
/** The parents of a `key` that names a setting. Any other `key` may be a record's. */
const SETTING_LISTS = new Set(["settings", "unresolved", "changes", "environment", "defaults", "evidence"]);

/** By `parent.field`, by `parent.*` or by `field`, in that order. */
const RULES = new Map<string, TextRedactor>(
  Object.entries({
    ...each(PROSE, redactProse),
    ...each(LABELS, redactLabel),
    ...each(
      "message failure error removedReason excerpt passage context errors.text notices.text exits.text refusedTriggers.text",
      redactText,
    ),
    ...each("class firstHudiFrame jar file applicationId", redactProse),
    ...each("method threads.name type.name", words),
    ...each("column columns columns.name changes.path details.column details.keys", column),
    ...each("location basePath tablePaths path query baseFile logFiles files details.file", redactPath),
    ...each("files.name stored.name deleted.name failed.name appended.name cancelled.name", redactPath),
    ...each("findings.id checked.id", (_, rule) => rule),
    ...each("sql", redactSql),
    ...each(".sql repair.sql rows.sql", redactOwnSql),
    // These hold what a signature captured from a message. The private values in that message have already been learned
    // by the time they are redacted.
    ...each("details.* byRelease.* facts.*", redactProse),
    // This is a `message` at the top level of a report, such as a sweep's error line has.
    ".message": redactProse,
    "code.keys": redactKey,
    // These addresses are made of names from the index of Hudi's code alone.
    ...each("code.issueSearch thrownBy.url", (_, address) => address),
    ...each("table tables tableName table.name", table),
    texts: proseOrText,
    ...each("applicationName application.name before.name after.name", as("app")),
    source,
    ...each("partition partitions namedPartitions", partition),
    ...each("recordKey orderingValue incomingValue storedValue", rowValue),
    unmarked: (names, path) => (path === "the table's root" ? path : redactPartition(names, path)),
    fileId: redactFileId,
    host: redactHost,
    by: as("user"),
    ...each("comment filters", as("value")),
    topic: as("topic"),
    ...each("checkpoint resetTo", redactCheckpoint),
    schema: redactSchema,
    ...each([...SETTING_LISTS].map((list) => `${list}.key`).join(" "), redactKey),
    ...each("details.record details.partition", partition),
    "details.key": (names, key) => (/^[a-z]+(?:\.\w+)+$/.test(key) ? redactValue(names, key) : rowValue(names, key)),
    ...each("details.value details.values", captured(redactValue)),
    "details.bucket": as("bucket"),
  } satisfies Record<string, TextRedactor>),
);

/** A health check's measurements and limits, under keys such as `observed.inconsistent.partitions`. */
function measured(names: Names, key: string, text: string): string | null {
  if (key.startsWith("hoodie.")) return redactSetting(names, key, text);
  const isCount = /^\d+$/.test(text) && !key.endsWith("inconsistent.partitions");
  if (key.endsWith("partitions") && !isCount) return partitions(names, text);
  return /^-?[\d.]+$/.test(text) ? text : null;
}

/** Two passes: the first learns the values in all fields, so that the second also finds them in prose. */
export function redactFields<T>(names: Names, value: T): T {
  learnFields(names, value);
  return walkReport(value, new FieldRedactor(names, false));
}

export function learnFields(names: Names, value: unknown): void {
  walkReport(value, new FieldRedactor(names, true));
}

const undeclared: TextRedactor = (names, text) => {
  if (hasPublicShape(text) || isPublicClass(text)) return text;
  return soundsLikeProse(text) ? redactProse(names, text) : names.token("value", text);
};

class FieldRedactor implements Visitor {
  /** A long report repeats its texts. */
  readonly #memoized = memoize((rule: TextRedactor) => memoize((text: string) => rule(this.names, text)));

  constructor(
    private readonly names: Names,
    private readonly isLearning: boolean,
  ) {}

  text(text: string, field: string, parent: string, key: string | null): string {
    // What `compare` lists under `environment` are versions and counts.
    if (key !== null && parent !== "environment") return this.#keyed(key, text, field, parent);
    const rule = RULES.get(`${parent}.${field}`) ?? RULES.get(`${parent}.*`) ?? RULES.get(field) ?? undeclared;
    const isFixed = rule !== table && rule !== column && isChoice(field, text);
    return isFixed || (this.isLearning && (rule === redactProse || rule === redactLabel))
      ? text
      : this.#memoized(rule)(text);
  }

  record(fields: Fields, field: string): Fields | undefined {
    const { names } = this;
    const mapped = (redact: (key: string, value: unknown) => unknown): Fields =>
      Object.fromEntries(asEntries(fields).map(([key, value]) => [redactKey(names, key), redact(key, value)]));
    if (field === "extra") return redactExtra(names, fields);
    if (field === "records") return mapped((_, record) => redactRecord(names, asFields(record)));
    if (field === "flags") return mapped((flag, value) => redactSetting(names, `--${flag}`, String(value)));
    if (field === "effectiveConfigs") {
      return mapped((key, value) => measured(names, key, String(value)) ?? this.text(String(value), "text", "", null));
    }
    if (typeof fields.message === "string" && Array.isArray(fields.frames))
      learnThrown(names, fields as unknown as Thrown);
    const isPublicFrame = typeof fields.method === "string" && isPublicClass(String(fields.class));
    return isPublicFrame ? { ...fields, ...walkReport({ jar: fields.jar }, this) } : undefined;
  }

  /**
   * Redacts a value that belongs to a key. A proposed value was written by this program, so it is either a number or
   * words that may quote the user's values.
   */
  #keyed(key: string, value: string, field: string, parent: string): string {
    const { names } = this;
    if (field === "proposed") return /^\d+$/.test(value) ? names.keep(value) : this.text(value, "text", "", null);
    return SETTING_LISTS.has(parent) ? redactSetting(names, key, value) : undeclared(names, value);
  }
}
