// What to ask for next, and what to be careful of.
import { NEEDS, type Need, type Pattern, type Symptom } from "../../catalog/patterns.js";
import { isAtLeast, isVendorBuild } from "../../catalog/version.js";
import { present, unique } from "../../core/collections.js";
import type { Finding } from "../../core/finding.js";
import { shellWord } from "../../core/format.js";
import type { CodeAnswer } from "../../rules/failures/code/read-code.js";
import { isFlink } from "../../rules/failures/conditions.js";
import type { Facts } from "../../rules/failures/facts.js";
import { releaseCaution } from "./release.js";
import type { Attribution, Request } from "./report.js";

const VENDORS = { emr: "EMR", glue: "AWS Glue", databricks: "Databricks", dataproc: "Dataproc" };
const WITHOUT_A_FAILURE: Need[] = ["driver-log", "writer-config", "table-properties", "event-log"];

/** The evidence that would show the cause of a symptom which no pattern stands for. */
const FOR_SYMPTOM: Partial<Record<Symptom, Need[]>> = {
  "small-files": ["table"],
  "storage-growth": ["table"],
  "slow-writes": ["event-log", "table"],
};

const HOW_TO_GET: Record<Need, string> = {
  "writer-config": "Save the job's options to a file: properties, JSON, or the code that sets them.",
  "table-properties": "It is in the table's `.hoodie` folder.",
  table: "Add it as another argument. The table is only read.",
  schemas: "Print it just before the write, and save the output to a file.",
  "driver-log":
    "On YARN, `yarn logs -applicationId ID` prints it. On Kubernetes, `kubectl logs` of the driver's pod does.",
  "event-log": "It is in the folder that `spark.eventLog.dir` names, or behind Download in Spark's History Server.",
  "executor-log": "The Executors tab of Spark's UI links to its `stderr`.",
};

const THREAD_DUMP = "a thread dump of the driver (`jstack -l PID`), if it still runs";

/** A Flink job has no driver and no executors. Its JobManager commits, and its TaskManagers write. */
const ON_FLINK: Partial<Record<Need, Pick<Request, "text" | "how">>> = {
  "writer-config": { text: "the job's options", how: "Save its `CREATE TABLE` and `SET` statements to a file." },
  "driver-log": { text: "the JobManager's log", how: "In Flink's web UI it is under Job Manager, then Logs." },
  "executor-log": { text: "the TaskManager's log", how: "In Flink's web UI it is under Task Managers, then Logs." },
};

const mayHang = ({ failure, symptom, evidence }: Facts): boolean =>
  !failure && (symptom ?? "stalled") === "stalled" && evidence.threadDumps.length === 0;

function has(need: Need, { evidence, writers, tableProperties, faults, incomingColumns, failure }: Facts): boolean {
  if (need === "writer-config") return writers.length > 0;
  if (need === "table-properties") return tableProperties !== null;
  if (need === "table") return faults !== null;
  if (need === "schemas") return incomingColumns !== null;
  if (need === "executor-log" && failure?.behind?.trace.firstHudiFrame) return true;
  return evidence.inputs.some(({ kinds }) => kinds.includes(need));
}

/** `suspected` holds the pattern, or else the candidates. */
export function chooseRequests(
  facts: Facts,
  { id, confidence, origin }: Attribution,
  suspected: Pattern[],
  lead: Finding | null,
  code: CodeAnswer | null,
): Request[] {
  // A leading finding already says what evidence to bring next.
  if (lead && !confidence) return [];
  if (code?.wanted) return [{ ...code.wanted, command: null }];
  if (code?.reading.summary && (id || suspected.length === 0)) return [];
  if (confidence?.specifics === "high" || (origin && suspected.length === 0)) return [];
  const usual = (facts.symptom && FOR_SYMPTOM[facts.symptom]) ?? WITHOUT_A_FAILURE;
  const needs = unique(suspected.length > 0 ? suspected.flatMap(({ needs }) => needs) : usual);
  const lacking = needs.filter((need) => !has(need, facts) && !(need === "event-log" && isFlink(facts)));
  const answered = facts.failure && needs.length > 0 && lacking.length === 0;
  const questions = answered ? [] : unique(suspected.flatMap((pattern) => pattern.questions));
  return [
    ...lacking.map((need) => ({
      text: NEEDS[need],
      how: HOW_TO_GET[need],
      ...(isFlink(facts) && ON_FLINK[need]),
      command: need.startsWith("table") ? withTable(facts) : null,
    })),
    ...[mayHang(facts) && !isFlink(facts) && THREAD_DUMP, !facts.hudiVersion && "`--hudi-version`", ...questions]
      .filter(present)
      .map((text) => ({ text, command: null })),
  ];
}

/**
 * Builds the command that would add the table to the diagnosis. A path that the evidence names is only suggested, and
 * never opened without being asked for.
 */
function withTable({ evidence, operation }: Facts): string | null {
  const path = operation?.path ?? evidence.logs.flatMap(({ tablePaths }) => tablePaths).at(-1);
  const words = [...evidence.inputs.map(({ source }) => source), path?.replace(/^file:(?:\/\/)?/, "") ?? ""];
  const readable = path !== undefined && /^(?:s3[an]?:|file:|\/)/.test(path);
  return readable ? `hudi-rca diagnose ${words.map(shellWord).join(" ")}` : null;
}

/** Only what bears on this failure: fixes that the release lacks, and what changes how to read them or the steps. */
export function chooseCautions(facts: Facts, pattern: Pattern | undefined, triage: boolean): string[] {
  const version = facts.hudiVersion?.value ?? null;
  const fixes = (pattern?.fixes ?? []).flatMap((fix) => {
    const has = isAtLeast(version, fix.version);
    // The short report for a bare trace has room only for the fixes that the job's release is known to lack.
    if (has || (triage && has === null)) return [];
    return `From Hudi ${fix.version}, ${fix.what}.${has === null ? "" : ` Yours is ${version}, so an upgrade may help.`}`;
  });
  const vendor = facts.evidence.logs.map((log) => log.vendor).find(present);
  const builder = vendor ? VENDORS[vendor] : version && isVendorBuild(version) && "a vendor";
  return [
    releaseCaution(facts.releaseFit, facts.hudiVersion),
    ...fixes,
    fixes.length > 0 && builder && `A Hudi build from ${builder} may already hold later fixes.`,
  ].filter(present);
}
