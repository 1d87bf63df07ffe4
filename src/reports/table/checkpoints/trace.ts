import { numberOf } from "../../../catalog/config.js";
import { present } from "../../../core/collections.js";
import { SCHEMA_VERSION } from "../../../core/report.js";
import type { Setting } from "../../../core/setting.js";
import type { EpochMs } from "../../../core/units.js";
import { type Instant, isCompletedWrite, isService, type Table, totalsOf } from "../../../readers/hudi/table.js";
import { asOfFor } from "../../../rules/health/as-of.js";
import { kindOf } from "../../../rules/health/pending.js";
import { findingsIn } from "./findings.js";
import { positionIn } from "./positions.js";
import type { CheckpointsReport } from "./report.js";
import { type CheckpointedWrite, roundsOf } from "./rounds.js";

/** More than Hudi keeps active, unless archival is stuck. */
const USUAL_LAST = 100;

export interface CheckpointsOptions {
  /** How many of the newest writes to read. */
  last?: number | undefined;
  archived?: boolean | undefined;
  /** HoodieStreamer's `--source-limit`. Without it, or the setting, a limit is inferred from equal rounds. */
  sourceLimit?: number | undefined;
  settings?: readonly Setting[] | undefined;
  /** The present. Without it no clock is read, and a stream is never called idle. */
  now?: EpochMs | undefined;
}

/** Follows the source checkpoint through a table's newest writes. */
export async function traceCheckpoints(table: Table, options: CheckpointsOptions = {}): Promise<CheckpointsReport> {
  const { last = USUAL_LAST, archived = false, settings = [], now } = options;
  const [instants, asOf] = await Promise.all([archived ? table.allInstants() : table.instants(), asOfFor(table, now)]);
  const all = instants.filter((instant) => isCompletedWrite(instant) && kindOf(instant) === "write");
  const chosen = all.slice(-last);
  const rounds = roundsOf((await table.map(chosen, (instant) => writeOf(table, instant))).filter(present));
  const sourceLimit = options.sourceLimit ?? numberOf(settings, "hoodie.streamer.kafka.source.maxEvents");
  const latest = rounds.findLast(({ checkpoint }) => checkpoint !== null);
  const unread = table.hasContent
    ? []
    : ["checkpoints are inside the commit files, and the input is only a listing of them"];
  return {
    schemaVersion: SCHEMA_VERSION,
    kind: "table-checkpoints",
    basePath: table.location,
    tableName: table.properties.name,
    rounds,
    omitted: all.length - chosen.length,
    latest: latest?.checkpoint ? { instant: latest.instant, checkpoint: latest.checkpoint } : null,
    findings: findingsIn(rounds, { sourceLimit, now: asOf.basis === "now" ? asOf.time : null }),
    warnings: [...table.warnings, ...unread],
  };
}

async function writeOf(table: Table, instant: Instant): Promise<CheckpointedWrite | null> {
  const commit = await table.commit(instant);
  if (!commit || isService(commit)) return null;
  const { inserts, updates, deletes } = totalsOf(commit);
  const { time, start } = instant;
  return {
    instant: time,
    start,
    operation: commit.operation,
    records: inserts + updates + deletes,
    position: positionIn(commit.extra),
  };
}
