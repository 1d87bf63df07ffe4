// What evidence other than the trace adds to a pattern: the column, key, file or instant, and at times another verdict.
import { pointerTo, settingOf } from "../../catalog/config.js";
import { present } from "../../core/collections.js";
import type { Pointer } from "../../core/finding.js";
import { series } from "../../core/format.js";
import type { Setting } from "../../core/setting.js";
import { holds, indexOf, LOCK_MODE, LOCK_PROVIDER } from "./conditions.js";
import { type Claim, claim, type Facts, type PatternMatch } from "./facts.js";
import { loadOf, mergeMapClaim } from "./memory.js";
import { driftClaims } from "./silent.js";
import { removalOf, rollbackOf } from "./table-history.js";

/** Its `reasons` are added to the suspect's, unless it `restates` those. The rest replaces. */
export type Refinement = Partial<PatternMatch> & { restates?: boolean };
type Refiner = (facts: Facts, suspect: PatternMatch) => Refinement | Promise<Refinement>;

const settledBy = (...reasons: (Claim | null | false | undefined)[]): Refinement => ({
  reasons: reasons.filter(present),
  settled: reasons.some(present),
});

/** They bear a fault of the source out, and do not settle it: the source's own position is never in the evidence. */
const checkpointClaims: Refiner = ({ checkpoints }) => ({
  reasons: checkpoints.map(({ title, evidence }) => claim(title, ...evidence)),
});

function settingClaim({ settings }: Facts, key: string, lead: string): Claim | null {
  const setting = settingOf(settings, key);
  return setting && claim(`${lead} \`${setting.value}\`.`, pointerTo(setting));
}

const hasFault = ({ faults }: Facts, id: string): boolean => faults?.some(({ pattern }) => pattern === id) ?? false;

const schemaChange: Refiner = async (facts, suspect) =>
  facts.tableColumns || facts.failure?.phase === "compaction"
    ? (await import("./schemas.js")).refineBySchemas(facts, suspect)
    : {};

const missingField: Refiner = (facts, { variant, details: { column } }) => {
  if (variant === "ordering")
    return settledBy(settingClaim(facts, "hoodie.datasource.write.precombine.field", "The ordering field is"));
  if (column === undefined && variant === undefined) {
    return settledBy(settingClaim(facts, "hoodie.datasource.write.recordkey.field", "The record key is"));
  }
  const { failure, incomingColumns } = facts;
  const listed = /Acceptable fields were :\[([^\]]*)/.exec(failure?.trace.cause.message ?? "")?.[1]?.split(", ");
  const names = listed ?? incomingColumns?.map(({ name }) => name) ?? [];
  const twin = names.find((name) => name !== column && name.toLowerCase() === column?.toLowerCase());
  const setting = facts.settings.findLast(({ key, value }) => key.includes("field") && value === column);
  return settledBy(
    failure && twin !== undefined && claim(`The batch has \`${twin}\`, which differs only in letter case.`, failure.at),
    setting && claim(`The name comes from \`${setting.key}\`.`, pointerTo(setting)),
  );
};

const concurrency: Refiner = async (facts, { variant }) => {
  const rollback = variant === "rolled-back" || variant === undefined ? await rollbackOf(facts) : null;
  const locked = holds("locked", facts);
  const shown = [LOCK_MODE, LOCK_PROVIDER].flatMap((key) => settingOf(facts.settings, key) ?? []).map(pointerTo);
  const verdict = locked
    ? variant === "conflict" &&
      claim("Concurrency control is on, so this rejection is routine and no data is lost.", ...shown)
    : locked === false &&
      variant !== "lock" &&
      claim(
        "Urgent: the config has no concurrency mode with a lock provider. If two writers run, they may be corrupting the table.",
        ...(shown.length > 0 ? shown : configFiles(facts)),
      );
  // A bare candidate is borne out only by the rollback.
  if (variant === undefined && !rollback) return {};
  return { ...settledBy(rollback, verdict), ...(rollback && { variant: "rolled-back", confidence: "high" }) };
};

const configFiles = ({ evidence }: Facts): Pointer[] =>
  evidence.configs.flatMap(({ kind, source }) => (kind === "writer-config" ? { kind: "file", path: source } : []));

const outOfMemory: Refiner = (facts) => ({ reasons: loadOf(facts).claims });

const writeMemory: Refiner = (facts, { variant }) => {
  if (variant === "archival") return {};
  const oversized = mergeMapClaim(facts);
  return { reasons: [oversized, ...loadOf(facts).claims].filter(present), settled: oversized !== null };
};

const indexMemory: Refiner = (facts) => {
  const index = indexOf(facts);
  const reasons = loadOf(facts).claims;
  // These indexes have no lookup to size.
  return /BUCKET|INMEMORY|FLINK_STATE/.test(index ?? "") ? { id: "HUDI-RCA-143", reasons } : { reasons };
};

