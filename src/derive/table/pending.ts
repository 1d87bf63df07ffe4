// Tells a pending instant that something is at work on from one that was left behind.
import { maxBy, memoize, present } from "../../core/collections.js";
import { duration } from "../../core/format.js";
import { DAY, type EpochMs, HOUR, MIB, MINUTE, type Millis } from "../../core/units.js";
import type { Heartbeat, Instant, Table } from "../../readers/hudi/table.js";
import { isCompleted } from "../../readers/hudi/table.js";
import { lastTouched } from "./as-of.js";
import type { AsOf, PendingInstant } from "./model.js";
import { longestDuration } from "./pace.js";
import type { ActiveTimeline } from "./timeline.js";
import { type KnownWriter, SettingsReader } from "./writer.js";

/** Hudi calls a heartbeat expired after 2 minutes up to 1.2, and after 10 from 1.3. The longer is safe for all. */
export const HEARTBEAT_EXPIRY: Millis = 10 * MINUTE;
/**
 * How long a pending instant may show no sign of work before it counts as abandoned. It is ten times the longest that
 * an instant of its kind has taken on this table, within these bounds.
 */
const PATIENCE = { factor: 10, least: 30 * MINUTE, withoutHistory: 3 * HOUR, most: DAY };
/** An overwrite's requested file holds only a schema of a few KiB, so a larger one need not be decoded. */
const LARGEST_OVERWRITE_PLAN = MIB;

interface SignsOfWork {
  kind: string;
  state: PendingInstant["state"];
  laterWrites: number;
  heartbeat: PendingInstant["heartbeat"];
  /** The time since its last heartbeat, marker or timeline file. */
  quiet: Millis | null;
  patience: Millis;
}

export async function pendingInstants(
  { table, instants }: ActiveTimeline,
  writer: KnownWriter,
  asOf: AsOf,
): Promise<PendingInstant[]> {
  const pending = instants.filter((instant) => !isCompleted(instant));
  if (pending.length === 0) return [];
  const [{ trustsModified }, heartbeats, markers, kinds] = await Promise.all([
    table.clock(),
    table.heartbeats(),
    table.markers(),
    table.map(pending, (instant) => pendingKind(instant, table)),
  ]);
  const beats = new Map(heartbeats.map((beat) => [beat.time, beat]));
  const marked = new Map(markers.map(({ time, modified }) => [time, modified]));
  const longest = memoize((kind: string) =>
    longestDuration(instants.filter((instant) => instantKind(instant) === kind)),
  );
  const later = laterWritesByInstant(instants);
  const expiry = heartbeatExpiry(new SettingsReader(writer));
  const since = (time: EpochMs | null | undefined): Millis | null =>
    time && asOf.time !== null ? Math.max(0, asOf.time - time) : null;

  return pending.map((instant, index) => {
    const { time, files, start } = instant;
    const [kind, beat, laterWrites] = [kinds[index] ?? "write", beats.get(time), later.get(instant) ?? 0];
    const traces = [
      lastTouched(instant, trustsModified),
      ...(trustsModified ? [beat?.lastBeat, marked.get(time)] : []),
    ];
    const signs: SignsOfWork = {
      kind,
      state: instant.state === "requested" ? "requested" : "inflight",
      laterWrites,
      heartbeat: judgeHeartbeat(beat, trustsModified ? since(beat?.lastBeat) : null, expiry, laterWrites, table, asOf),
      quiet: since(maxBy(traces.filter(present), (trace) => trace)),
      patience: trustsModified ? patienceFor(longest(kind)) : PATIENCE.most,
    };
    const planBytes = kind === "write" ? null : (files.requested?.size ?? null);
    const { state, heartbeat } = signs;
    return { time, kind, state, ageMs: since(start), laterWrites, planBytes, heartbeat, ...judgeLiveness(signs, asOf) };
  });
}

