import { groupBy, maxBy, minBy, present } from "../../../core/collections.js";
import { count, duration, size } from "../../../core/format.js";
import type { EpochMs } from "../../../core/units.js";
import type { InstantFacts } from "../../../reports/table/table-facts.js";
import type { Fill } from "../legend.js";
import { type Chart, type ChartMark, dealIntoRows, type Lane, pinAt } from "./model.js";

const LANE_NAMES: Partial<Record<Fill, string>> = { "metadata-write": "index builds" };

/** A lane for the writes and one for each service. A pending instant runs on to the end; a savepoint is a pin. */
export function instantsChart(instants: InstantFacts[], metadata: InstantFacts[]): Chart | null {
  const times = [...instants, ...metadata].flatMap(({ start, end }) => [start, end]).filter(present);
  const [first, last] = [minBy(times, (time) => time), maxBy(times, (time) => time)];
  if (first === undefined || last === undefined) return null;
  const margin = (last - first) / 50 || 1000;
  const end = last + margin;
  const byLane = groupBy(instants, fillOf);
  const lanes = [...byLane].map(([name, members]) => laneOf(LANE_NAMES[name] ?? `${name}s`, members, end));
  if (metadata.length > 0) lanes.push(laneOf("metadata table", metadata, end));
  return { title: "Instants over time (UTC)", start: first - margin, end, axis: "clock", lanes };
}

const SERVICES: Fill[] = ["compaction", "clustering", "clean", "rollback", "restore", "savepoint"];

/** Hudi files a finished compaction as a commit, so the operation tells a service from a write where the action cannot. */
function fillOf({ action, operation }: InstantFacts): Fill {
  if (action === "indexing") return "metadata-write";
  return SERVICES.find((service) => operation?.endsWith(service) || action.endsWith(service)) ?? "write";
}

function laneOf(name: string, members: InstantFacts[], end: EpochMs): Lane {
  const pending = members.filter(({ state }) => state !== "completed").length;
  const marks = members.flatMap((instant) => markOf(instant, end));
  const label = `${name}: ${count(members.length, "instant")}${pending > 0 ? `, ${pending} pending` : ""}`;
  if (members[0]?.action !== "savepoint") return { label, rows: dealIntoRows(marks, "thick", 4) };
  const pins = marks.map((mark) => ({ ...mark, ...pinAt(mark.start) }));
  return { label, rows: dealIntoRows(pins, "pins", 1) };
}

function markOf(instant: InstantFacts, chartEnd: EpochMs): ChartMark[] {
  const { time, action, state, operation, start, end, durationMs, writes, note } = instant;
  if (start === null) return [];
  const name = operation ?? action;
  const lines = [
    `${name} ${time}`,
    durationMs === null ? state : `${state} in ${duration(durationMs)}`,
    writes && `${count(writes.files, "file")}, ${size(writes.bytes)}, ${count(writes.records, "record")}`,
    note,
  ];
  const common = { start, instant: time, tip: lines.filter(present).join("\n") };
  if (state !== "completed") return [{ ...common, end: chartEnd, fill: "pending", label: `${name}, ${state}` }];
  return [{ ...common, end: Math.max(start, end ?? start), fill: fillOf(instant), label: name }];
}
