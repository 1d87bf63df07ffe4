// The points that Hudi's timeline archiver does not pass, from its `getCommitInstantsToArchive`.
import { present } from "../../core/collections.js";
import { backlogOf } from "./backlog.js";
import { blockedBy } from "./blocked.js";
import type { HealthVerdict } from "./check.js";
import { cleaner } from "./checks/cleaner.js";
import { mdtCompaction } from "./checks/mdt-compaction.js";
import { savepoint } from "./checks/savepoint.js";
import type { Examination } from "./examination.js";
import type { Sheet } from "./sheet.js";

export interface Hold {
  kind:
    | "savepoint"
    | "pending-instant"
    | "metadata-compaction"
    | "uncleaned-replace"
    | "compaction"
    | "cleaner-retention";
  /** `null` when it holds the whole timeline. */
  time: string | null;
  /** How many writes it keeps active. */
  kept: number;
  /** A `routine` hold lifts by itself; a `fault` is unhealthy on its own account. */
  nature: "routine" | "fault" | "unsettled";
  what: string;
  details?: Partial<Pick<HealthVerdict, "instant" | "cause" | "action" | "pattern">>;
}

/** Between Hudi's default minimum and maximum of active writes. */
const RANGE = 10;
const PENDING_WRITES = ["write", "compaction", "logcompaction", "clustering"];

export async function holdsOn(exam: Examination, sheet: Sheet, mostKept: number): Promise<Hold[]> {
  const [metadata, pending, ...others] = await Promise.all([
    metadataHold(exam),
    pendingHold(exam),
    savepointHold(exam),
    replaceHold(exam, mostKept),
    retentionHold(exam),
    compactionHold(exam, sheet),
  ]);
  // One instant can stop both; the chain through the metadata table tells the whole story.
  const isSame =
    metadata?.nature === "fault" && metadata.kept > mostKept && metadata.details?.instant === pending?.time;
  return [metadata, !isSame && pending, ...others].filter(present);
}

async function savepointHold(exam: Examination): Promise<Hold | null> {
  const time = (await exam.fault(savepoint))?.instant;
  if (!time) return null;
  const details = { instant: time, cause: savepoint, pattern: "HUDI-RCA-020" };
  return { kind: "savepoint", time, kept: exam.writesFrom(time), nature: "fault", what: `savepoint ${time}`, details };
}

async function pendingHold(exam: Examination): Promise<Hold | null> {
  const pending = (await exam.pending()).find(({ kind }) => PENDING_WRITES.includes(kind));
  if (!pending) return null;
  const { time, kind, writer } = pending;
  const { stuck, details } = await blockedBy(exam, pending);
  const nature = writer === "alive" ? "routine" : stuck ? "fault" : "unsettled";
  // The last write before it stays too.
  return {
    kind: "pending-instant",
    time,
    kept: exam.writesFrom(time) + 1,
    nature,
    what: `pending ${kind} ${time}`,
    details,
  };
}

async function metadataHold(exam: Examination): Promise<Hold | null> {
  const metadata = await exam.metadata();
  const { verdict } = await exam.judge(mdtCompaction);
  if (!metadata || (verdict.status === "SKIPPED" && !verdict.needs)) return null;
  const time = backlogOf(await metadata.instants()).last?.time ?? null;
  return {
    kind: "metadata-compaction",
    time,
    kept: exam.writesFrom(time ?? ""),
    nature: ({ HEALTHY: "routine", UNHEALTHY: "fault", SKIPPED: "unsettled" } as const)[verdict.status],
    what: "the metadata table's next compaction",
    details: { instant: verdict.instant, cause: mdtCompaction },
  };
}

/** A replace commit must stay until a clean has passed it, or readers would see the files that it replaced. */
async function replaceHold(exam: Examination, mostKept: number): Promise<Hold | null> {
  const clean = await exam.lastClean();
  const from = clean?.result?.earliestRetained ?? clean?.instant.time ?? "";
  const time = exam.completed("replacecommit").find((replace) => replace.time >= from)?.time;
  if (!time) return null;
  const kept = exam.writesFrom(time);
  const nature = (await exam.fault(cleaner)) ? "fault" : kept <= mostKept ? "routine" : "unsettled";
  const action =
    "Only a clean that passes this replace commit releases it. Check that the cleaner runs, and what it retains.";
  const details = { instant: time, cause: cleaner, action };
  return {
    kind: "uncleaned-replace",
    time,
    kept,
    nature,
    what: `replace commit ${time}, which no clean has passed`,
    details,
  };
}

/** A cleaner that is keeping up shows its retention, which Hudi's archival limits follow. */
async function retentionHold(exam: Examination): Promise<Hold | null> {
  const clean = await exam.lastClean();
  const time = clean?.result?.earliestRetained;
  if (!clean || !time || clean.result?.policy !== "KEEP_LATEST_BY_HOURS" || exam.writesFrom(clean.instant.time) > RANGE)
    return null;
  return {
    kind: "cleaner-retention",
    time,
    kept: exam.writesFrom(time) + RANGE,
    nature: "routine",
    what: "the cleaner's retention",
  };
}

/** Enough delta commits stay to trigger the next compaction. */
function compactionHold(exam: Examination, sheet: Sheet): Hold | null {
  if (exam.table.properties.type !== "MERGE_ON_READ") return null;
  const { last, deltas } = backlogOf(exam.instants);
  const trigger = sheet.number("hoodie.compact.inline.max.delta.commits").value;
  const time = (deltas.length < trigger ? (last ?? deltas[0]) : deltas.at(-trigger))?.time;
  return time
    ? { kind: "compaction", time, kept: exam.writesFrom(time), nature: "routine", what: "the next compaction" }
    : null;
}
