// Sorts a partition's files into file groups and file slices, by the rules of Hudi's `HoodieFileGroup` and
// `AbstractTableFileSystemView`.
import { compareText, groupBy } from "../../core/collections.js";
import { lazy } from "../../core/data.js";
import type { DataFile, FileGroup, FileGroupId, FileSlice, Instant, Partition } from "./model.js";
import type { Table } from "./table-interface.js";
import { isCompleted, isWrite } from "./timeline.js";

/** What the timeline says about the files on storage. */
export interface Visibility {
  /** Whether a log's name has the commit that wrote it, and not the time of its slice. */
  logsByCommit: boolean;
  /** Whether readers see a slice that starts at this time. They do see the slice of a pending compaction. */
  isVisible(time: string): boolean;
  isCommitted(time: string): boolean;
  /** `null` while the commit is pending. */
  completionOf(time: string): string | null | Promise<string | null>;
  replacedBy: Map<string, string>;
  pendingCompaction: Map<string, string>;
  pendingCompactionTimes: Set<string>;
}

/** A file id is unique only within its partition. */
export const groupKey = ({ partition, fileId }: FileGroupId): string => `${partition}/${fileId}`;

export async function readVisibility(table: Table): Promise<Visibility> {
  const instants = await table.instants();
  const writes = instants.filter(isWrite);
  const visible = writes.filter((write) => isCompleted(write) || write.action === "compaction");
  const compactions = visible.filter((write) => !isCompleted(write));
  const replacements = visible.filter((write) => write.action === "replacecommit");
  const visibleTimes = new Set(visible.map(({ time }) => time));
  const completions = completionTimes(instants.filter(isCompleted));
  const archived = lazy(async () => completionTimes(await table.archivedInstants()));
  const [replacedBy, pendingCompaction] = await Promise.all([
    groupsNamedBy(table, replacements, async (instant) => (await table.commit(instant))?.replaced),
    groupsNamedBy(table, compactions, async (instant) => {
      const plan = await table.plan(instant);
      return plan?.kind === "compaction" ? plan.slices : undefined;
    }),
  ]);
  const { version } = table.properties;
  return {
    logsByCommit: version === null ? instants.some((instant) => instant.completionTime) : version >= 8,
    isVisible: (time) => visibleTimes.has(time) || time < (visible[0]?.time ?? ""),
    isCommitted: (time) => completions.has(time) || time < (writes[0]?.time ?? ""),
    completionOf(time) {
      if (time >= (writes[0]?.time ?? "")) return completions.get(time) ?? null;
      return completions.get(time) ?? archived().then((times) => times.get(time) ?? time);
    },
    replacedBy,
    pendingCompaction,
    pendingCompactionTimes: new Set(compactions.map(({ time }) => time)),
  };
}

export async function buildFileGroups(partition: Partition, visibility: Visibility): Promise<FileGroup[]> {
  const groups: FileGroup[] = [];
  for (const [fileId, files] of groupBy(partition.files, (file) => file.fileId)) {
    const key = groupKey({ partition: partition.path, fileId });
    const replacedBy = visibility.replacedBy.get(key) ?? null;
    // Where the plan cannot be read, a file with its time still shows that the group is in it.
    const pendingCompaction =
      visibility.pendingCompaction.get(key) ??
      files.find(({ time }) => visibility.pendingCompactionTimes.has(time))?.time ??
      null;
    const slices = (await buildSlices(files, pendingCompaction, visibility)).filter(({ time }) =>
      visibility.isVisible(time),
    );
    if (visibility.logsByCommit) {
      for (const slice of slices) slice.logs = slice.logs.filter(({ time }) => visibility.isCommitted(time));
    }
    const latest = replacedBy ? null : latestSlice(slices, pendingCompaction);
    groups.push({ partition: partition.path, fileId, files, slices, latest, replacedBy, pendingCompaction });
  }
  return groups;
}

/** The slices of one file group, newest first. */
async function buildSlices(
  files: DataFile[],
  pendingCompaction: string | null,
  visibility: Visibility,
): Promise<FileSlice[]> {
  const slices = new Map<string, FileSlice>();
  let newest = "";
  const sliceAt = (time: string): FileSlice => {
    const slice = slices.get(time) ?? { time, base: null, logs: [] };
    slices.set(time, slice);
    if (time > newest) newest = time;
    return slice;
  };
  for (const file of files) if (file.kind === "base") sliceAt(file.time).base = file;
  if (pendingCompaction) sliceAt(pendingCompaction);
  const starts = [...slices.keys()].sort(compareText);
  let reached = -1;
  for (const log of files.filter(({ kind }) => kind === "log").sort(byLogOrder)) {
    if (!visibility.logsByCommit || newest === "") sliceAt(log.time).logs.push(log);
    else if (log.time >= newest) sliceAt(newest).logs.push(log);
    else {
      reached = lastUpTo(starts, log.time, reached);
      const completion = (await visibility.completionOf(log.time)) ?? newest;
      const start = starts[lastUpTo(starts, completion, reached)];
      if (start === undefined) starts.unshift(log.time);
      sliceAt(start ?? log.time).logs.push(log);
    }
  }
  return [...slices.values()].sort((a, b) => compareText(b.time, a.time));
}

/** The index of the last of some sorted times that is not after `time`, searching on from `from`. */
function lastUpTo(times: string[], time: string, from: number): number {
  let index = from;
  while (index + 1 < times.length && (times[index + 1] ?? "") <= time) index++;
  return index;
}

/** Until a compaction completes, readers take the slice before it with the logs that have come since. */
function latestSlice([newest, previous]: FileSlice[], pendingCompaction: string | null): FileSlice | null {
  if (!newest || !previous || newest.time !== pendingCompaction) return newest ?? null;
  return { time: previous.time, base: previous.base, logs: [...previous.logs, ...newest.logs] };
}

function byLogOrder(a: DataFile, b: DataFile): number {
  return compareText(a.time, b.time) || a.version - b.version || compareText(a.token ?? "", b.token ?? "");
}

function completionTimes(instants: Instant[]): Map<string, string> {
  return new Map(instants.filter(isWrite).map(({ time, completionTime }) => [time, completionTime ?? time]));
}

/** Maps each file group that the instants name to the time of the last instant that names it. */
async function groupsNamedBy(
  table: Table,
  instants: Instant[],
  groupsOf: (instant: Instant) => Promise<FileGroupId[] | undefined>,
): Promise<Map<string, string>> {
  const named = await table.map(instants, async (instant) =>
    ((await groupsOf(instant)) ?? []).map((group) => [groupKey(group), instant.time] as const),
  );
  return new Map(named.flat());
}
