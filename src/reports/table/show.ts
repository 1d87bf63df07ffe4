// Builds the report of `table show`, which describes one instant in full.

import { groupBy, sum, unique } from "../../core/collections.js";
import { InputError } from "../../core/errors.js";
import type { Finding } from "../../core/finding.js";
import { series, shellWord } from "../../core/format.js";
import { lastPathPart } from "../../core/json.js";
import type { Report } from "../../core/report.js";
import type { Bytes, EpochMs, Millis } from "../../core/units.js";
import { STATES } from "../../readers/hudi/model.js";
import {
  type Commit,
  type FileGroupId,
  type Instant,
  isCompleted,
  isWrite,
  type Result,
  type ServicePlan,
  type State,
  type Table,
  totalsOf,
  type WriteStat,
  type WriteTotals,
} from "../../readers/hudi/table.js";
import { judgeLedgers, writesAmong } from "./ledger-findings.js";
import { findInstantSteps, type InstantStep } from "./steps.js";
import { type InstantFacts, instantFacts, type TableSummary, tableReport } from "./table-facts.js";

export interface ShowOptions {
  /** Look on the metadata table's timeline. */
  metadata?: boolean;
  /** Add each state's record under Hudi's own field names. */
  raw?: boolean;
}

export interface CommitDetail {
  /** Most bytes first. */
  partitions: (WriteTotals & { partition: string })[];
  files: WriteStat[];
  replaced: FileGroupId[];
  /** Summed over tasks: reading logs, writing new files, and merging or appending. */
  taskMs: { scan: Millis; create: Millis; upsert: Millis } | null;
  /** `extraMetadata`: the schema, source checkpoints and the like. */
  extra: Record<string, string>;
}

export interface ShownInstant extends InstantFacts {
  /** Its timeline files. None for an archived instant. */
  files: { state: State; name: string; bytes: Bytes | null; modified: EpochMs | null }[];
  steps: InstantStep[];
  commit: CommitDetail | null;
  plan: ServicePlan | null;
  result: Result | null;
  /** For a pending instant: how many data files its markers say it has begun, and its writer's last heartbeat. */
  progress: { markedFiles: number | null; lastHeartbeat: EpochMs | null } | null;
  records: Partial<Record<State, Record<string, unknown>>> | null;
}

export interface ShowReport extends Report<"table-show"> {
  table: TableSummary;
  /** The instant time that was asked for, in full. */
  time: string;
  /** `true` when it has left the timeline, and `instants` holds the rollback or restore that removed it. */
  undone: boolean;
  /** More than one when a savepoint has the time of its commit. */
  instants: ShownInstant[];
  /** What the ledger of a write shows, such as that none of its updates was applied. */
  findings: Finding[];
}

/** `wanted` is an instant time, enough of its first digits, the name of a timeline file, or `latest` for the newest write. */
export async function showReport(dataTable: Table, wanted: string, options: ShowOptions): Promise<ShowReport> {
  const table = options.metadata ? await dataTable.metadataTable() : dataTable;
  if (!table) throw new InputError(`${dataTable.location}: the input holds no metadata table`);
  const time = await resolveInstantTime(table, wanted.trim());
  const found = await instantsAt(table, time);
  const instants = found.length > 0 ? found : await findUndoingInstants(table, time);
  if (instants.length === 0) {
    const listing = `hudi-rca table timeline ${shellWord(dataTable.location)} --archived`;
    throw new InputError(`no instant ${time} on the active or archived timeline. \`${listing}\` lists them.`);
  }
  const details = await table.map(instants, (instant) => describeInstant(table, instant, options.raw ?? false));
  return tableReport("table-show", table, {
    time: found[0]?.time ?? time,
    undone: found.length === 0,
    instants: details,
    findings: (await judgeLedgers(writesAmong(details), table)).findings,
  });
}

