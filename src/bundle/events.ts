// Redacts one event of Spark's log, keeping only the fields on an allow-list. It keeps Spark's own names, so the result
// is still an event log.
import { filterMap } from "../core/collections.js";
import { type Fields, isFields } from "../core/json.js";
import { maskText } from "../core/secrets.js";
import { parseDescription } from "../derive/run/descriptions.js";
import type { Names, TextRedactor } from "../privacy/names.js";
import { redactHost, redactPath } from "../privacy/paths.js";
import { isPlatformKey, redactKey, redactSetting } from "../privacy/settings.js";
import { redactLabel, redactSql, redactText } from "../privacy/text.js";
import { isPublicClass } from "../privacy/vocabulary.js";
import { withoutScopeId } from "../readers/spark/scope.js";
import { redactPlan } from "./plans.js";
import { redactScans, rowCountAccumulables } from "./scans.js";

export const KEPT_EVENT =
  /^(?:SparkListener(?:LogStart|EnvironmentUpdate|Application(?:Start|End)|Job(?:Start|End)|Stage(?:Submitted|Completed|ExecutorMetrics)|Task(?:Start|End)|Executor(?:Added|Removed|MetricsUpdate)|BlockManagerAdded)|DBCEventLoggingListenerMetadata|org\.apache\.spark\.sql\.(?:execution\.ui\.SparkListener(?:SQLExecution(?:Start|End)|SQLAdaptiveExecutionUpdate|DriverAccumUpdates)|streaming\.StreamingQueryListener\$Query(?:Started|Progress|Idle|Terminated)Event))$/;

/** The objects and lists that are entered. The numbers and switches in them are Spark's measurements, and stay. */
const CONTAINERS = new Set(
  `Stage Info,Stage IDs,Parent IDs,RDD Info,Storage Level,Job Result,Exception,Stack Trace,Task Info,Task End Reason,
Task Metrics,Shuffle Read Metrics,Shuffle Write Metrics,Input Metrics,Output Metrics,Task Executor Metrics,Executor Metrics,
Executor Metrics Updated,Executor Info,Block Manager ID,Block Manager Address,JVM Information,accumUpdates,progress,durationMs,sources,sink`.split(
    /,\n?/,
  ),
);

const rules = (fields: string, rule: TextRedactor): [string, TextRedactor][] =>
  fields.split(",").map((field) => [field, rule]);

/** The strings that are kept. */
const STRINGS = new Map([
  ...rules("Event", (_, name) => name),
  ...rules("timestamp", (_, time) => (Number.isNaN(Date.parse(time)) ? "" : time)),
  ...rules("Spark Version,Java Version,Scala Version,App ID,App Attempt ID,Executor ID,Result,Reason", redactLabel),
  ...rules("Name,Declaring Class,Method Name,File Name,Class Name", redactLabel),
  ...rules("Stage Name,Callsite,Details,details", redactText),
  ...rules("Message,Description,Full Stack Trace,Failure Reason,Loss Reason,Removed Reason,Kill Reason", redactText),
  ...rules("errorMessage,exception,id,runId", redactText),
  ...rules("description", redactDescription),
  ...rules("Scope", redactScope),
  ...rules("physicalPlanDescription", redactPlan),
  ...rules("Host", redactHost),
  ...rules("User", (names, user) => names.token("user", user)),
  ...rules("App Name,name", (names, app) => names.token("app", app)),
]);

/** The properties of a job or a stage, besides Hudi's settings. */
const LOCAL_PROPERTIES = new Map([
  ...rules("spark.job.description,spark.jobGroup.id", redactDescription),
  ...rules("spark.rdd.scope", redactScope),
  ...rules("spark.scheduler.pool,sql.streaming.queryId", redactText),
  ...rules("spark.sql.execution.id,streaming.sql.batchId", (_, id) => id.replace(/\D/g, "")),
]);

const HUDI_KEY = /^(?:spark\.)?hoodie\./;
/**
 * Redacted strings are cached, because stages repeat their stacks and call sites. The cache is emptied when it holds
 * this many characters.
 */
const MOST_REMEMBERED = 8_000_000;

export class EventRedactor {
  readonly #known = new Map<TextRedactor, Map<string, string>>();
  #remembered = 0;
  #lastProperties: { original: Fields | null; redacted: Fields } = { original: null, redacted: {} };

  constructor(private readonly names: Names) {}

  object(fields: Fields): Fields {
    // A frame of a public class has nothing of the user's.
    const isPublicFrame = isPublicClass(String(fields["Declaring Class"] ?? ""));
    this.#learnMessage(fields);
    const kept: Fields = {};
    for (const field in fields) {
      const value = fields[field];
      const redacted = isPublicFrame && STRINGS.has(field) ? value : this.#value(field, value);
      if (redacted !== undefined) kept[field] = redacted;
    }
    const rowCounts = "Stage Name" in fields ? rowCountAccumulables(fields.Accumulables) : [];
    if (rowCounts.length > 0) kept.Accumulables = rowCounts;
    return kept;
  }

