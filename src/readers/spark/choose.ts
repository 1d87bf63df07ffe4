import { maxBy, present } from "../../core/collections.js";
import { InputError } from "../../core/errors.js";
import { count, series, shellWord, size, timestamp } from "../../core/format.js";
import { MIB } from "../../core/units.js";
import { peek } from "../../io/decode.js";
import type { Folder } from "../../io/entry.js";
import { type EventLog, findEventLogs } from "./layout.js";

/** More logs than this are not the attempts of one application, and too many to list in a line. */
const MOST_LISTED = 10;
/** The start event follows the environment, which takes about 100 kB. */
const START_WITHIN = MIB;

/** The one log in a folder or archive, or the last attempt of the one application there. */
export async function chooseEventLog(folder: Folder): Promise<EventLog> {
  const logs = await findEventLogs(folder);
  const [first] = logs;
  if (!first) throw new InputError(await whyNone(folder));
  if (logs.length === 1) return first;
  const newest = logs.toSorted((a, b) => (b.modified ?? 0) - (a.modified ?? 0)).slice(0, MOST_LISTED);
  const found = await Promise.all(newest.map(identify));
  const isOneApplication = found.every(({ id }) => id !== null && id === found[0]?.id);
  const last = maxBy(found, ({ attempt }) => attempt);
  if (last && logs.length === found.length && isOneApplication && last.attempt > 1) return lastAttempt(last, found);
  const more = logs.length > found.length ? ` and ${count(logs.length - found.length, "older one")}` : "";
  throw new InputError(
    `${folder.location} holds ${count(logs.length, "event log")}: ${found.map(label).join(", ")}${more}. ` +
      `Pick one by its path, such as ${shellWord(newest[0]?.location ?? "")}, or read all with \`hudi-rca sweep\`.`,
  );
}

interface Identified {
  log: EventLog;
  id: string | null;
  name: string | null;
  attempt: number;
}

async function identify(log: EventLog): Promise<Identified> {
  const head = log.parts[0] ? (await peek(log.parts[0], START_WITHIN)).toString() : "";
  const [start = ""] = /"Event":"SparkListenerApplicationStart".*/.exec(head) ?? [];
  const field = (name: string): string | null => new RegExp(`"${name}":"([^"]{0,200})"`).exec(start)?.[1] ?? null;
  return { log, id: field("App ID"), name: field("App Name"), attempt: Number(field("App Attempt ID")) || 1 };
}

function lastAttempt({ log, attempt }: Identified, all: Identified[]): EventLog {
  const earlier = all.filter((other) => other.log !== log).toSorted((a, b) => a.attempt - b.attempt);
  const paths = series(
    earlier.map((other) => shellWord(other.log.location)),
    3,
    "or",
  );
  const warning = `This is attempt ${attempt}, the last. The first fault is often in an earlier one: read ${paths}.`;
  return { ...log, warnings: [...log.warnings, warning] };
}

function label({ log, name }: Identified): string {
  const facts = [name && `"${name}"`, log.size !== null && size(log.size), log.modified && timestamp(log.modified)];
  return `${log.path} (${facts.filter(present).join(", ")})`;
}

async function whyNone(folder: Folder): Promise<string> {
  const isTable = (await folder.list()).some(({ name }) => name === ".hoodie");
  return isTable
    ? `${folder.location} is a Hudi table, not a Spark event log. Give it to \`hudi-rca table health\`.`
    : `${folder.location} holds no Spark event log. Spark writes them to spark.eventLog.dir when spark.eventLog.enabled is true.`;
}
