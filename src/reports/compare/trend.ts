// Builds the report of `compare` on a table alone.

import { groupBy, maxBy, median, present } from "../../core/collections.js";
import { InputError } from "../../core/errors.js";
import { SCHEMA_VERSION } from "../../core/report.js";
import { DAY, SECOND } from "../../core/units.js";
import { ingests } from "../../derive/table/history.js";
import { instantTimeAt, wallTime } from "../../readers/hudi/clock.js";
import { type Instant, isCompletedWrite, type Table, totalsOf } from "../../readers/hudi/table.js";
import type { TrendCommit, TrendReport, Turn, Typical } from "./report.js";
import { findSplits } from "./turns.js";

/** As many as a terminal shows at a glance. */
const PERIODS = 16;

/** Added to every value, so that one more second or a few more records in a small commit do not count as a turn. */
const BASE_MS = 3 * SECOND;
const BASE_RECORDS = 100;

type Read = TrendCommit & { schemaLength: number | null };

/** `days` count back from the table's newest commit. */
export async function trendReport(table: Table, days: number): Promise<TrendReport> {
  if (!table.hasContent) {
    throw new InputError(
      `${table.location}: a listing does not show what commits wrote; give the table or its .hoodie`,
    );
  }
  const read = await table.map(await recentWrites(table, days), (instant) => readCommit(table, instant));
  const commits = read.filter(present);
  const timed = commits.filter(({ durationMs }) => durationMs !== null);
  const turns = findTurns(timed, "duration");
  const untimed = timed.length < commits.length / 2;
  return {
    schemaVersion: SCHEMA_VERSION,
    kind: "trend",
    source: table.location,
    table: table.properties.name,
    commits: commits.map(({ schemaLength: _, ...commit }) => commit),
    periods: divideIntoPeriods(commits),
    turns: turns.length > 0 ? turns : findTurns(commits, "records"),
    warnings: [
      ...table.warnings,
      ...(untimed
        ? ["most commits have no duration: this table version keeps it in modification times, which a copy loses"]
        : []),
    ],
  };
}

async function recentWrites(table: Table, days: number): Promise<Instant[]> {
  const active = await table.instants();
  const newest = wallTime(active.findLast(isCompletedWrite)?.time ?? "") ?? 0;
  const since = instantTimeAt(newest - days * DAY);
  const all = [...(await table.archivedInstants(since)), ...active];
  const writes = all.filter((instant) => isCompletedWrite(instant) && instant.time >= since);
  // An archival that was interrupted leaves an instant in both timelines.
  return [...new Map(writes.map((instant) => [instant.time, instant])).values()];
}

async function readCommit(table: Table, instant: Instant): Promise<Read | null> {
  const commit = ingests(instant, null) ? await table.commit(instant) : null;
  if (!commit || !ingests(instant, commit.operation)) return null;
  const { inserts, updates, deletes, records, bytes, files } = totalsOf(commit);
  const { time, start, end } = instant;
  return {
    instant: time,
    start,
    operation: commit.operation,
    durationMs: start !== null && end !== null && end >= start ? end - start : null,
    records: inserts + updates + deletes,
    recordsWritten: records,
    bytes,
    files,
    // Stands for the schema, whose text is too large to keep for every commit.
    schemaLength: commit.schema?.length || null,
  };
}

function findTurns(commits: Read[], of: Turn["of"]): Turn[] {
  const splits = findSplits(
    commits.map((commit) => (of === "duration" ? (commit.durationMs ?? 0) + BASE_MS : commit.records + BASE_RECORDS)),
  );
  return splits.map(({ at, shape }, index) => {
    const { instant, start } = commits[at] as Read;
    const schemas = new Set(commits.slice(at - 2, at + 2).flatMap(({ schemaLength }) => schemaLength ?? []));
    return {
      of,
      instant,
      start,
      shape,
      before: medianCommit(commits.slice(splits[index - 1]?.at ?? 0, at)),
      after: medianCommit(commits.slice(at, splits[index + 1]?.at)),
      schemaChanged: schemas.size > 1,
    };
  });
}

function divideIntoPeriods(commits: readonly TrendCommit[]): TrendReport["periods"] {
  const periods = Math.min(PERIODS, commits.length);
  const edge = (period: number): number => Math.round((period * commits.length) / periods);
  return Array.from({ length: periods }, (_, period) => {
    const own = commits.slice(edge(period), edge(period + 1));
    const { instant, start } = own[0] as TrendCommit;
    return { instant, start, ...medianCommit(own) };
  });
}

function medianCommit(commits: readonly TrendCommit[]): Typical {
  const middle = (of: (commit: TrendCommit) => number): number => median(commits.map(of)) ?? 0;
  const [operation = null] =
    maxBy(
      groupBy(commits, (commit) => commit.operation),
      ([, own]) => own.length,
    ) ?? [];
  return {
    commits: commits.length,
    operation,
    durationMs: median(commits.flatMap(({ durationMs }) => durationMs ?? [])),
    records: middle(({ records }) => records),
    recordsWritten: middle(({ recordsWritten }) => recordsWritten),
    bytes: middle(({ bytes }) => bytes),
    files: middle(({ files }) => files),
  };
}