/** Ladder L14: a clean or a stale listing explains a missing file before a dangling one does. */
const missingFile: Refiner = async (facts, { id, variant, details: { file } }) => {
  const removal = file === undefined ? null : await removalOf(facts, file);
  if (removal) return { ...settledBy(removal), id: "HUDI-RCA-115", variant: undefined, confidence: "high" };
  if (hasFault(facts, "HUDI-RCA-026")) return { id: "HUDI-RCA-026", variant: undefined };
  const lost = facts.faults?.find(({ check, detail }) => check === "committed-files" && file && detail.includes(file));
  if (lost) {
    const reason = claim(
      "A commit lists that file and no clean took it, so something outside Hudi did.",
      ...lost.evidence,
    );
    return { ...settledBy(reason), id: "HUDI-RCA-115", variant: undefined, confidence: "high" };
  }
  const listedByMetadata = id === "HUDI-RCA-025" && variant === "compaction" && holds("metadata-table", facts);
  return listedByMetadata ? { id: "HUDI-RCA-115", variant: undefined } : {};
};

const badValue: Refiner = ({ settings }, { details }) => {
  const sameValue = ({ value }: Setting): boolean => value.trim().toLowerCase() === details.value?.toLowerCase();
  const guilty = settings.filter((setting) => setting.key.includes("hoodie.") && sameValue(setting));
  const keys = series([...new Set(guilty.map(({ key }) => `\`${key}\``))]);
  return settledBy(guilty.length > 0 && claim(`That is the value of ${keys}.`, ...guilty.map(pointerTo)));
};

const newerTable: Refiner = ({ tableProperties, hudiVersion }) => {
  const version = settingOf(tableProperties ?? [], "hoodie.table.version");
  const job = hudiVersion ? `, and this job runs Hudi ${hudiVersion.value}` : "";
  return settledBy(version && claim(`The table has version ${version.value}${job}.`, pointerTo(version)));
};

/** A slow timeline server is often only the symptom of a table in a bad state. */
const busyDriver: Refiner = ({ faults }) => ({
  reasons: (faults ?? [])
    .filter(({ pattern }) => /-0(?:18|20|21|22)$/.test(pattern ?? ""))
    .map(({ summary, pattern, evidence }) =>
      claim(`Mend ${pattern} first, as it loads the driver: ${summary}`, ...evidence),
    ),
});

const REFINERS: Record<string, Refiner> = {
  "HUDI-RCA-001": schemaChange,
  "HUDI-RCA-002": missingField,
  "HUDI-RCA-003": schemaChange,
  "HUDI-RCA-004": schemaChange,
  "HUDI-RCA-005": (facts) =>
    settledBy(settingClaim(facts, "hoodie.keygen.timebased.input.dateformat", "The input format is")),
  "HUDI-RCA-006": concurrency,
  "HUDI-RCA-008": (facts) => settledBy(...driftClaims(facts)),
  "HUDI-RCA-012": checkpointClaims,
  "HUDI-RCA-019": checkpointClaims,
  "HUDI-RCA-038": checkpointClaims,
  "HUDI-RCA-014": indexMemory,
  "HUDI-RCA-015": writeMemory,
  "HUDI-RCA-025": missingFile,
  "HUDI-RCA-031": busyDriver,
  "HUDI-RCA-102": newerTable,
  "HUDI-RCA-108": schemaChange,
  "HUDI-RCA-111": schemaChange,
  "HUDI-RCA-115": missingFile,
  "HUDI-RCA-138": outOfMemory,
  "HUDI-RCA-140": badValue,
  "HUDI-RCA-143": outOfMemory,
  "HUDI-RCA-146": outOfMemory,
  "HUDI-RCA-149": (facts) => (hasFault(facts, "HUDI-RCA-032") ? { id: "HUDI-RCA-032" } : {}),
};

/** What a write can trip over once its instant, markers and files are rolled back under it. */
const AFTER_A_ROLLBACK = /-(?:025|031|033|039|115)$/;

/** A second writer's rollback takes a live write's files, and the write then fails in whatever way it next touches them. */
export async function secondWriter(facts: Facts, best: PatternMatch[]): Promise<PatternMatch | null> {
  // HoodieStreamer rolls back its own write when records fail.
  if (!best.every(({ id }) => AFTER_A_ROLLBACK.test(id)) || holds("streamer", facts) !== false) return null;
  const end = facts.operation?.status === "failed" ? facts.operation.end : null;
  if (end === null || !(await rollbackOf(facts, end))) return null;
  return refine(facts, { id: "HUDI-RCA-006", variant: "rolled-back", confidence: "high", reasons: [], details: {} });
}

/** A suspect that a trace gave, in the light of all the other evidence. */
export async function refine(facts: Facts, suspect: PatternMatch): Promise<PatternMatch> {
  const { restates, ...refinement }: Refinement = (await REFINERS[suspect.id]?.(facts, suspect)) ?? {};
  const id = refinement.id ?? suspect.id;
  const faults = (facts.faults ?? []).filter(({ pattern }) => pattern === id);
  return {
    ...suspect,
    ...refinement,
    reasons: [
      ...(restates ? [] : suspect.reasons),
      ...(refinement.reasons ?? []),
      ...faults.map((fault) => claim(fault.summary, ...fault.evidence)),
    ],
    settled: refinement.settled || faults.length > 0,
  };
}
