// What the reports on a table have in common.

import { count, series } from "../../core/format.js";
import { type Report, SCHEMA_VERSION } from "../../core/report.js";
import type { EpochMs, Millis } from "../../core/units.js";
import type { Ledger } from "../../derive/ledger/model.js";
import { ledgerOfCommit } from "../../derive/ledger/outcome.js";
import {
  type Action,
  type Clock,
  type Instant,
  isCompletedWrite,
  operationName,
  type Result,
  type ServicePlan,
  type State,
  type Table,
  type TableProperties,
  totalsOf,
  type WriteTotals,
} from "../../readers/hudi/table.js";

export interface TableSummary {
  location: string;
  name: string | null;
  type: TableProperties["type"];
  version: number | null;
  /** `false` when the input is a listing, which has names, sizes and times alone. */
  hasContent: boolean;
  /** How the times of this report were worked out from instant times, which carry no zone. */
  clock: Pick<Clock, "basis" | "description" | "offset" | "trustsModified" | "resolution">;
}

export interface InstantFacts {
  time: string;
  /** The action under which Hudi stores it. A finished compaction, for example, is stored as a `commit`. */
  action: Action;
  state: State;
  archived: boolean;
  /** `upsert`, `insert_overwrite`, `compaction`, `clustering`, `clean`, ... */
  operation: string | null;
  /** As Hudi writes it, where it does. Without it, `end` is the completed file's modification time. */
  completionTime: string | null;
  start: EpochMs | null;
  end: EpochMs | null;
  /** `null` for a savepoint too, which has the time of the commit that it protects. */
  durationMs: Millis | null;
  /** For a completed write. */
  writes: WriteTotals | null;
  /** What became of the rows of a completed write. `null` for a service, and in the metadata table. */
  ledger: Ledger | null;
  /** What a service did or plans to do, in a few words. */
  note: string | null;
}

export async function tableFacts(table: Table): Promise<TableSummary> {
  const { name, type, version } = table.properties;
  const { basis, description, offset, trustsModified, resolution } = await table.clock();
  const clock = { basis, description, offset, trustsModified, resolution };
  return { location: table.location, name, type, version, hasContent: table.hasContent, clock };
}

/** Completes a report on a table. The table's warnings are taken last, because reading it adds to them. */
export async function tableReport<Kind extends string, Fields>(
  kind: Kind,
  table: Table,
  fields: Fields,
): Promise<Report<Kind> & { table: TableSummary } & Fields> {
  return {
    schemaVersion: SCHEMA_VERSION,
    kind,
    table: await tableFacts(table),
    ...fields,
    warnings: [...table.warnings],
  };
}

export async function instantFacts(table: Table, instant: Instant): Promise<InstantFacts> {
  const { time, action, state, archived, completionTime, start, end } = instant;
  const durationMs = start === null || end === null || action === "savepoint" ? null : end - start;
  const facts = {
    time,
    action,
    state,
    archived,
    operation: null,
    completionTime,
    start,
    end,
    durationMs,
    writes: null,
    ledger: null,
    note: null,
  };
  if (isCompletedWrite(instant)) {
    const commit = await table.commit(instant);
    const note = commit?.replaced.length ? `replaced ${count(commit.replaced.length, "file group")}` : null;
    return {
      ...facts,
      operation: operationName(instant, commit?.operation ?? null),
      writes: commit && totalsOf(commit),
      ledger: commit && !isMetadataTable(table) ? await ledgerOfCommit(table, instant, commit) : null,
      note,
    };
  }
  const result = await table.result(instant);
  const plan = result ? null : await table.plan(instant);
  return {
    ...facts,
    operation: await table.operation(instant),
    durationMs: durationMs ?? (result && "tookMs" in result ? result.tookMs : null),
    note: result ? resultNote(result) : plan && planNote(plan),
  };
}

const isMetadataTable = ({ location }: Table): boolean => /\.hoodie[/\\]metadata[/\\]?$/.test(location);

const listTimes = (targets: { time: string }[]): string =>
  series(
    targets.map(({ time }) => time),
    2,
  ) || "nothing";

function planNote(plan: ServicePlan): string {
  switch (plan.kind) {
    case "compaction":
    case "clustering":
      return `plan for ${count(plan.slices.length, "file group")}`;
    case "clean":
      return `plan to delete ${count(plan.files.length, "file")}`;
    case "rollback":
      return `plan to undo ${listTimes(plan.target ? [plan.target] : [])}`;
    case "restore":
      return `plan to undo ${listTimes(plan.targets)}`;
    case "indexing":
      return `plan to build ${series(plan.partitions)}`;
  }
}

function resultNote(result: Result): string {
  if (result.kind === "savepoint") return `keeps ${count(result.files.length, "file")}`;
  if (result.kind === "indexing") return `built ${series(result.partitions)}`;
  const failures = result.failed.length > 0 ? `, failed to delete ${result.failed.length}` : "";
  const deletions = `deleted ${count(result.deleted.length, "file")}${failures}`;
  return result.kind === "clean" ? deletions : `undid ${listTimes(result.targets)}, ${deletions}`;
}
