// How each operation ended. Spark logs no event for Hudi's commit, so for a write that has to be worked out from what
// ran afterwards, and then from the table and the driver log.
import { groupBy } from "../../core/collections.js";
import { truncate } from "../../core/format.js";
import type { SparkRun } from "../../readers/spark/model.js";
import type { Group } from "./grouping.js";
import type { Operation, WriteEnding } from "./model.js";

export type OperationEnd = Pick<Operation, "status" | "ending" | "error">;

/** What Spark logs for work that it gives up because it is shutting down. */
export const SHUT_DOWN = /SparkContext (?:was|has been) shut ?down|stopped SparkContext/;
/** Before these releases, the end of a SQL execution does not say whether it failed. */
const HIDES_DRIVER_ERRORS = /^(?:[12]\.|3\.[0-3]\.)/;

/** The first line of an error, at a length that a report can show. */
export const headline = (error: string): string => truncate(error.trimStart().split("\n", 1)[0] ?? "", 500);

/** Gives what the event log alone shows of how each of the groups ended. */
export function endReader(groups: Group[], { application }: SparkRun): (group: Group) => OperationEnd {
  const showsErrors = !HIDES_DRIVER_ERRORS.test(application.sparkVersion ?? "");
  const children = groupBy(groups, ({ parent }) => parent);
  const hasCommitted = (write: Group): boolean => ranAfterCommit(write, children.get(write) ?? []);
  const directWrites = groups.filter(({ kind, statement }) => kind === "write" && !statement);

  /** The last write of a program that calls Hudi's write client itself, as HoodieStreamer does. */
  function endOfLast(write: Group): OperationEnd {
    const onlyRead = write.members.every(({ verdict }) => verdict.call.phase === "source-read");
    if (onlyRead) return { status: "succeeded", ending: "unknown", error: null };
    if (application.end === null) return { status: "running", ending: "unknown", error: null };
    // Where there is a metadata table, no write commits without first writing to it.
    const hasMetadataTable = directWrites
      .slice(-2)
      .some(({ members }) => members.some(({ verdict }) => verdict.onMetadata));
    if (hasMetadataTable && !wroteMetadata(write)) return { status: "running", ending: "uncommitted", error: null };
    const fallsShort = write.acted && directWrites.some(hasCommitted);
    return { status: fallsShort ? "running" : "succeeded", ending: "unknown", error: null };
  }

  return (group) => {
    const { statement, members } = group;
    const job = members.at(-1)?.clues.job;
    const error = statement?.execution.error || job?.failure;
    const failed = Boolean(error) || job?.status === "failed";
    const running = statement ? statement.execution.end === null : job?.status === "running";
    const status = failed ? "failed" : running ? "running" : "succeeded";
    const endedAs = (ending: WriteEnding | null): OperationEnd => ({
      status,
      ending,
      error: error ? headline(error) : null,
    });
    if (group.kind !== "write") return endedAs(null);
    if (statement && status === "succeeded" && showsErrors && group.acted) return endedAs("committed");
    if (hasCommitted(group)) return endedAs("committed");
    if (failed) return endedAs(SHUT_DOWN.test(`${job?.failure} ${error}`) ? "killed" : "failed");
    return !running && group === directWrites.at(-1) ? endOfLast(group) : endedAs("unknown");
  };
}

/** Hudi deletes a write's markers, and cleans, archives and plans services, only once the write has committed. */
function ranAfterCommit(write: Group, services: Group[]): boolean {
  const written = write.members.findLast(({ verdict }) => verdict.writesFiles && !verdict.onMetadata)?.phased.start;
  if (written === undefined) return false;
  const undone = services.some(({ type, members }) => type === "rollback" && (members[0]?.phased.start ?? 0) > written);
  const followed = services.some(
    ({ type, onMetadata, members }) => type !== "rollback" && !onMetadata && (members[0]?.phased.start ?? 0) > written,
  );
  const tidied = write.members.some(
    ({ phased, verdict }) => verdict.call.step === "delete-markers" && phased.start > written,
  );
  return followed || (tidied && !undone);
}

/** The metadata table is also written when it is first built, before any data. */
function wroteMetadata({ members }: Group): boolean {
  const lastOfData = members.findLastIndex(({ verdict }) => !verdict.onMetadata && verdict.call.phase !== "commit");
  return members.slice(lastOfData + 1).some(({ verdict }) => verdict.onMetadata);
}

/** What the table or the driver log shows of a write's instant. */
export interface InstantFate {
  committed: boolean;
  /** The JVM was told to exit while the instant was open. */
  interrupted?: boolean;
}

/** Settles a write's ending by what became of its instant. `isOver` says that the write cannot still be running. */
export function withFate(write: Operation, { committed, interrupted }: InstantFate, isOver: boolean): Operation {
  const { ending, status } = write;
  if (ending === null || ending === "committed") return write;
  if (committed)
    return { ...write, ending: "committed", status: status === "running" && isOver ? "succeeded" : status };
  if (!isOver || ending === "killed" || (ending === "failed" && !interrupted)) return write;
  return {
    ...write,
    ending: interrupted ? "killed" : "uncommitted",
    status: status === "succeeded" ? "running" : status,
  };
}
