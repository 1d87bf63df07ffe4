// What the rules about stalls look at. Any of it can be absent.

import type { Change } from "../../core/finding.js";
import type { Setting } from "../../core/setting.js";
import type { RunTimeline } from "../../derive/run/model.js";
import type { SparkRun } from "../../readers/spark/model.js";
import type { DriverLog } from "../../readers/text/driver/model.js";
import type { Config, ProcessLog, Streamer, ThreadDump } from "../../readers/text/model.js";
import { propose } from "../remedies/job.js";
import { rulesOver } from "../rule.js";

export interface StuckFacts {
  /** The analysis of the run, in which the causes of gaps are already filled in. */
  eventLog?: { run: SparkRun; timeline: RunTimeline } | null;
  driverLog?: DriverLog | null;
  /** The last dump of each input. */
  dumps?: ThreadDump[] | null;
  streamer?: (Config & { streamer: Streamer }) | null;
  logs?: ProcessLog[] | null;
  /** The writer's and Spark's, as far as they are known. */
  settings: Setting[];
  version: string | null;
}

export const defineRule = rulesOver<StuckFacts>();

export const change = ({ settings, version, streamer }: StuckFacts, key: string, proposed: string): Change =>
  propose({ settings, version, streamerFlags: streamer?.streamer.flags }, key, proposed);

/** How long a wait must be in order to be reported. */
export const WORTH_A_WORD = {
  share: { value: 0.05, why: "Of the run. Two runs of one job differ by about as much." },
  seconds: { value: 4, why: "Spark's default log layout has whole seconds, so less cannot be told from nothing." },
};
