// Finds the points that Hudi's timeline archiver does not pass, following its `getCommitInstantsToArchive`. Each such
// point is called a hold here.

import { present } from "../../core/collections.js";
import { measureBacklog } from "../../derive/table/backlog.js";
import { blockedBy } from "./blocked.js";
import type { FaultDetails, HealthContext } from "./check.js";
import { cleaner } from "./checks/cleaner.js";
import { mdtCompaction } from "./checks/mdt-compaction.js";
import { savepoint } from "./checks/savepoint.js";

export interface Hold {
  kind:
    | "savepoint"
    | "pending-instant"
    | "metadata-compaction"
    | "uncleaned-replace"
    | "compaction"
    | "cleaner-retention";
  /** The instant that archival stops at. It is `null` when the whole timeline is held. */
  time: string | null;
  /** How many writes it keeps active. */
  kept: number;
  /**
   * A `routine` hold goes away by itself. A `fault` is a problem that a health check reports. For an `unsettled` one
   * the evidence cannot tell which it is.
   */
  nature: "routine" | "fault" | "unsettled";
  what: string;
  details?: FaultDetails;
}

/** The difference between Hudi's default minimum and maximum number of active writes. */
const RANGE = 10;
const PENDING_WRITES = ["write", "compaction", "logcompaction", "clustering"];

export async function holdsOn(context: HealthContext, mostKept: number): Promise<Hold[]> {
  const [metadata, pending, ...others] = await Promise.all([
    metadataHold(context),
    pendingHold(context),
    savepointHold(context),
    replaceHold(context, mostKept),
    retentionHold(context),
    compactionHold(context),
  ]);
  // One instant can stop both; the chain through the metadata table tells the whole story.
  const isSame =
    metadata?.nature === "fault" && metadata.kept > mostKept && metadata.details?.instant === pending?.time;
  return [metadata, !isSame && pending, ...others].filter(present);
}

async function savepointHold(context: HealthContext): Promise<Hold | null> {
  const time = (await context.judge(savepoint)).fault?.instant;
  if (!time) return null;
  const details = { instant: time, cause: savepoint, pattern: "HUDI-RCA-020" };
  return {
    kind: "savepoint",
    time,
    kept: context.writesFrom(time),
    nature: "fault",
    what: `savepoint ${time}`,
    details,
  };
}

async function pendingHold(context: HealthContext): Promise<Hold | null> {
  const pending = (await context.pending()).find(({ kind }) => PENDING_WRITES.includes(kind));
  if (!pending) return null;
  const { time, kind, writer } = pending;
  const { stuck, details } = await blockedBy(context, pending);
  const nature = writer === "alive" ? "routine" : stuck ? "fault" : "unsettled";
  // The last write before it stays too.
  return {
    kind: "pending-instant",
    time,
    kept: context.writesFrom(time) + 1,
    nature,
    what: `pending ${kind} ${time}`,
    details,
  };
}

async function metadataHold(context: HealthContext): Promise<Hold | null> {
  const metadata = await context.metadata();
  const { verdict, fault } = await context.judge(mdtCompaction);
  if (!metadata || verdict.status === "not-applicable") return null;
  const time = measureBacklog(await metadata.instants()).last?.time ?? null;
  return {
    kind: "metadata-compaction",
    time,
    kept: context.writesFrom(time ?? ""),
    nature: fault ? "fault" : verdict.status === "clear" ? "routine" : "unsettled",
    what: "the metadata table's next compaction",
    details: { instant: verdict.instant, cause: mdtCompaction },
  };
}

/** A replace commit must stay until a clean has passed it, or readers would see the files that it replaced. */
async function replaceHold(context: HealthContext, mostKept: number): Promise<Hold | null> {
  const clean = await context.lastClean();
  const from = clean?.result?.earliestRetained ?? clean?.instant.time ?? "";
  const time = context.completed("replacecommit").find((replace) => replace.time >= from)?.time;
  if (!time) return null;
  const kept = context.writesFrom(time);
  const nature = (await context.judge(cleaner)).fault ? "fault" : kept <= mostKept ? "routine" : "unsettled";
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
async function retentionHold(context: HealthContext): Promise<Hold | null> {
  const clean = await context.lastClean();
  const time = clean?.result?.earliestRetained;
  if (
    !clean ||
    !time ||
    clean.result?.policy !== "KEEP_LATEST_BY_HOURS" ||
    context.writesFrom(clean.instant.time) > RANGE
  )
    return null;
  return {
    kind: "cleaner-retention",
    time,
    kept: context.writesFrom(time) + RANGE,
    nature: "routine",
    what: "the cleaner's retention",
  };
}

/** Enough delta commits stay to trigger the next compaction. */
function compactionHold(context: HealthContext): Hold | null {
  if (context.table.properties.type !== "MERGE_ON_READ") return null;
  const { last, deltas } = measureBacklog(context.instants);
  const trigger = context.log.number("hoodie.compact.inline.max.delta.commits").value;
  const time = (deltas.length < trigger ? (last ?? deltas[0]) : deltas.at(-trigger))?.time;
  return time
    ? { kind: "compaction", time, kept: context.writesFrom(time), nature: "routine", what: "the next compaction" }
    : null;
}
