// What an event log shows of HoodieStreamer. Spark hides the whole command line when one argument looks like a secret,
// as the jars of a Kafka source do, so the stages are asked too.
import type { SparkRun } from "../../readers/spark/model.js";

const CLASS = /\bHoodie(?:MultiTable)?(?:Delta)?Streamer\b/;
const CONTINUOUS_LOOP = /SyncService\.lambda\$startService/;

const commandLine = ({ environment }: SparkRun): string => environment.system["sun.java.command"] ?? "";

/** Whether the run is a HoodieStreamer with `--continuous`, which starts round after round until it is stopped. */
export function isContinuousStreamer(run: SparkRun): boolean {
  const command = commandLine(run);
  if (CLASS.test(command)) return / --continuous\b/.test(command);
  // Its first job tests whether the source is empty, and that stack is short enough to reach the loop.
  return run.stages
    .slice(0, 100)
    .some(({ pool, details }) => pool === "hoodiedeltasync" || CONTINUOUS_LOOP.test(details));
}

export const showsCatalogSync = (run: SparkRun): boolean => / --enable-(?:hive-)?sync\b/.test(commandLine(run));

export const isMultiTableStreamer = (run: SparkRun): boolean =>
  commandLine(run).includes("HoodieMultiTable") || /^multi-table-(?:delta-)?streamer$/.test(run.application.name ?? "");

/** The names of the flags on the driver's command line, each with the value `"true"`. `null` unless it runs HoodieStreamer. */
export function streamerFlags(run: SparkRun): Record<string, string> | null {
  const command = commandLine(run);
  if (!CLASS.test(command)) return null;
  return Object.fromEntries(Array.from(command.matchAll(/ --([\w-]+)/g), ([, name]) => [name, "true"]));
}
