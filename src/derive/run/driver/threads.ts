// What each thread of a dump is doing, in Hudi's terms.
import { phaseOfFrames, readFrames } from "../../../catalog/frames.js";
import { driverActivities, phaseInfo } from "../../../catalog/workflow.js";
import type { Frame, JavaThread } from "../../../readers/text/model.js";
import { isHudiFrame } from "../../../readers/text/trace/frame.js";

export interface DriverWork {
  /** An id of `driverActivities` or a phase; `null` for Hudi code that shows neither. */
  id: string | null;
  /**
   * Words that complete the sentence "The thread is ...", such as `syncing the catalog` or `in the index lookup phase`.
   */
  words: string;
  /** The innermost Hudi frame, as `Class.method`. */
  frame: string;
  /** Whether the thread is waiting for a Spark job that it submitted, so that the real work is on the executors. */
  awaitsJob: boolean;
}

/** The first activity that any frame matches is taken, so one that can run inside another is listed before it. */
const ACTIVITIES: [activity: string, frame: RegExp][] = [
  ["lock", /^(?:LockManager|TimeGeneratorBase)\.lock$|^TransactionManager\.begin|LockProvider\.(?:lock|tryLock)$/],
  ["catalog-sync", /^SyncUtilHelpers\.|SyncTool\.|\.(?:metaSync|runMetaSync|syncMeta|syncHive)$/],
  ["service-wait", /\.waitTillPending|^Async(?:Cleaner|Archive)Service\.waitForCompletion$/],
  ["idle", /\.sleepBeforeNextIngestion$/],
  ["source", /^(?:Stream|Delta)Sync\.readFromSource$/],
];

/** Matches the frame of an async service that has nothing to do, and of the thread that started it and waits for it. */
const AT_REST = /^HoodieAsyncService\.(?:fetchNextAsyncServiceInstant|waitForShutdown)$/;

const shortName = (frame: Frame): string => `${frame.class.slice(frame.class.lastIndexOf(".") + 1)}.${frame.method}`;

/** The results are cached, because every rule asks about every thread. */
const known = new WeakMap<JavaThread, DriverWork | null>();

/** Says what a thread is doing. Returns `null` if it is not in Hudi's code, or is only idling there. */
export function findThreadWork(thread: JavaThread): DriverWork | null {
  if (!known.has(thread)) known.set(thread, workIn(thread.frames));
  return known.get(thread) ?? null;
}

function workIn(frames: Frame[]): DriverWork | null {
  const own = frames.filter(isHudiFrame).map(shortName);
  const [frame] = own;
  const [activity] = ACTIVITIES.find(([, sign]) => own.some((name) => sign.test(name))) ?? [];
  if (frame === undefined || (!activity && AT_REST.test(frame))) return null;
  const awaitsJob = frames.some((each) => shortName(each) === "DAGScheduler.runJob");
  const lines = frames.map((each) => `${each.class}.${each.method}`);
  const id =
    activity ?? (readFrames(lines).metadataService?.step.phase === "compaction" ? "metadata-compaction" : null);
  if (id) return { id, words: driverActivities()[id] ?? id, frame, awaitsJob };
  const phase = phaseOfFrames(lines);
  return { id: phase, words: phase ? `in the ${phaseInfo(phase).title} phase` : "in Hudi's code", frame, awaitsJob };
}

/** Hudi's bundles shade Jetty, so these frames are the timeline server's and not the Spark UI's. */
export function isTimelineServer({ name, frames }: JavaThread): boolean {
  return (
    name.startsWith("TimelineService") || frames.some((frame) => /^org\.apache\.hudi\..*\.jetty\./.test(frame.class))
  );
}
