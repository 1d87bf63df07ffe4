import { InputError } from "../../../core/errors.js";
import type { Entry } from "../../../io/entry.js";
import type { OpenOptions } from "../../../io/open.js";
import { followLog } from "../../../readers/text/driver/follower.js";
import type { DriverLog } from "./model.js";

/** What the user gave as a driver log. A folder, or a text with no timestamp, is an `InputError`. */
export async function readDriverLog(file: Entry, options: OpenOptions = {}): Promise<DriverLog> {
  if (file.kind === "folder") throw new InputError(`${file.location} is a folder; give the driver's log as one file`);
  const log = await followLog(file, options);
  if (!log) throw new InputError(`${file.location} is not a driver log: no line has a date, a time and a level`);
  return log;
}
