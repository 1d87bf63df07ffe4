// Redacts a report or parsed evidence by the names of its fields. A string in any other field is free text.
import { memoize } from "../core/collections.js";
import { entriesOf, type Fields, fieldsOf, isFields } from "../core/json.js";
import { VALUE_FIELDS } from "../core/walk.js";
import type { Kind, Names, TextRedactor } from "./names.js";
import { redactFileId, redactHost, redactPartition, redactPath } from "./paths.js";
import { redactSchema } from "./schemas.js";
import { redactCheckpoint, redactKey, redactSetting } from "./settings.js";
import { redactText, redactValue } from "./text.js";
import { redactExtra, redactRecord } from "./timeline.js";
import { isOwnWord, isPublicClass } from "./vocabulary.js";

const as =
  (kind: Kind): TextRedactor =>
  (names, text) =>
    names.token(kind, text);

const column: TextRedactor = (names, path) => {
  for (const name of path.split(/[.,] ?/)) names.keep(name);
  return names.keep(path);
};
/** A path, but for `the command line in ...` and for single words such as `backup`. */
const source: TextRedactor = (names, text) =>
  (text.startsWith("the ") || isOwnWord(text) ? redactText : redactPath)(names, text);
/** A table is given by its name, or by the input that it came from. */
const table: TextRedactor = (names, text) => (/^[\w-]+$/.test(text) ? names.keepTable(text) : redactPath(names, text));
const partitions: TextRedactor = (names, list) =>
  list === "none" ? list : list.replace(/[^,\s][^,]*/g, (path) => redactPartition(names, path));

/** By `field`, or by `parent.field`, which goes first. */
const RULES = new Map<string, TextRedactor>(
  Object.entries({
    source,
    location: redactPath,
    basePath: redactPath,
    tablePaths: redactPath,
    path: redactPath,
    query: redactPath,
    table,
    tableName: table,
    partition: redactPartition,
    partitions: redactPartition,
    unmarked: (names, path) => (path === "the table's root" ? path : redactPartition(names, path)),
    fileId: redactFileId,
    host: redactHost,
    by: as("user"),
    comment: as("value"),
    topic: as("topic"),
    checkpoint: redactCheckpoint,
    resetTo: redactCheckpoint,
    schema: redactSchema,
    key: redactKey,
    "application.name": as("app"),
    "before.name": as("app"),
    "after.name": as("app"),
    "columns.name": column,
    "changes.path": column,
    "details.column": column,
    "details.keys": column,
    "details.file": redactPath,
    "details.record": redactPartition,
    "details.key": redactValue,
    "details.value": redactValue,
    "details.values": redactValue,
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

/** Two passes: the first learns from the fields whose meaning is known, so that the second finds their values in prose. */
export function redactFields<T>(names: Names, value: T): T {
  learnFields(names, value);
  return new Walk(
    names,
    memoize((text: string) => redactText(names, text)),
  ).value(value, "", "") as T;
}

export function learnFields(names: Names, value: unknown): void {
  new Walk(names, (text) => text).value(value, "", "");
}

class Walk {
  constructor(
    private readonly names: Names,
    private readonly prose: (text: string) => string,
  ) {}

  value(value: unknown, field: string, parent: string): unknown {
    if (typeof value === "string") {
      const rule = RULES.get(`${parent}.${field}`) ?? RULES.get(field);
      return rule ? rule(this.names, value) : this.prose(value);
    }
    if (Array.isArray(value)) return value.map((item) => this.value(item, field, parent));
    return isFields(value) ? this.#object(value, field) : value;
  }

  #object(fields: Fields, field: string): unknown {
    const { names } = this;
    const mapped = (redact: (key: string, value: unknown) => unknown): Fields =>
      Object.fromEntries(entriesOf(fields).map(([key, value]) => [redactKey(names, key), redact(key, value)]));
    // A script holds invented rows, and only what an allow-list let in.
    if (field === "reproduction") return fields;
    if (field === "extra") return redactExtra(names, fields);
    if (field === "records") return mapped((_, record) => redactRecord(names, fieldsOf(record)));
    if (field === "flags") return mapped((flag, value) => redactSetting(names, `--${flag}`, String(value)));
    if (field === "effectiveConfigs") {
      return mapped((key, value) => measured(names, key, String(value)) ?? this.prose(String(value)));
    }
    if (typeof fields.method === "string" && isPublicClass(String(fields.class))) {
      return { ...fields, jar: this.value(fields.jar, "jar", field) };
    }
    // What `compare` lists under `environment` are versions and counts.
    const hasKey = typeof fields.key === "string" && field !== "environment";
    const copy = { ...fields };
    for (const name in fields) {
      const value = fields[name];
      if (typeof value === "number" || value === null) continue;
      const isSetting = typeof value === "string" && hasKey && VALUE_FIELDS.has(name);
      copy[name] = isSetting ? this.#setting(String(fields.key), value, name) : this.value(value, name, field);
    }
    return copy;
  }

  /** What is proposed is this program's own: a number, or words that may quote the user's values. */
  #setting(key: string, value: string, field: string): string {
    if (field !== "proposed") return redactSetting(this.names, key, value);
    return /^\d+$/.test(value) ? this.names.keep(value) : this.prose(value);
  }
}
