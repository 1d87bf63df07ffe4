import { present } from "../../core/collections.js";
import { InputError } from "../../core/errors.js";
import { count, number, size } from "../../core/format.js";
import type { Entry } from "../../io/entry.js";
import type { OpenOptions } from "../../io/open.js";
import { chooseEventLog } from "./choose.js";
import { RunCollector } from "./collector.js";
import { EventReader } from "./events.js";
import { type EventLog, singleFileLog } from "./layout.js";
import { LINE_LIMIT } from "./lines.js";
import type { SparkRun } from "./model.js";
import { explainRefusal, readHead, startsEventLog } from "./recognise.js";
import { scanLog } from "./scan/log.js";

/**
 * Reads an event log in one pass: a file, a folder or archive that holds one application, or a log that
 * `findEventLogs` gave. What is cut off or damaged goes into `warnings`; what is no event log is an `InputError`.
 */
export async function readRun(input: Entry | EventLog, options: OpenOptions = {}): Promise<SparkRun> {
  const log = await findLog(input);
  const collector = new RunCollector();
  const events = new EventReader(collector);
  await scanLog(log, options, events);
  const cuts = events.cuts.map(({ file, line }) => {
    const name = log.parts.length > 1 ? file.name : "The log";
    return `${name} is cut off or unreadable from line ${number(line)}. All before that was read.`;
  });
  if (events.events === 0) throw new InputError(`${log.location} has no whole event. Copy it again.`);
  const run = collector.finish();
  return {
    log: {
      location: log.location,
      bytes: events.bytes,
      lines: events.lines,
      damagedLines: events.damaged.count + events.overlong.count,
      cutOff: cuts.length > 0,
      compacted: log.compacted,
    },
    ...run,
    warnings: [...log.warnings, ...cuts, ...readingWarnings(log, events, collector, run.application.start !== null)],
  };
}

async function findLog(input: Entry | EventLog): Promise<EventLog> {
  if (input.kind === "event-log") return input;
  if (input.kind === "folder") return chooseEventLog(input);
  const head = await readHead(input);
  if (!startsEventLog(head)) throw new InputError(explainRefusal(input.location, head));
  return singleFileLog(input);
}

function readingWarnings(log: EventLog, events: EventReader, collector: RunCollector, hasStart: boolean): string[] {
  const { secondStart, droppedEnds } = collector;
  const { damaged, overlong } = events;
  const where = ({ count, first }: typeof damaged): string =>
    `${count > 1 ? "the first is " : ""}line ${number(first)}`;
  return [
    damaged.count > 0 && `Skipped ${count(damaged.count, "damaged line")} (${where(damaged)}), so totals may be low.`,
    overlong.count > 0 &&
      `Skipped ${count(overlong.count, "line")} of over ${size(LINE_LIMIT)} or with too many values (${where(overlong)}).`,
    droppedEnds > 0 &&
      `The log lacks ${count(droppedEnds, "end")} of stages or jobs that finished, so totals may be low. Spark drops events when spark.scheduler.listenerbus.eventqueue.capacity is too small.`,
    log.compacted && "Spark compacted this log: jobs that had finished by then are missing.",
    !hasStart && "The log lacks the application's start. If it is one part of a rolling log, give the whole folder.",
    secondStart !== null &&
      `Another application starts on line ${number(secondStart)} and was left out. Give each log on its own.`,
  ].filter(present);
}
