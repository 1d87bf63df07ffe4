// Builds the report of `table checkpoints`.

import { SCHEMA_VERSION } from "../../../core/report.js";
import type { Setting } from "../../../core/setting.js";
import type { EpochMs } from "../../../core/units.js";
import { chooseFlinkJob } from "../../../derive/flink-job.js";
import { findReferenceTime } from "../../../derive/table/as-of.js";
import { deriveTableFacts } from "../../../derive/table/facts.js";
import { readRounds } from "../../../derive/table/rounds.js";
import { isWrittenByFlink } from "../../../derive/table/writer.js";
import type { Table } from "../../../readers/hudi/table.js";
import type { ProcessLog } from "../../../readers/text/model.js";
import { CHECKPOINT_RULES, judgeCheckpoints } from "../../../rules/checkpoints.js";
import { FLINK_COMMIT_RULES } from "../../../rules/flink/index.js";
import type { Overrides } from "../../../rules/rule.js";
import { refuseUnknownThresholds } from "../../../rules/thresholds.js";
import { traceFlinkCheckpoints } from "./flink.js";
import type { CheckpointsReport } from "./report.js";

export interface CheckpointsOptions {
  /** How many of the newest writes to read. */
  last?: number | undefined;
  archived?: boolean | undefined;
  /** HoodieStreamer's `--source-limit`. Without it, or the setting, a limit is inferred from equal rounds. */
  sourceLimit?: number | undefined;
  settings?: readonly Setting[] | undefined;
  /** The logs of Flink's JobManager. */
  logs?: readonly ProcessLog[] | undefined;
  /** The present. Without it no clock is read, and a stream is never called idle. */
  now?: EpochMs | undefined;
  /** By `<rule id>.<name>`. */
  thresholds?: Overrides | undefined;
}

/** Follows the source checkpoint through a table's newest writes. */
export async function traceCheckpoints(table: Table, options: CheckpointsOptions = {}): Promise<CheckpointsReport> {
  const { last, archived, settings = [], logs = [], now, thresholds } = options;
  refuseUnknownThresholds(thresholds, [...CHECKPOINT_RULES, ...FLINK_COMMIT_RULES]);
  const [{ rounds, omitted, unread }, asOf] = await Promise.all([
    readRounds(table, last, archived),
    findReferenceTime(table, now),
  ]);
  const streamerFlags = options.sourceLimit ? { "source-limit": String(options.sourceLimit) } : null;
  const latest = rounds.findLast(({ checkpoint }) => checkpoint !== null);
  const job = chooseFlinkJob(logs, table.properties.name);
  // Flink's files stay in a table that another writer has taken over.
  const isFlinks = job !== null || (!latest && (await isWrittenByFlink(table, settings)));
  const present = asOf.basis === "now" ? asOf.time : null;
  const results = isFlinks
    ? await traceFlinkCheckpoints(await deriveTableFacts(table, { settings, now }), rounds, job, thresholds)
    : {
        flink: null,
        ...(await judgeCheckpoints(
          { rounds, job: { settings, version: null, streamerFlags }, now: present },
          thresholds,
        )),
      };
  const onlyListed = table.hasContent
    ? []
    : ["checkpoints are inside the commit files, and the input is only a listing of them"];
  return {
    schemaVersion: SCHEMA_VERSION,
    kind: "table-checkpoints",
    basePath: table.location,
    tableName: table.properties.name,
    rounds,
    omitted,
    unread: unread.length,
    latest:
      latest?.checkpoint && unread.every((time) => time < latest.instant)
        ? { instant: latest.instant, checkpoint: latest.checkpoint }
        : null,
    ...results,
    warnings: [...table.warnings, ...onlyListed],
  };
}
