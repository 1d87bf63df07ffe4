// What the checks share about one table. Each costly part is read when a check first asks for it, and once.
import { releasesOf } from "../../catalog/version.js";
import { lazy } from "../../core/data.js";
import type { Setting } from "../../core/setting.js";
import type { EpochMs } from "../../core/units.js";
import type { Instant, Result, Table } from "../../readers/hudi/table.js";
import { isCompleted, isCompletedWrite } from "../../readers/hudi/table.js";
import { asOfFor } from "./as-of.js";
import { type Check, type HealthVerdict, WITHOUT_TIMELINE } from "./check.js";
import { isWrittenByFlink } from "./flink.js";
import type { AsOf, CheckName, Coverage } from "./model.js";
import { pendingOf } from "./pending.js";
import { recentRollbacks } from "./rollbacks.js";
import { type KnownWriter, Sheet } from "./sheet.js";
import { type Survey, surveyStorage } from "./storage/survey.js";

export interface ExaminationOptions {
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

export interface Judged {
  verdict: HealthVerdict;
  sheet: Sheet;
}

export interface LastClean {
  instant: Instant;
  /** `null` when it cannot be read. */
  result: Extract<Result, { kind: "clean" }> | null;
}

export class Examination {
  /** The completed commits, delta commits and replace commits of the active timeline, oldest first. */
  readonly writes: Instant[];
  readonly #judged = new Map<CheckName, Promise<Judged>>();
  #survey: Promise<Survey> | undefined;

  private constructor(
    readonly table: Table,
    readonly instants: Instant[],
    readonly writer: KnownWriter,
    readonly asOf: AsOf,
    readonly fullScan: boolean,
  ) {
    this.writes = instants.filter(isCompletedWrite);
  }

  static async of(table: Table, options: ExaminationOptions): Promise<Examination> {
    const { settings = [], applyAllDefaults = false, fullScan = false, hudiVersion, now } = options;
    const [instants, flink, asOf] = await Promise.all([
      table.instants(),
      isWrittenByFlink(table, settings),
      asOfFor(table, now),
    ]);
    const version = hudiVersion ?? releasesOf(table.properties.version ?? -1)?.last ?? null;
    return new Examination(table, instants, { settings, applyAllDefaults, version, flink }, asOf, fullScan);
  }

  readonly pending = lazy(() => pendingOf(this));
  readonly rollbacks = lazy(() => recentRollbacks(this));

  /** The metadata table, if the writer keeps one. Up to table version 3 the properties do not list its partitions. */
  readonly metadata = lazy(async () => {
    const { version, source, metadataPartitions } = this.table.properties;
    const isDeclared = metadataPartitions.includes("files") || source === "none" || (version ?? 0) < 4;
    return isDeclared ? this.table.metadataTable() : null;
  });

  readonly lastClean = lazy(async (): Promise<LastClean | null> => {
    const instant = this.completed("clean").at(-1);
    if (!instant) return null;
    const result = await this.table.result(instant);
    return { instant, result: result?.kind === "clean" ? result : null };
  });

  survey(): Promise<Survey> {
    this.#survey ??= surveyStorage(this);
    return this.#survey;
  }

  /** `null` unless a check has listed data folders. */
  async coverage(): Promise<Coverage | null> {
    const survey = await this.#survey?.catch(() => null);
    return survey?.tallies.length ? survey.coverage : null;
  }

  completed(action: Instant["action"]): Instant[] {
    return this.instants.filter((instant) => instant.action === action && isCompleted(instant));
  }

  /** How many completed writes began at this time or later. */
  writesFrom(time: string): number {
    return this.writes.length - this.writes.findLastIndex((write) => write.time < time) - 1;
  }

  judge(check: Check): Promise<Judged> {
    const judged = this.#judged.get(check.name) ?? this.#run(check);
    this.#judged.set(check.name, judged);
    return judged;
  }

  /** A check that itself failed explains nothing; it is reported on its own account. */
  async fault(check: Check): Promise<HealthVerdict | null> {
    const judged = await this.judge(check).catch(() => null);
    return judged?.verdict.status === "UNHEALTHY" ? judged.verdict : null;
  }

  async #run(check: Check): Promise<Judged> {
    const sheet = new Sheet(this.writer);
    const limits = Object.entries(check.thresholds ?? {}).map(([name, { value }]) => [name, value]);
    if (this.instants.length === 0 && !check.ignoresTimeline) return { verdict: WITHOUT_TIMELINE, sheet };
    return { verdict: await check.run(this, sheet, Object.fromEntries(limits)), sheet };
  }
}