async function resolveInstantTime(table: Table, wanted: string): Promise<string> {
  const isLatest = wanted.toLowerCase() === "latest";
  const instants = await table.instants();
  const time = isLatest
    ? (instants.findLast(isWrite) ?? instants.at(-1))?.time
    : /^\d+/.exec(lastPathPart(wanted))?.[0];
  if (time) return time;
  throw new InputError(
    isLatest
      ? `${table.location} has no instants`
      : `"${wanted}" is no instant. Give its time, its file's name, or latest.`,
  );
}

async function instantsAt(table: Table, digits: string): Promise<Instant[]> {
  const active = await table.instants();
  const isExact = ({ time }: Instant): boolean => time === digits;
  const all = active.some(isExact) ? active : await table.allInstants(digits);
  if (all.some(isExact)) return all.filter(isExact);
  const matches = all.filter(({ time }) => time.startsWith(digits));
  const times = unique(matches.map(({ time }) => time));
  if (times.length > 1)
    throw new InputError(`${digits} begins more than one instant: ${series(times)}. Give more digits.`);
  return matches;
}

/** A rollback deletes the timeline files of its target, so only its own record still names that. */
async function findUndoingInstants(table: Table, time: string): Promise<Instant[]> {
  const later = (await table.allInstants(time)).filter(
    (instant) => instant.time > time && (instant.action === "rollback" || instant.action === "restore"),
  );
  const undoers = await table.map(later, async (instant) => {
    const said = (await table.result(instant)) ?? (await table.plan(instant));
    const targets = said && "targets" in said ? said.targets : said?.kind === "rollback" ? [said.target] : [];
    return targets.some((target) => target?.time === time) ? [instant] : [];
  });
  return undoers.flat();
}

async function describeInstant(table: Table, instant: Instant, raw: boolean): Promise<ShownInstant> {
  const commit = await table.commit(instant);
  const { trustsModified } = await table.clock();
  return {
    ...(await instantFacts(table, instant)),
    files: STATES.flatMap((state) => {
      const file = instant.files[state];
      return file
        ? [{ state, name: file.name, bytes: file.size, modified: trustsModified ? file.modified : null }]
        : [];
    }),
    steps: await findInstantSteps(table, instant, commit),
    commit: commit && describeCommit(commit),
    plan: await table.plan(instant),
    result: await table.result(instant),
    progress: isCompleted(instant) ? null : await readProgress(table, instant, trustsModified),
    records: raw ? await readRawRecords(table, instant) : null,
  };
}

function describeCommit({ stats, replaced, extra }: Commit): CommitDetail {
  const partitions = [...groupBy(stats, ({ partition }) => partition)]
    .map(([partition, written]) => ({ partition, ...totalsOf({ stats: written }) }))
    .sort((a, b) => b.bytes - a.bytes);
  const taskMs = {
    scan: sum(stats, ({ scanMs }) => scanMs ?? 0),
    create: sum(stats, ({ createMs }) => createMs ?? 0),
    upsert: sum(stats, ({ upsertMs }) => upsertMs ?? 0),
  };
  return { partitions, files: stats, replaced, taskMs: Object.values(taskMs).some(Boolean) ? taskMs : null, extra };
}

async function readProgress(
  table: Table,
  { time }: Instant,
  trustsModified: boolean,
): Promise<ShownInstant["progress"]> {
  const [markers, heartbeats] = await Promise.all([table.markers(), table.heartbeats()]);
  return {
    markedFiles: markers.find((each) => each.time === time)?.files?.length ?? null,
    lastHeartbeat: trustsModified ? (heartbeats.find((each) => each.time === time)?.lastBeat ?? null) : null,
  };
}

async function readRawRecords(table: Table, instant: Instant): Promise<ShownInstant["records"]> {
  const records: ShownInstant["records"] = {};
  for (const state of STATES) {
    const record = await table.record(instant, state);
    if (record) records[state] = record;
  }
  return records;
}
