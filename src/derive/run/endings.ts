// How each operation ended. Spark logs no event for Hudi's commit, so for a write that has to be worked out from what
// ran afterwards, and then from the table and the driver log.
import { groupBy } from "../../core/collections.js";
import { truncate } from "../../core/format.js";
import type { SparkRun, Status } from "../../readers/spark/model.js";
import type { ClassifiedStage } from "./classify.js";
import type { Group } from "./grouping.js";
import type { Operation, WriteEnding } from "./model.js";
import { isContinuousStreamer } from "./streamer.js";

export type OperationEnd = Pick<Operation, "status" | "ending" | "error">;

/** What Spark logs for work that it gives up because it is shutting down. */
export const SHUT_DOWN = /SparkContext (?:was|has been) shut ?down|stopped SparkContext/;
/** Before these releases, the end of a SQL execution does not say whether it failed. */
const HIDES_DRIVER_ERRORS = /^(?:[12]\.|3\.[0-3]\.)/;

/** The first line of an error, at a length that a report can show. */
export const headline = (error: string): string => truncate(error.trimStart().split("\n", 1)[0] ?? "", 500);

/** Returns a function that says how a group of stages ended, as far as the event log alone shows it. */
export function endReader(groups: Group[], run: SparkRun): (group: Group) => OperationEnd {
  const showsErrors = !HIDES_DRIVER_ERRORS.test(run.application.sparkVersion ?? "");
  const children = groupBy(groups, ({ parent }) => parent);
  const directWrites = groups.filter(({ kind, statement }) => kind === "write" && !statement);
  // A continuous HoodieStreamer ends when a write fails, or else rolls that write back in its next round.
  const isUndoing = (write: Group): boolean => children.get(write)?.some(({ type }) => type === "rollback") ?? false;
  const builtOn = new Set(
    isContinuousStreamer(run)
      ? directWrites.filter(
          (write, at) => write.acted && directWrites[at + 1]?.acted && !isUndoing(directWrites[at + 1] as Group),
        )
      : [],
  );
  const hasCommitted = (write: Group): boolean =>
    builtOn.has(write) || ranAfterCommit(write, children.get(write) ?? []);

  /**
   * Decides how the last write ended in a program that calls Hudi's write client directly, when none of the work that
   * follows a commit has run.
   */
  function endOfLast(write: Group): OperationEnd {
    const endedAs = (status: Status, ending: WriteEnding = "unknown"): OperationEnd => ({
      status,
      ending,
      error: null,
    });
    if (write.members.every(({ verdict }) => verdict.call.phase === "source-read")) return endedAs("succeeded");
    const isFinished = run.application.end !== null;
    const alike = directWrites.slice(-2).filter((each) => tableNamedBy(each) === tableNamedBy(write));
    if (!wroteMetadata(write)) {
      if (!isFinished) return endedAs("running");
      // Where there is a metadata table, no write commits without first writing to it.
      const hasMetadataTable = alike.some(({ members }) => members.some(({ verdict }) => verdict.onMetadata));
      if (hasMetadataTable) return endedAs("running", "uncommitted");
    }
    // Deleting markers does not always need a Spark job. So a missing job means something only if the write before this
    // one had such a job.
    return endedAs(write.acted && alike.some(deletedMarkers) ? "running" : "succeeded");
  }

  return (group) => {
    const { statement, members } = group;
    const job = members.at(-1)?.job;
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

const lastDataWrite = ({ members }: Group): number =>
  members.findLastIndex(({ verdict }) => verdict.writesFiles && !verdict.onMetadata);

const tableNamedBy = ({ members }: Group): string | null | undefined =>
  members.find(({ freshLabel }) => freshLabel?.table && !freshLabel.onMetadata)?.freshLabel?.table;

function deletedMarkers(write: Group): boolean {
  const written = lastDataWrite(write);
  return written >= 0 && write.members.slice(written).some(({ verdict }) => verdict.call.step === "delete-markers");
}

/** Hudi deletes a write's markers, and cleans, archives and plans services, only once the write has committed. */
function ranAfterCommit(write: Group, services: Group[]): boolean {
  const lastWrite = lastDataWrite(write);
  const written = lastWrite < 0 ? Infinity : (write.members.at(lastWrite) as ClassifiedStage).phased.start;
  const later = services.filter(
    ({ onMetadata, members }) => !onMetadata && (members.at(0)?.phased.start ?? 0) > written,
  );
  // A rollback deletes markers too.
  return later.length > 0 ? later.some(({ type }) => type !== "rollback") : deletedMarkers(write);
}

/** The metadata table is also written when it is first built, before any data. */
function wroteMetadata(write: Group): boolean {
  const lastRead = write.members.findLastIndex(({ verdict }) => verdict.call.phase === "source-read");
  return write.members.slice(Math.max(lastRead, lastDataWrite(write)) + 1).some(({ verdict }) => verdict.onMetadata);
}

/** What the table or the driver log shows of a write's instant. */
export interface InstantFate {
  committed: boolean;
  /** The JVM was told to exit while the instant was open. */
  interrupted?: boolean;
}

/** Settles a write's ending by what became of its instant. `isOver` says that the write cannot still be running. */
export function applyInstantFate(
  write: Operation,
  { committed, interrupted }: InstantFate,
  isOver: boolean,
): Operation {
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
