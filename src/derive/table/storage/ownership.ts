// Decides whether any commit, finished or not, can account for a data file on storage.

import { lastPathPart } from "../../../core/json.js";
import type { DataFile } from "../../../readers/hudi/table.js";
import { isWrite } from "../../../readers/hudi/table.js";
import { type ActiveTimeline, makeVanishedTest } from "../timeline.js";

/** Whether a commit, finished or not, may account for a file. `isNamed` says whether a commit that was read names it. */
export type FileOwnerTest = (file: DataFile, isNamed: boolean) => boolean;

export async function makeOwnerTest(timeline: ActiveTimeline, readTimes: Promise<Set<string>>): Promise<FileOwnerTest> {
  const { instants, table } = timeline;
  // The check on markers reports a failure to list them.
  const listedMarkers = table.markers().catch(() => []);
  const [read, rollbacks, markers] = await Promise.all([readTimes, timeline.rollbacks(), listedMarkers]);
  const active = new Set(instants.filter(isWrite).map(({ time }) => time));
  const rolledBack = new Set(rollbacks.flatMap(({ targets }) => targets ?? []));
  const hasVanished = makeVanishedTest(timeline);
  const begunByVanished = new Set(
    markers
      .filter(({ time }) => hasVanished(time))
      .flatMap(({ files }) => files?.map(({ path }) => lastPathPart(path)) ?? []),
  );
  const newestUnread = timeline.writes.findLast(({ time }) => !read.has(time))?.time;
  const areWritesReadSince = (time: string): boolean =>
    newestUnread === undefined ? time >= (timeline.writes[0]?.time ?? "") : time > newestUnread;
  const logsNameTheirCommit = (table.properties.version ?? 0) >= 8;

  return ({ kind, time, file }, isNamed) => {
    if (kind === "cdc") return true;
    // Before table version 8, a log file is named after the time of its slice, so any later commit may own it. A
    // rollback cancels such a log, but leaves it on storage.
    if (kind === "log" && !logsNameTheirCommit)
      return (
        isNamed ||
        !areWritesReadSince(time) ||
        rolledBack.has(time) ||
        !(hasVanished(time) || begunByVanished.has(file.name))
      );
    // A commit names only some of its logs.
    if (active.has(time)) return isNamed || kind === "log" || !read.has(time);
    return !rolledBack.has(time) && !hasVanished(time);
  };
}
