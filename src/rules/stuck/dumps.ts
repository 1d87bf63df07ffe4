// What a thread dump shows: who waits for whom, what keeps the JVM alive, and where the busy threads are.

import { groupBy, present, unique } from "../../core/collections.js";
import { count, series, truncate } from "../../core/format.js";
import { linePointer } from "../../derive/run/driver/model.js";
import { findThreadWork, isTimelineServer } from "../../derive/run/driver/threads.js";
import type { JavaThread, ThreadDump } from "../../readers/text/model.js";
import { otherJob, proposeInWords } from "../remedies/sentences.js";
import type { Observation } from "../rule.js";
import { defineRule } from "./facts.js";

const MOST_NAMED = 3;
const LONGEST_NAME = 60;
const AGAIN = "One dump is one moment: take another in a minute, and see whether the stack has moved.";

const nameOf = ({ name }: JavaThread): string => `\`${truncate(name.replaceAll("`", "'"), LONGEST_NAME)}\``;
const namesOf = (threads: JavaThread[]): string => series(threads.map(nameOf), MOST_NAMED);
const isOrAre = ({ length }: JavaThread[]): string => (length === 1 ? "is" : "are");
const pointersTo = (dump: ThreadDump, threads: JavaThread[]) =>
  threads.slice(0, MOST_NAMED).map((each) => linePointer(dump, each));

/** Gives the thread that holds the lock that another awaits. */
type HolderOf = (waiter: JavaThread) => JavaThread | undefined;

function awaitsLock(thread: JavaThread, holderOf: HolderOf): boolean {
  const work = findThreadWork(thread);
  return work !== null && (work.id === "lock" || holderOf(thread) !== undefined);
}

function holdersIn({ threads }: ThreadDump): HolderOf {
  const holders = new Map(threads.flatMap((thread) => thread.holds.map(({ id }) => [id, thread] as const)));
  return ({ awaits }) => holders.get(awaits?.id ?? "");
}

/** Threads of which each waits for the next, and the last for the first. */
function cycleIn(dump: ThreadDump): JavaThread[] {
  const holderOf = holdersIn(dump);
  // Waiting for a future names no lock, but Hudi has one thread for each async service.
  const service = dump.threads.find(
    (thread) =>
      holderOf(thread) &&
      thread.frames.some(
        (frame) => /\.Async(?:Cleaner|Archive)Service$/.test(frame.class) && frame.method.includes("startService"),
      ),
  );
  const awaited = (thread: JavaThread) =>
    holderOf(thread) ?? (findThreadWork(thread)?.id === "service-wait" ? service : undefined);
  const seen = new Set<JavaThread>();
  for (const first of dump.threads) {
    const path: JavaThread[] = [];
    let thread: JavaThread | undefined = first;
    for (; thread && !seen.has(thread); thread = awaited(thread)) {
      seen.add(thread);
      path.push(thread);
    }
    if (thread && path.includes(thread)) return path.slice(path.indexOf(thread));
  }
  return [];
}

const doing = (thread: JavaThread): string => {
  const work = findThreadWork(thread);
  const top = thread.frames[0];
  return work ? `${work.words} (\`${work.frame}\`)` : top ? `in \`${top.class}.${top.method}\`` : "in no Java code";
};

export const deadlock = defineRule({
  id: "deadlock",
  about: "threads that wait for one another",
  needs: ["dumps"],
  check: ({ dumps }) =>
    dumps.flatMap((dump): Observation | Observation[] => {
      const cycle = cycleIn(dump);
      if (cycle.length === 0 && !dump.deadlock) return [];
      const isAsync = cycle.some((thread) => findThreadWork(thread)?.id === "service-wait");
      return {
        severity: "critical",
        title: cycle.length > 0 ? `Deadlock: ${namesOf(cycle)} wait for one another.` : "The JVM reports a deadlock.",
        detail:
          cycle
            .slice(0, MOST_NAMED)
            .map((thread) => `${nameOf(thread)} is ${doing(thread)}.`)
            .join(" ") || undefined,
        evidence: cycle.length > 0 ? pointersTo(dump, cycle) : [linePointer(dump, dump)],
        action: `Keep the dump, and restart the job${isAsync ? " with cleaning and archival inline" : ""}. The next write rolls back what is pending.`,
      };
    }),
});

export const threadAwaitsLock = defineRule({
  id: "thread-awaits-lock",
  about: "Hudi's threads that wait for a lock, and who holds it",
  needs: ["dumps"],
  check: ({ dumps }) =>
    dumps.flatMap((dump) => {
      const holderOf = holdersIn(dump);
      const deadlocked = new Set(cycleIn(dump));
      const waiters = dump.threads.filter((thread) => !deadlocked.has(thread) && awaitsLock(thread, holderOf));
      return [...groupBy(waiters, holderOf)]
        .slice(0, MOST_NAMED)
        .map(([holder, threads]) => awaiting(dump, threads, holder));
    }),
});

