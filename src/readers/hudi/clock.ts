// Works out the real times of instants. Hudi writes an instant's time as wall-clock digits with no zone, and in layout
// 1 only a file's modification time says when an instant ended.
import { groupBy, maxBy } from "../../core/collections.js";
import { type EpochMs, MINUTE, type Millis, SECOND } from "../../core/units.js";
import type { Clock, Instant, TableProperties } from "./model.js";
import { fixedZone, MOST_OFFSET, parseHeaderZone, ZONE_STEP, type Zone } from "./zone.js";

const SAMPLES = 40;
/** A writer takes an instant's time first, and may read its source or make a plan before it writes the file. */
const USUAL_LAG: Millis = 7 * MINUTE;
const MOST_LAG: Millis = 45 * MINUTE;
/** When there is only one sample, its two times must be this close for the match to be more than chance. */
const CLOSE_LAG: Millis = 10 * SECOND;
/** How far the clock of storage may run behind the writer's. */
const DRIFT: Millis = 3 * SECOND;

/** One moment as the writer named it, and as storage recorded it. */
interface Sample {
  wall: EpochMs;
  modified: EpochMs;
}

export interface TableClock extends Clock {
  /** Sets an instant's `start`, `inflightAt` and `end`. */
  place(instant: Instant): void;
}

/** An instant time as if it were UTC. Digits past the 17th are a suffix of the metadata table's services. */
export function wallTime(time: string): EpochMs | null {
  if (time.length < 14 || time.startsWith("0")) return null;
  const part = (from: number, to: number): number => Number(time.slice(from, to));
  const [month, day, hour] = [part(4, 6), part(6, 8), part(8, 10)];
  if (!(month >= 1 && month <= 12 && day >= 1 && day <= 31 && hour < 24)) return null;
  const wall = Date.UTC(
    part(0, 4),
    month - 1,
    day,
    hour,
    part(10, 12),
    part(12, 14),
    time.length < 17 ? 0 : part(14, 17),
  );
  return Number.isNaN(wall) ? null : wall;
}

/** The reverse of `wallTime`: the 17 digits of the instant time that reads as this moment in UTC. */
export const instantTimeAt = (wall: EpochMs): string => new Date(Math.max(0, wall)).toISOString().replace(/\D/g, "");

export function inferClock(properties: TableProperties, instants: Instant[], hasContent: boolean): TableClock {
  const samples = takeSamples(instants);
  const resolution =
    [MINUTE, SECOND].find((unit) => samples.length > 0 && samples.every(({ modified }) => modified % unit === 0)) ?? 1;
  const observed = observedOffset(samples, resolution);
  const newest = samples[0]?.wall ?? wallTime(instants.at(-1)?.time ?? "") ?? 0;
  const [basis, zone] = chooseZone(properties, observed, newest);
  const offset = zone.offsetAt(newest);
  const epochOf = (time: string): EpochMs | null => {
    const wall = wallTime(time);
    return wall === null ? null : wall - zone.offsetAt(wall);
  };
  // A zip stores local times, so the modification times of a UTC table can be right but for a whole offset.
  const shift = (observed ?? offset) - offset;

  const modifiedAfter = (start: EpochMs, modified: EpochMs | null | undefined): EpochMs | null =>
    modified && modified + shift >= start ? modified + shift : null;

  function place(instant: Instant): void {
    const { files, completionTime } = instant;
    const start = epochOf(instant.time);
    const named = completionTime === null ? null : epochOf(completionTime);
    instant.start = start;
    instant.end = named !== null && named >= (start ?? named) ? named : null;
    if (observed === null || start === null) return;
    // Files that were copied before the table's latest writes have lost their times, though the others have not.
    const first = (files.requested ?? files.inflight)?.modified;
    const isOriginal = first && first + shift - start <= MOST_LAG;
    if (!isOriginal && instant.action !== "savepoint") return;
    const inflightAt = modifiedAfter(start - DRIFT - resolution, files.inflight?.modified);
    instant.inflightAt = inflightAt && Math.max(start, inflightAt);
    instant.end ??= modifiedAfter(start, files.completed?.modified);
  }

  const description = describe(basis, zone, hasContent);
  return { basis, description, offset, trustsModified: observed !== null, resolution, epochOf, place };
}

/**
 * Pairs the times of the newest instants with their files' modification times, newest first. Savepoints are left out,
 * because a savepoint has the time of its commit.
 */
function takeSamples(instants: Instant[]): Sample[] {
  const samples: Sample[] = [];
  for (const { time, completionTime, action, files } of instants.toReversed()) {
    if (samples.length === SAMPLES) break;
    const wall = wallTime(completionTime ?? time);
    const modified = (completionTime ? files.completed : (files.requested ?? files.inflight))?.modified;
    if (wall !== null && modified && action !== "savepoint") samples.push({ wall, modified });
  }
  return samples;
}

/** The offset at which modification times follow the instant times, or `null` when they do not, as on a copy. */
function observedOffset(samples: Sample[], resolution: Millis): Millis | null {
  const early = DRIFT + resolution;
  const lagged = samples
    .map((sample) => {
      const offset = Math.ceil((sample.wall - sample.modified - early) / ZONE_STEP) * ZONE_STEP + 0;
      return { ...sample, offset, lag: sample.modified - (sample.wall - offset) };
    })
    .filter(({ offset, lag }) => Math.abs(offset) <= MOST_OFFSET && lag <= USUAL_LAG);
  const agreeing = maxBy(groupBy(lagged, ({ offset }) => offset).values(), (group) => group.length) ?? [];
  const [newest, oldest] = [agreeing[0], agreeing.at(-1)];
  if (!newest || !oldest || agreeing.length * 2 < samples.length) return null;
  const span = Math.abs(newest.wall - oldest.wall);
  // A copy gives all files about the same time.
  const follows = span > resolution ? Math.abs(newest.modified - oldest.modified) >= span / 2 : newest.lag <= CLOSE_LAG;
  // The times of a slow copy of a short history can also follow the instants, at an offset that depends on when the
  // copy was made. But they seldom do so closely and in every file.
  const isClose = agreeing.length === samples.length && agreeing.some(({ lag }) => lag <= CLOSE_LAG + resolution);
  return follows && (span > ZONE_STEP || isClose || newest.offset === 0) ? newest.offset : null;
}

/**
 * Chooses the writer's zone. Modification times beat the header of `hoodie.properties`, because the header shows the
 * program that created the table, and the times show the one that writes it now.
 */
function chooseZone(
  { values, header }: TableProperties,
  observed: Millis | null,
  newest: EpochMs,
): [Clock["basis"], Zone] {
  if (values.get("hoodie.table.timeline.timezone") === "UTC") return ["table-property", fixedZone(0)];
  const named = parseHeaderZone(header);
  if (observed === null) return named ? ["properties-header", named] : ["assumed", fixedZone(0)];
  return ["modification-times", named?.offsetAt(newest) === observed ? named : fixedZone(observed)];
}

function describe(basis: Clock["basis"], { name }: Zone, hasContent: boolean): string {
  switch (basis) {
    case "table-property":
      return "UTC, as hoodie.properties declares";
    case "modification-times":
      return hasContent ? `${name}, from the files' modification times` : `${name}, if the listing's times are UTC`;
    case "properties-header":
      return `${name}, from the header of hoodie.properties`;
    case "assumed":
      return "UTC, assumed: nothing in the input shows the writer's zone";
  }
}