  /** A failure gives its message alone first, and only then the trace that shows whose message it is. */
  #learnMessage({ "Full Stack Trace": trace }: Fields): void {
    if (typeof trace === "string") this.#string(redactText, trace);
  }

  #value(field: string, value: unknown): unknown {
    if (field === "sparkPlanInfo") return redactScans(this.names, value);
    if (typeof value === "number" || typeof value === "boolean") return value;
    if (typeof value === "string") return this.#string(STRINGS.get(field), value);
    if (Array.isArray(value)) return CONTAINERS.has(field) ? value.map((item) => this.#value(field, item)) : undefined;
    if (!isFields(value)) return undefined;
    if (field === "Properties") return this.#localProperties(value);
    if (!CONTAINERS.has(field)) return this.#properties(field, value);
    return field.endsWith("Metrics") ? this.#metrics(value) : this.object(value);
  }

  /** Most of a task's metrics are 0, which is also what an absent one reads as. */
  #metrics(fields: Fields): Fields {
    const kept: Fields = {};
    for (const field in fields) if (fields[field] !== 0) kept[field] = this.#value(field, fields[field]);
    return kept;
  }

  /** The parser gives a job and its stages the same object of properties, so it is redacted once. */
  #localProperties(original: Fields): Fields {
    if (original === this.#lastProperties.original) return this.#lastProperties.redacted;
    const redacted = picked(original, (key, value) => {
      const local = this.#string(LOCAL_PROPERTIES.get(key), value);
      return local !== undefined ? [key, local] : HUDI_KEY.test(key) ? this.#setting(key, value) : null;
    });
    this.#lastProperties = { original, redacted };
    return redacted;
  }

  #setting(key: string, value: string): [string, string] {
    return [redactKey(this.names, key), redactSetting(this.names, key, value)];
  }

  #properties(field: string, properties: Fields): Fields | undefined {
    const { names } = this;
    switch (field) {
      case "Spark Properties":
      case "modifiedConfigs":
        return picked(properties, (key, value) =>
          HUDI_KEY.test(key) || isPlatformKey(key) ? this.#setting(key, value) : null,
        );
      case "System Properties":
        return picked(properties, (key, value) =>
          key === "sun.java.command" ? [key, redactCommandLine(names, value)] : null,
        );
      case "Classpath Entries":
        return picked(properties, (path) => (path.includes("hudi") ? [redactPath(names, path), ""] : null));
      default:
        return undefined;
    }
  }

  #string(rule: TextRedactor | undefined, original: string): string | undefined {
    if (!rule) return undefined;
    // Each scope has a new id, which would defeat the cache.
    const text = rule === redactScope ? withoutScopeId(original) : original;
    const known = this.#known.get(rule) ?? new Map<string, string>();
    let redacted = known.get(text);
    if (redacted === undefined) {
      redacted = rule(this.names, text);
      this.#known.set(rule, known.set(text, redacted));
      this.#remembered += text.length;
      if (this.#remembered > MOST_REMEMBERED) {
        this.#known.clear();
        this.#remembered = 0;
      }
    }
    return redacted;
  }
}

function picked(properties: Fields, pick: (key: string, value: string) => [string, string] | null): Fields {
  return Object.fromEntries(filterMap(Object.keys(properties), (key) => pick(key, String(properties[key]))));
}

/** A job's description is Hudi's, a call site, or else the user's own: often the whole SQL statement. */
function redactDescription(names: Names, description: string): string {
  const isHudis = parseDescription(description) !== null;
  const isSparks = /^\s*id = \S+\s+runId = /m.test(description);
  return (isHudis || isSparks ? redactText : redactSql)(names, description);
}

/** JSON in a string, of which only the name is read. */
function redactScope(names: Names, scope: string): string {
  const name = /"name":"((?:[^"\\]|\\.)*)/.exec(scope)?.[1] ?? "";
  return JSON.stringify({ id: "0", name: redactLabel(names, name) });
}

/** The driver's command line has lost its quoting, so each word is taken as the value of the flag before it. */
function redactCommandLine(names: Names, line: string): string {
  let flag = "";
  return maskText(line).replace(/\S+/g, (word) => {
    if (word === "--arg") return word;
    const before = flag;
    flag = /^--[\w-]+$/.test(word) ? word : "";
    if (flag) return names.words(word);
    const [, key, value] = /^([\w.-]+)=(.*)$/.exec(word) ?? [];
    if (key === undefined || value === undefined) return redactSetting(names, before, word);
    return `${redactKey(names, key)}=${redactSetting(names, key, value)}`;
  });
}