function awaiting(dump: ThreadDump, waiters: JavaThread[], holder: JavaThread | undefined): Observation {
  const lock = waiters.some((thread) => findThreadWork(thread)?.id === "lock") ? "the table's lock" : "a lock";
  const lead = `${namesOf(waiters)} ${isOrAre(waiters)} waiting for ${lock}`;
  if (holder) {
    return {
      severity: "warning",
      title: `${lead}, which ${nameOf(holder)} holds while it is ${doing(holder)}.`,
      evidence: [...pointersTo(dump, waiters), linePointer(dump, holder)],
      action: `The holder is the one to look at. ${AGAIN}`,
    };
  }
  const inProcess = waiters.some(({ frames }) => frames.some((frame) => frame.class.endsWith("InProcessLockProvider")));
  return {
    severity: "warning",
    title: `${lead}, and the dump shows no holder.`,
    evidence: pointersTo(dump, waiters),
    action: inProcess
      ? "The lock is inside this JVM. Take the dump with `jstack -l`, which lists its holder."
      : "Another writer or table service probably holds it: `hudi-rca table timeline` shows what else is inflight or has just committed. If nothing is, a dead writer may have left the lock behind.",
  };
}

/** What usually leaves such a thread behind, and the cure. */
function cureFor(thread: JavaThread): string {
  if (isTimelineServer(thread)) {
    const turnOff = proposeInWords(
      otherJob(),
      { "hoodie.embed.timeline.server": "false" },
      (setting) => ` Failing that, set ${setting}.`,
    );
    return `Hudi's timeline server was left open. Close every write client, also after an error.${turnOff}`;
  }
  return /^async_/.test(thread.name)
    ? "An async table service was not shut down. Stop the stream or HoodieStreamer before `main` returns."
    : "A write client that is not closed leaves thread pools behind: close each, or end `main` with `System.exit` once Spark has stopped.";
}

/** The launcher starts this thread when `main` returns, and it waits for every other that is no daemon. */
const AFTER_MAIN = "DestroyJavaVM";

const hasReturned = ({ threads }: ThreadDump): boolean => threads.some(({ name }) => name === AFTER_MAIN);

export const cannotExit = defineRule({
  id: "driver-cannot-exit",
  about: "non-daemon threads that outlive `main`",
  needs: ["dumps"],
  check: ({ dumps }) =>
    dumps.flatMap((dump): Observation | Observation[] => {
      const alive = dump.threads.filter(({ daemon, name }) => daemon === false && name !== AFTER_MAIN);
      // A job can hand its work to another thread and return.
      const atWork = alive.some((thread) => findThreadWork(thread));
      if (alive.length === 0 || atWork || !hasReturned(dump)) return [];
      const whose = alive.every(isTimelineServer) ? " of Hudi's timeline server" : "";
      return {
        severity: "critical",
        title: `\`main\` has returned, and the JVM cannot exit for ${count(alive.length, "non-daemon thread")}${whose}: ${namesOf(alive)}.`,
        evidence: pointersTo(dump, alive),
        action: unique(alive.map(cureFor)).join(" "),
      };
    }),
});

export const busyThreads = defineRule({
  id: "threads-at-work",
  about: "the Hudi phase that each busy thread is in",
  needs: ["dumps"],
  check: ({ dumps }) =>
    dumps.flatMap((dump): Observation | Observation[] => {
      const busy = dump.threads.filter(findThreadWork);
      if (busy.length === 0) return hasReturned(dump) ? [] : [atRest(dump)];
      // Those that wait for a lock have a finding of their own, and one that waits for a job is behind its tasks.
      const holderOf = holdersIn(dump);
      const free = busy
        .filter((thread) => !awaitsLock(thread, holderOf))
        .sort((a, b) => Number(isBehindAnother(a)) - Number(isBehindAnother(b)));
      const groups = [...groupBy(free, (thread) => findThreadWork(thread)?.words).values()];
      const [title, ...others] = groups.map(describe);
      if (title === undefined) return [];
      return {
        severity: "warning",
        title,
        detail: others.join(" ") || undefined,
        evidence: pointersTo(dump, groups.map(([first]) => first).filter(present)),
        action: AGAIN,
      };
    }),
});

function isBehindAnother(thread: JavaThread): boolean {
  const work = findThreadWork(thread);
  return work?.awaitsJob || work?.id === "service-wait" || work?.id === "idle";
}

function describe(threads: JavaThread[]): string {
  const [first] = threads as [JavaThread];
  const job = findThreadWork(first)?.awaitsJob ? ", waiting for a Spark job" : "";
  return `${namesOf(threads)} ${isOrAre(threads)} ${doing(first)}${job}.`;
}

function atRest(dump: ThreadDump): Observation {
  const servers = dump.threads.filter(isTimelineServer);
  const unknown = dump.threads.every(({ daemon }) => daemon === null);
  return {
    severity: "info",
    title: `No thread of ${dump.threads.length} is at work in Hudi's code.`,
    detail:
      servers.length > 0 ? `Hudi's timeline server is still open, with ${count(servers.length, "thread")}.` : undefined,
    evidence: [linePointer(dump, servers[0] ?? dump)],
    action: unknown
      ? "This form of dump does not say which threads are daemons. If the driver does not exit, take one with `jstack -l PID`."
      : undefined,
  };
}
