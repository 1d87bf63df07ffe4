// Reads a driver log for what it tells of the driver's time.
import { maxBy } from "../../../core/collections.js";
import { InputError } from "../../../core/errors.js";
import { decode } from "../../../io/decode.js";
import { CutOffError, type Entry, type File } from "../../../io/entry.js";
import { type OpenOptions, progressReporter } from "../../../io/open.js";
import { cueCollector, scanLog } from "../log/scan.js";
import { Follower } from "./follower.js";
import { type DriverLog, tellsOfTime } from "./model.js";

/** Reads a log for this purpose alone. One that is cut off is read as far as it goes. */
export async function followLog(file: File, options: OpenOptions = {}): Promise<DriverLog | null> {
  const follower = new Follower();
  const chunks = decode(file, progressReporter(options, file.size));
  try {
    await scanLog(chunks, [cueCollector(follower.cues), follower.noteEdges]);
  } catch (error) {
    if (!(error instanceof CutOffError)) throw error;
  }
  return follower.finish(file.location);
}

/** Reads what the user named as the driver log. A folder, or a text with no timestamp, is an `InputError`. */
export async function readDriverLog(file: Entry, options: OpenOptions = {}): Promise<DriverLog> {
  if (file.kind === "folder") throw new InputError(`${file.location} is a folder; give the driver's log as one file`);
  const log = await followLog(file, options);
  if (!log) throw new InputError(`${file.location} is not a driver log: no line has a date, a time and a level`);
  return log;
}

/** Of several logs that may be the driver's, such as a container's stdout and stderr, the one that shows most steps. */
export async function chooseDriverLog(
  readers: readonly (() => Promise<DriverLog | null>)[],
): Promise<{ driverLog: DriverLog | null; warnings: string[] }> {
  const logs: DriverLog[] = [];
  const warnings: string[] = [];
  for (const read of readers) {
    try {
      const log = await read();
      if (log && tellsOfTime(log)) logs.push(log);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      warnings.push(`The driver's steps were not read: ${error.message}`);
    }
  }
  return { driverLog: maxBy(logs, ({ steps, waits }) => steps.length + waits.length) ?? null, warnings };
}
