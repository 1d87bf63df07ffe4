// Uses the times of a table's instants to explain what the driver was doing. Only the run's own instants are used, and
// only where no wait for a lock can be hidden between two of their times.
import { present } from "../../../core/collections.js";
import type { EpochMs } from "../../../core/units.js";
import type { Instant, Table } from "../../../readers/hudi/table.js";
import { firstIndexWhere } from "../lookups.js";
import type { Operation, RunTimeline } from "../model.js";
import { settingsInEffect } from "../settings.js";
import { stagesByOperation } from "../stage-columns.js";
import type { Stretch } from "./model.js";

const LOCK_SETTING = /^hoodie\.(?:write\.lock\.provider|write\.concurrency\.mode|clean\.async|archive\.async)/;

/** One outermost write, and the instants that it made. */
interface WriteWithInstants {
  operation: Operation;
  instant: Instant;
  /** The metadata table's instant of the same time. */
  mirror: Instant | undefined;
  /** Cleans and rollbacks that began and ended while it ran. */
  services: Instant[];
  /** When its last stage that wrote data files ended. */
  writtenAt: EpochMs | null;
  mayLock: boolean;
}

/** The operations in `timeline` must already be matched to the table's instants. */
export async function stretchesOfTable(timeline: RunTimeline, table: Table): Promise<Stretch[][]> {
  const clock = await table.clock();
  if (clock.basis === "assumed") return [];
  const instants = await table.instants();
  const mirrors = byTime((await (await table.metadataTable())?.instants()) ?? []);
  const writes = byTime(instants.filter(({ action }) => action.endsWith("commit")));
  const services = instants.filter(({ action, end }) => end !== null && (action === "clean" || action === "rollback"));
  const stagesOf = stagesByOperation(timeline.operations, timeline.stages);

  const made = timeline.operations.flatMap((operation): WriteWithInstants[] => {
    const instant = operation.kind === "write" && operation.parent === null && writes.get(operation.instant ?? "");
    if (!instant || !isInside(instant, operation)) return [];
    const from = firstIndexWhere(services, ({ start }) => (start ?? 0) >= operation.start);
    const to = firstIndexWhere(services, ({ start }) => (start ?? 0) > operation.end);
    const settings = settingsInEffect(timeline, operation);
    return [
      {
        operation,
        instant,
        mirror: mirrors.get(instant.time),
        services: services.slice(from, to).filter((service) => isInside(service, operation)),
        writtenAt: stagesOf(operation.id).findLast(({ call }) => call.phase === "write")?.end ?? null,
        mayLock: operation.settings.length === 0 || settings.some(({ key }) => LOCK_SETTING.test(key)),
      },
    ];
  });
  // Storage rounds times down, so the real start can be later by up to the clock's resolution.
  const certain = ({ start, ...rest }: Stretch): Stretch => ({ ...rest, start: start + clock.resolution });
  return [metadataTableStretches, serviceStretches, committed, prepared].map((read) =>
    made.flatMap(read).filter(present).map(certain),
  );
}

const byTime = (instants: Instant[]): Map<string, Instant> => new Map(instants.map((each) => [each.time, each]));

/** Checks that an instant falls within an operation. It does not if we got the table's time zone wrong. */
const isInside = ({ start, end }: Instant, operation: Operation): boolean =>
  start !== null && (end ?? start) >= operation.start && start <= operation.end;

type MaybeTime = EpochMs | null | undefined;

function stretch(start: MaybeTime, end: MaybeTime, activity: string, evidence: string): Stretch | null {
  return start && end ? { start, end, activity, evidence } : null;
}

/** From 1.1 the metadata table's instant is requested before the data is written, so its inflight time is used. */
function metadataTableStretches({ instant, mirror, writtenAt }: WriteWithInstants): (Stretch | null)[] {
  const start = mirror?.inflightAt && writtenAt && Math.max(mirror.inflightAt, writtenAt);
  return [stretch(start, mirror?.end, "metadata-table", `The metadata table's instant ${instant.time} was inflight.`)];
}

function serviceStretches({ services, mayLock }: WriteWithInstants): (Stretch | null)[] {
  if (mayLock) return [];
  return services.map(({ start, end, action, time }) => stretch(start, end, action, `The ${action} ${time} was open.`));
}

/** A writer may have waited for a lock. The wait is known to be over only once the metadata table has committed. */
function committed({ instant, mirror, writtenAt, mayLock }: WriteWithInstants): (Stretch | null)[] {
  const evidence = `The files were written, and instant ${instant.time} was not yet complete.`;
  return [stretch(mirror ? mirror.end : mayLock ? null : writtenAt, instant.end, "commit", evidence)];
}

function prepared({ operation, instant, mayLock }: WriteWithInstants): (Stretch | null)[] {
  if (mayLock || operation.sqlExecutionId === null) return [];
  const evidence = `The write had begun, and had not yet requested its instant ${instant.time}.`;
  // Before 1.0 the time is taken first, and the file is written once the input is planned.
  const filed = instant.files.requested?.modified ?? 0;
  const isOriginal = filed >= (instant.start ?? Infinity) && filed <= (instant.inflightAt ?? 0);
  return [stretch(operation.start, isOriginal ? filed : instant.start, "table-setup", evidence)];
}
