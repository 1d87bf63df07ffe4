import { randomUUID } from "node:crypto";
import { availableParallelism } from "node:os";
import { InputError } from "../core/errors.js";
import { series } from "../core/format.js";
import { DAY, SECOND } from "../core/units.js";
import { type OpenOptions, open } from "../io/open.js";
import { S3_URL } from "../io/roots.js";
import { libraryCall, maskReport } from "../privacy/exit.js";
import { Agenda } from "../reports/sweep/agenda.js";
import type { ErrorLine, SweepLine } from "../reports/sweep/line.js";
import { Pool } from "../reports/sweep/pool.js";
import type { SavedLine } from "../reports/sweep/saved.js";
import { type SweepSummary, SweepTotals } from "../reports/sweep/summary.js";
import { readTrimmedLines } from "../reports/sweep/text-lines.js";
import type { VisitOptions } from "../reports/sweep/visit.js";
import { targetRelease } from "../rules/upgrade/releases.js";

export type { ErrorLine, RunLine, SweepLine, TableLine } from "../reports/sweep/line.js";
export type { SweepSummary };

export interface SweepOptions extends VisitOptions {
  /** The number of worker processes. Unless given, one for each core, and four more with a prefix on S3. */
  jobs?: number | undefined;
  /** The seconds after which an input that makes no progress gets an error line. 300 unless given. */
  timeout?: number | undefined;
  /** Replaces private values with tokens, which are the same in all lines of one sweep. */
  redact?: boolean | undefined;
}

type Stream<T> = Iterable<T> | AsyncIterable<T>;

/** Each worker takes about 100 MB. */
const MOST_JOBS = 256;
const USUAL_TIMEOUT = 300;
const SOUGHT = { logs: "event log", tables: "Hudi table", both: "event log or Hudi table" };

/**
 * Gives one line for each event log and table at or below the locations, in their order. The location `-` stands for
 * the locations on stdin. An input that cannot be read gives an error line. Reading pauses while the caller is not
 * taking lines.
 */
export async function* sweep(locations: Stream<string>, options: SweepOptions = {}): AsyncGenerator<SweepLine> {
  const { jobs = usualJobs(locations), timeout = USUAL_TIMEOUT, only, applyAllDefaults, roots } = options;
  if (!Number.isInteger(jobs) || jobs < 1 || jobs > MOST_JOBS) {
    throw new InputError(`the number of jobs must be a whole number from 1 to ${MOST_JOBS}`);
  }
  if (!(timeout > 0 && timeout * SECOND <= DAY))
    throw new InputError("the timeout must be above 0 and at most 86400 seconds");
  const upgradeTo = options.upgradeTo === undefined ? undefined : targetRelease(options.upgradeTo);
  const salt = options.redact ? randomUUID() : undefined;
  const pool = new Pool({ only, applyAllDefaults, upgradeTo, roots, salt }, timeout * SECOND);
  const agenda = new Agenda(withStdin(locations, { roots }), (place) => pool.visit(place), jobs);
  try {
    for await (const line of agenda.lines(`no ${SOUGHT[only ?? "both"]} was found here`)) {
      yield maskReport(salt && line.kind === "sweep-error" ? await redactedError(line, salt) : line);
    }
  } finally {
    pool.close();
  }
}

/** A worker mostly waits for S3, so more of them than there are cores keep the cores busy. */
function usualJobs(locations: Stream<string>): number {
  const isOnS3 = Array.isArray(locations) && locations.some((location) => S3_URL.test(location));
  return Math.min(availableParallelism() + (isOnS3 ? 4 : 0), MOST_JOBS);
}

async function redactedError(line: ErrorLine, salt: string): Promise<ErrorLine> {
  const { Redaction } = await import("../privacy/redaction.js");
  return new Redaction(salt).report(line);
}

async function* withStdin(locations: Stream<string>, options: OpenOptions): AsyncGenerator<string> {
  for await (const location of locations) {
    if (location !== "-") {
      yield location;
      continue;
    }
    const stdin = await open(location, options);
    if (stdin.kind === "folder") throw new InputError("sweep takes paths on stdin, not an archive. Give its path.");
    for await (const line of readTrimmedLines(stdin)) {
      if (/^\{"|\0/.test(line)) {
        throw new InputError("sweep takes one path on each line of stdin. For the lines of a sweep, add --saved.");
      }
      yield line;
    }
  }
}

/** Ranks a fleet: failures by pattern, time by phase, unhealthy tables and the largest gains. */
export const summariseSweep = libraryCall(async function summariseSweep(
  lines: Stream<SweepLine | SavedLine>,
): Promise<SweepSummary> {
  const tally = new SweepTotals();
  for await (const line of lines) tally.add(line);
  return tally.summary();
});

/**
 * As `summariseSweep`, but from saved lines. They can be in files, compressed or not, or in folders of files such as a
 * Spark job leaves.
 */
export const summariseSaved = libraryCall(async function summariseSaved(
  locations: string[],
  options: OpenOptions = {},
): Promise<SweepSummary> {
  const { savedLines } = await import("../reports/sweep/saved.js");
  const warnings: string[] = [];
  async function* lines(): AsyncGenerator<SavedLine> {
    for (const location of locations) yield* savedLines(await open(location, options), warnings);
  }
  const summary = await summariseSweep(lines());
  if (summary.runs.total + summary.tables.total + summary.unread === 0) {
    throw new InputError(`${series(locations)}: no line of a sweep is here. Give what \`hudi-rca sweep\` printed.`);
  }
  return { ...summary, warnings: [...warnings, ...summary.warnings] };
});
