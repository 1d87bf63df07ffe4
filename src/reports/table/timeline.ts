// Builds the report of `table timeline`, which lists a table's instants.

import { InputError } from "../../core/errors.js";
import type { Finding } from "../../core/finding.js";
import { series } from "../../core/format.js";
import type { Report } from "../../core/report.js";
import { ACTIONS, STATES } from "../../readers/hudi/model.js";
import { type Instant, isCompleted, type Table } from "../../readers/hudi/table.js";
import { judgeLedgers, writesAmong } from "./ledger-findings.js";
import { type InstantFacts, instantFacts, type TableSummary, tableReport } from "./table-facts.js";

export interface TimelineFilter {
  /** Include the archived timeline. */
  archived?: boolean;
  /** Include the metadata table's timeline, under the same filter. */
  metadata?: boolean;
  /** Each matches what an instant is filed as, or was requested as: `commit`, `compaction`, `clustering`, ... */
  actions?: string[];
  /** `requested`, `inflight`, `completed`, or `pending` for the first two. */
  states?: string[];
  /** An instant time or its first digits, or a date such as `2026-10-20 09:15`, on the writer's clock. Inclusive. */
  since?: string;
  until?: string;
  /**
   * Keeps only this many of the newest instants, plus every pending instant and savepoint. The files of the others are
   * not read.
   */
  last?: number;
}

export interface TimelineReport extends Report<"table-timeline"> {
  table: TableSummary;
  /** Oldest first, each at its most advanced state. */
  instants: InstantFacts[];
  /** What the ledgers of these instants show, such as a write none of whose updates was applied. */
  findings: Finding[];
  /** How many more match the filter, and were left out by `last`. */
  omitted: number;
  /** The whole active timeline, whatever the filter. */
  active: { instants: number; pending: number; savepoints: number };
  /** `null` unless it was asked for and the table has one. */
  metadataInstants: InstantFacts[] | null;
}

/**
 * Timeline layout 1, and the archive of layout 2, store these two services under the same actions as ordinary writes.
 */
const FILED_AS = new Map([
  ["clustering", "replacecommit"],
  ["compaction", "commit"],
]);

export async function timelineReport(table: Table, filter: TimelineFilter): Promise<TimelineReport> {
  const matching = await select(table, filter);
  const kept = newest(matching, filter.last);
  const metadataTable = filter.metadata ? await table.metadataTable() : null;
  if (filter.metadata && !metadataTable) table.warnings.push("the input holds no metadata table");
  const active = await table.instants();
  const from = kept.length < matching.length ? (matching.at(-(filter.last ?? 0))?.time ?? "") : "";
  const isInView = (instant: Instant): boolean => instant.time >= from || !isCompleted(instant);
  const instants = await describeInstants(table, kept);
  return tableReport("table-timeline", table, {
    instants,
    findings: (await judgeLedgers(writesAmong(instants), table)).findings,
    omitted: matching.length - kept.length,
    active: {
      instants: active.length,
      pending: active.filter((instant) => !isCompleted(instant)).length,
      savepoints: active.filter(({ action }) => action === "savepoint").length,
    },
    metadataInstants:
      metadataTable && (await describeInstants(metadataTable, (await select(metadataTable, filter)).filter(isInView))),
  });
}

const describeInstants = (table: Table, instants: Instant[]): Promise<InstantFacts[]> =>
  table.map(instants, (instant) => instantFacts(table, instant));

async function select(table: Table, filter: TimelineFilter): Promise<Instant[]> {
  const actions = known("action", filter.actions, ACTIONS);
  const states = known("state", filter.states, [...STATES, "pending"]);
  const [since, until] = [parseTimeBound(filter.since), parseTimeBound(filter.until)];
  const instants = (await (filter.archived ? table.allInstants(since) : table.instants()))
    .filter(({ time }) => time >= since && time.slice(0, until.length) <= until)
    .filter((instant) => !states || states.has(instant.state) || (states.has("pending") && !isCompleted(instant)));
  if (!actions) return instants;
  const matches = await table.map(instants, async (instant) => {
    if (actions.has(instant.action) || actions.has(instant.requestedAs)) return true;
    const mayBeService = [...actions].some((action) => FILED_AS.get(action) === instant.action);
    return mayBeService && actions.has((await table.operation(instant)) ?? "");
  });
  return instants.filter((_, index) => matches[index]);
}

function newest(instants: Instant[], last = Infinity): Instant[] {
  return instants.filter(
    (instant, index) => index >= instants.length - last || !isCompleted(instant) || instant.action === "savepoint",
  );
}

function known(what: string, given: string[] | undefined, names: readonly string[]): Set<string> | null {
  const wanted = (given ?? []).map((name) => name.trim().toLowerCase());
  const unknown = wanted.find((name) => !names.includes(name));
  if (unknown !== undefined)
    throw new InputError(`"${unknown}" is no ${what}. Use ${series(names, names.length, "or")}.`);
  return wanted.length > 0 ? new Set(wanted) : null;
}

function parseTimeBound(time = ""): string {
  if (!/^(?:\d*|\d{4}-\d\d(?:-\d\d(?:[ T]\d\d(?::\d\d(?::\d\d(?:\.\d{1,3})?)?)?)?)?)$/.test(time.trim())) {
    throw new InputError(
      `"${time}" is no time. Give an instant time, or a date such as 2026-10-20 09:15, on the writer's clock and with no zone.`,
    );
  }
  return time.replace(/\D/g, "");
}