export function instantKind({ requestedAs }: Instant): string {
  return ["commit", "deltacommit", "replacecommit"].includes(requestedAs) ? "write" : requestedAs;
}

/**
 * Timeline layout 1 stores both clustering and overwrites as `replacecommit`. Only an overwrite writes anything into
 * its inflight file.
 */
async function pendingKind(instant: Instant, table: Table): Promise<string> {
  const { action, files } = instant;
  if (action !== "replacecommit") return instantKind(instant);
  if (files.inflight?.size || !files.requested?.size) return "write";
  if (!table.hasContent || files.requested.size > LARGEST_OVERWRITE_PLAN) return "clustering";
  return (await table.plan(instant))?.kind ?? "write";
}

function heartbeatExpiry(settings: SettingsReader): Millis {
  const interval = settings.number("hoodie.client.heartbeat.interval_in_ms").value;
  return Math.max(HEARTBEAT_EXPIRY, interval * settings.number("hoodie.client.heartbeat.tolerable.misses").value);
}

function judgeHeartbeat(
  beat: Heartbeat | undefined,
  age: Millis | null,
  expiry: Millis,
  laterWrites: number,
  table: Table,
  asOf: AsOf,
): PendingInstant["heartbeat"] {
  // A listing may have left the hidden folder out.
  if (!beat) return table.hasContent ? "none" : "unknown";
  if (age === null) return "unknown";
  if (age > expiry) return "expired";
  // In a copy of the table, the last heartbeat of a dead writer can be the table's last activity, and would then look
  // recent.
  return asOf.basis === "now" || laterWrites > 0 ? "alive" : "unknown";
}

function judgeLiveness(signs: SignsOfWork, asOf: AsOf): Pick<PendingInstant, "writer" | "why"> {
  const { kind, state, laterWrites, heartbeat, quiet, patience } = signs;
  const isLive = asOf.basis === "now";
  const silence = quiet === null ? "an unknown time" : duration(quiet);
  if (heartbeat === "alive") return { writer: "alive", why: "Its heartbeat is alive." };
  const isWaiting = kind !== "write" && state === "requested";
  if (isLive && !isWaiting && quiet !== null && quiet <= HEARTBEAT_EXPIRY)
    return { writer: "alive", why: `It was at work ${silence} ago.` };
  if (heartbeat === "expired")
    return { writer: "gone", why: `Its heartbeat has expired: no sign of work for ${silence}.` };
  if (isWaiting) return { writer: "unknown", why: "It is planned, and nothing has begun to run it." };
  // Writers that share a table all keep heartbeats, and a lone writer does not start a write before the last has ended.
  if (kind === "write" && heartbeat === "none" && laterWrites > 0) {
    return { writer: "gone", why: "It keeps no heartbeat, and the table has moved on without it." };
  }
  const beat =
    heartbeat === "none" ? "It keeps no heartbeat" : "The input does not show whether its heartbeat is alive";
  if (quiet !== null && quiet > patience)
    return { writer: "gone", why: `${beat}, and it has left no sign of work for ${silence}.` };
  if (isLive) return { writer: "unknown", why: `${beat}, and was last at work ${silence} ago.` };
  return { writer: "unknown", why: `${beat}, so it may be running or may have failed.` };
}

function patienceFor(longest: Millis): Millis {
  if (!longest) return PATIENCE.withoutHistory;
  return Math.min(PATIENCE.most, Math.max(PATIENCE.least, PATIENCE.factor * longest));
}

function laterWritesByInstant(instants: readonly Instant[]): Map<Instant, number> {
  const later = new Map<Instant, number>();
  let seen = 0;
  for (const instant of instants.toReversed()) {
    if (!isCompleted(instant)) later.set(instant, seen);
    // A replace commit may be a clustering, which runs beside the writer.
    else if (instant.requestedAs === "commit" || instant.requestedAs === "deltacommit") seen++;
  }
  return later;
}
