// The facts about one table: its timeline, what is known of its writer, what is pending, and what is on storage.
import { releasesForTableVersion } from "../../catalog/version.js";
import { lazy } from "../../core/data.js";
import type { Setting } from "../../core/setting.js";
import type { EpochMs } from "../../core/units.js";
import type { Table } from "../../readers/hudi/table.js";
import { findReferenceTime } from "./as-of.js";
import type { AsOf, Coverage, PendingInstant } from "./model.js";
import { pendingInstants } from "./pending.js";
import { type Survey, surveyStorage } from "./storage/survey.js";
import type { TableUse } from "./storage/table-use.js";
import { type ActiveTimeline, activeTimeline } from "./timeline.js";
import { isWrittenByFlink, type KnownWriter } from "./writer.js";

export interface TableFactOptions {
  /** The writer's settings. */
  settings?: readonly Setting[] | undefined;
  /** Takes a setting that is absent to be at its default. */
  applyAllDefaults?: boolean | undefined;
  /** The writer's release, where other evidence shows it. */
  hudiVersion?: string | null | undefined;
  /** Lists every partition and reads every active commit, and not a sample. */
  fullScan?: boolean | undefined;
  /** The present. Without it the table is taken to be a copy, and no clock is read. */
  now?: EpochMs | undefined;
}

export interface TableFacts extends ActiveTimeline {
  readonly writer: KnownWriter;
  readonly asOf: AsOf;
  readonly fullScan: boolean;
  pending(): Promise<PendingInstant[]>;
  /** Lists the data folders. The listing is made on the first call, and then reused. */
  survey(): Promise<Survey>;
  /**
   * Says how the table's bytes are used. It gives `null` if the input does not show the files. It also does if `survey`
   * fails, because the health checks on files report that failure.
   */
  use(): Promise<TableUse | null>;
  /** How much `survey` saw. It is `null` if nothing has called that, or if there are no data folders. */
  coverage(): Promise<Coverage | null>;
}

export async function deriveTableFacts(table: Table, options: TableFactOptions = {}): Promise<TableFacts> {
  const { settings = [], applyAllDefaults = false, fullScan = false, hudiVersion, now } = options;
  const [timeline, flink, asOf] = await Promise.all([
    activeTimeline(table),
    isWrittenByFlink(table, settings),
    findReferenceTime(table, now),
  ]);
  const version = hudiVersion ?? releasesForTableVersion(table.properties.version ?? -1)?.last ?? null;
  const writer = { settings, applyAllDefaults, version, flink };
  let survey: Promise<Survey> | undefined;
  const surveyOnce = (): Promise<Survey> => (survey ??= surveyStorage(timeline, writer, fullScan));
  return {
    ...timeline,
    writer,
    asOf,
    fullScan,
    pending: lazy(() => pendingInstants(timeline, writer, asOf)),
    survey: surveyOnce,
    use: async () => (await surveyOnce().catch(() => null))?.use() ?? null,
    async coverage() {
      const seen = await survey?.catch(() => null);
      return seen?.tallies.length ? seen.coverage : null;
    },
  };
}
