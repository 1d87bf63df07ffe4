// Summarises the lines of a sweep. Its memory does not grow with the number of lines, and the result does not depend on
// their order.
import { compareText, groupBy } from "../../core/collections.js";
import { count } from "../../core/format.js";
import { type Report, SCHEMA_VERSION } from "../../core/report.js";
import type { Millis } from "../../core/units.js";
import type { SavedLine } from "./saved.js";
import { Top } from "./top.js";
import { type FleetWaste, WasteTotals } from "./waste.js";

/** A fleet, ranked. Each list has its largest first. */
export interface SweepSummary extends Report<"sweep-summary"> {
  runs: { total: number; failed: number; unfinished: number };
  /** `unsettled`: not found unhealthy, but some check lacked a setting or an input. */
  tables: { total: number; unhealthy: number; unsettled: number };
  /** Inputs that gave no report. */
  unread: number;
  /** Lines in which hudi-rca itself, or one of its rules, failed. */
  faults: number;
  /** The failed runs, grouped by pattern, or by exception class where no pattern is established. */
  failures: FailureGroup[];
  /** Wall time by phase, over all runs. */
  time: TimeShare[];
  /** The 20 with the most unhealthy checks. */
  unhealthyTables: UnhealthyTable[];
  waste: FleetWaste;
  /** How many tables have each check as the thing to mend first. */
  blockers: { check: string; tables: number }[];
  /** What an upgrade would do, by rule. Empty without `--upgrade-to`. */
  upgrades: UpgradeGroup[];
  /** By rule. These are upper bounds, and those of different rules can overlap. */
  gains: RuleGain[];
  /** The 10 largest in single runs. */
  largestGains: Gain[];
  /** The first 10 of the `unread`, by source. */
  errors: { source: string; message: string }[];
}

export interface FailureGroup {
  id: string | null;
  title: string | null;
  class: string | null;
  runs: number;
  /** The source of one of those runs, as an example. */
  source: string;
}

export interface TimeShare {
  phase: string;
  ms: Millis;
  runs: number;
}

export interface UnhealthyTable {
  source: string;
  unhealthy: string[];
  /** The check to mend first. */
  blocker: string | null;
  summary: string | null;
}

export interface UpgradeGroup {
  release: string;
  id: string;
  effect: string;
  tables: number;
  /** One of those tables as an example, and in `title` what the rule says about it. */
  source: string;
  title: string;
}

export interface RuleGain {
  id: string;
  runs: number;
  gainMs: Millis;
}

export interface Gain {
  source: string;
  id: string;
  title: string;
  gainMs: Millis;
}

const MOST_TABLES = 20;
const MOST_LISTED = 10;

type Line<Kind> = Extract<SavedLine, { kind: Kind }>;

export class SweepTotals {
  readonly #runs = { total: 0, failed: 0, unfinished: 0 };
  readonly #tables = { total: 0, unhealthy: 0, unsettled: 0 };
  #faults = 0;
  readonly #failures = new Map<string, FailureGroup>();
  readonly #time = new Map<string, TimeShare>();
  readonly #blockers = new Map<string, { check: string; tables: number }>();
  readonly #upgrades = new Map<string, UpgradeGroup>();
  readonly #gains = new Map<string, RuleGain>();
  readonly #waste = new WasteTotals();
  readonly #unhealthy = new Top<UnhealthyTable>(MOST_TABLES, ({ unhealthy }) => unhealthy.length);
  readonly #largest = new Top<Gain>(MOST_LISTED, ({ gainMs }) => gainMs);
  readonly #errors = new Top<SweepSummary["errors"][number]>(MOST_LISTED, () => 0);

  add(line: SavedLine): void {
    if (line.kind === "sweep-error" ? line.fault === "tool" : line.errors.length > 0) this.#faults++;
    if (line.kind === "sweep-run") this.#addRun(line);
    else if (line.kind === "sweep-table") this.#addTable(line);
    else this.#errors.add({ source: line.source, message: line.message });
  }

  summary(): SweepSummary {
    return {
      schemaVersion: SCHEMA_VERSION,
      kind: "sweep-summary",
      runs: this.#runs,
      tables: this.#tables,
      unread: this.#errors.total,
      faults: this.#faults,
      failures: ranked(this.#failures, ({ runs }) => runs),
      time: ranked(this.#time, ({ ms }) => ms),
      unhealthyTables: this.#unhealthy.items,
      waste: this.#waste.summary(),
      blockers: ranked(this.#blockers, ({ tables }) => tables),
      upgrades: ranked(this.#upgrades, ({ tables }) => tables),
      gains: ranked(this.#gains, ({ gainMs }) => gainMs),
      largestGains: this.#largest.items,
      errors: this.#errors.items,
      warnings: this.#faults > 0 ? [`hudi-rca itself failed on ${count(this.#faults, "input")}; see their lines.`] : [],
    };
  }

  #addRun({ source, outcome, failure, timeMs, findings }: Line<"sweep-run">): void {
    this.#runs.total++;
    if (outcome === "failed" || outcome === "unfinished") this.#runs[outcome]++;
    if (failure) {
      const { id, title } = failure;
      const fresh = { id, title, class: id === null ? failure.class : null, runs: 0, source };
      const group = getOrAdd(this.#failures, id ?? failure.class ?? "", fresh);
      group.runs++;
      if (source < group.source) group.source = source;
    }
    for (const [phase, ms = 0] of Object.entries(timeMs)) {
      const share = getOrAdd(this.#time, phase, { phase, ms: 0, runs: 0 });
      share.ms += ms;
      share.runs++;
    }
    for (const { id, title, gainMs } of findings) {
      if (!gainMs) continue;
      const rule = getOrAdd(this.#gains, id, { id, runs: 0, gainMs: 0 });
      rule.runs++;
      rule.gainMs += gainMs;
      this.#largest.add({ source, id, title, gainMs });
    }
  }

  #addUpgrade(source: string, { release, findings }: NonNullable<Line<"sweep-table">["upgrade"]>): void {
    for (const [key, [first]] of groupBy(findings, ({ id, effect }) => `${release} ${id} ${effect}`)) {
      const { id, effect, title } = first as (typeof findings)[number];
      const group = getOrAdd(this.#upgrades, key, { release, id, effect, tables: 0, source, title });
      group.tables++;
      if (source < group.source) Object.assign(group, { source, title });
    }
  }

  #addTable({ source, status, blocker, unhealthy, unsettled, upgrade, waste }: Line<"sweep-table">): void {
    this.#tables.total++;
    this.#waste.add(source, waste);
    if (upgrade) this.#addUpgrade(source, upgrade);
    if (status === "UNHEALTHY") {
      this.#tables.unhealthy++;
      this.#unhealthy.add({ source, unhealthy, blocker: blocker?.check ?? null, summary: blocker?.summary ?? null });
      if (blocker) getOrAdd(this.#blockers, blocker.check, { check: blocker.check, tables: 0 }).tables++;
    } else if (status === "SKIPPED" || unsettled.length > 0) this.#tables.unsettled++;
  }
}

function getOrAdd<T>(groups: Map<string, T>, key: string, fresh: T): T {
  if (!groups.has(key)) groups.set(key, fresh);
  return groups.get(key) as T;
}

function ranked<T>(groups: Map<string, T>, weight: (group: T) => number): T[] {
  return [...groups].sort(([x, a], [y, b]) => weight(b) - weight(a) || compareText(x, y)).map(([, group]) => group);
}
