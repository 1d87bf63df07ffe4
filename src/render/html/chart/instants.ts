import { groupBy, maxBy, minBy, present } from "../../../core/collections.js";
import { count, duration, size } from "../../../core/format.js";
import { PHASES } from "../../../core/phase.js";
import type { EpochMs } from "../../../core/units.js";
import type { InstantFacts } from "../../../reports/table/table-facts.js";
import { type Chart, type ChartMark, type Fill, type Lane, rowsOf } from "./model.js";

/** A lane for the writes and one for each service. A pending instant runs on to the end; a savepoint is a pin. */
export function instantsChart(instants: InstantFacts[], metadata: InstantFacts[]): Chart | null {
  const times = [...instants, ...metadata].flatMap(({ start, end }) => [start, end]).filter(present);
  const [first, last] = [minBy(times, (time) => time), maxBy(times, (time) => time)];
  if (first === undefined || last === undefined) return null;
  const margin = (last - first) / 50 || 1000;
  const end = last + margin;
  const byLane = groupBy(instants, (instant) => (instant.action === "savepoint" ? "savepoint" : fillOf(instant)));
  const lanes = [...byLane].map(([name, members]) => laneOf(name === "write" ? "writes" : name, members, end));
  if (metadata.length > 0) lanes.push(laneOf("metadata table", metadata, end));
  return { title: "Instants over time (UTC)", start: first - margin, end, axis: "clock", lanes };
}

function fillOf({ action, operation }: InstantFacts): Fill {
  if (action === "indexing") return "metadata-write";
  return PHASES.find((phase) => operation?.endsWith(phase) || phase === action) ?? "write";
}

function laneOf(name: string, members: InstantFacts[], end: EpochMs): Lane {
  const pending = members.filter(({ state }) => state !== "completed").length;
  const marks = members.flatMap((instant) => markOf(instant, end));
  const label = `${name}: ${count(members.length, "instant")}${pending > 0 ? `, ${pending} pending` : ""}`;
  if (name === "savepoint")
    return {
      label,
      rows: rowsOf(
        marks.map((mark) => ({ ...mark, end: mark.start })),
        "pins",
        1,
      ),
    };
  return { label, rows: rowsOf(marks, "thick", 4) };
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
