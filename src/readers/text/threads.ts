import { isLogLine } from "./log/line.js";
import type { Frame, JavaThread, Lock, ThreadDump } from "./model.js";
import { numberedLines } from "./plain/lines.js";
import { parseFrame } from "./trace/frame.js";

const STATE = "(NEW|RUNNABLE|BLOCKED|WAITING|TIMED_WAITING|TERMINATED)";
/** `"main" #1 prio=5 os_prio=0 tid=0x00007f nid=0x2b runnable`. */
const JSTACK = /^"(.{0,500})" ((?:#\d+ |daemon |prio=|os_prio=).*)/;
/** `Thread 4021: (state = BLOCKED)`. */
const FORCED = /^Thread (\S+): \(state = (\w+)\)/;
/** `ThreadInfo.toString`, which Spark's download button and log use: `"main" daemon prio=5 Id=1 WAITING on Lock@1f`. */
const THREAD_INFO = new RegExp(`^"(.{0,500})" (daemon )?(prio=\\d+ )?Id=\\d+ ${STATE}(?: on (\\S+))?`);
/** A row of the UI's table: id, name, state and locks. */
const UI_ROW = new RegExp(`^\\d+\\s{1,80}(\\S.{0,500}?)\\s{1,80}${STATE}\\b(.*)`);
const UI_LOCK = /(?:Lock|Monitor)\(([\w$.[;]+@\w+)\}?\)/g;
const LOCK_LINE =
  /^- +(locked|waiting on|waiting to lock|waiting to re-lock in wait\(\)|parking to wait for|blocked on)? *(<0x\w+>.*|[\w$.[;]+@\w+)/;

/** Every dump in a text: `jstack`, `jstack -F`, `kill -3`, or Spark's UI copied or downloaded. */
export function parseThreadDumps(text: string, source: string): ThreadDump[] {
  const dumps: ThreadDump[] = [];
  let dump: ThreadDump | undefined;
  let thread: JavaThread | undefined;
  for (const [raw, line] of numberedLines(text)) {
    const row = raw.trim();
    const started = parseThreadTitle(row, line);
    if (started) {
      if (dump?.form !== started.form) {
        dump = { source, line, form: started.form, threads: [], deadlock: false };
        dumps.push(dump);
      }
      thread = started.thread;
      dump.threads.push(thread);
    } else if (/^Full thread dump|^Attaching to process/.test(row)) [dump, thread] = [undefined, undefined];
    else if (/^Found (?:one|a total of|\d+) (?:Java-level |\d+ )?deadlock/.test(row) && dump) {
      dump.deadlock = true;
      // The report prints the stacks of its threads again.
      thread = undefined;
    } else if (/^JNI global ref|^[\w.$ "]+(?:Exception|Error)\b(?![.$\w(])/.test(row)) thread = undefined;
    else if (thread && !isLogLine(row)) addDetail(thread, row);
  }
  for (const { threads } of dumps) for (const each of threads) releaseAwaited(each);
  return dumps.filter(({ threads }) => threads.some(({ frames }) => frames.length > 0));
}

function parseThreadTitle(row: string, line: number): { form: ThreadDump["form"]; thread: JavaThread } | null {
  const thread = (name = "", more: Partial<JavaThread> = {}): JavaThread => {
    return { name, state: null, daemon: null, frames: [], holds: [], awaits: null, line, ...more };
  };
  const info = THREAD_INFO.exec(row);
  if (info) {
    const [, name, daemon, priority, state = null, lock] = info;
    // Java 8 prints neither the priority nor whether it is a daemon.
    const more = {
      state,
      daemon: priority || daemon ? daemon !== undefined : null,
      awaits: lock ? parseLock(lock) : null,
    };
    return { form: "Spark UI", thread: thread(name, more) };
  }
  const [, name, attributes] = JSTACK.exec(row) ?? [];
  if (attributes) {
    // The JVM's own threads have no Java priority, and keep no process alive.
    const daemon = /\bdaemon\b/.test(attributes) || !/\bprio=/.test(attributes);
    return { form: "jstack", thread: thread(name, { daemon }) };
  }
  const [, id, native] = FORCED.exec(row) ?? [];
  // The debugger calls every thread BLOCKED that is not running, whatever it waits for.
  if (native)
    return { form: "jstack -F", thread: thread(`Thread ${id}`, { state: /^IN_/.test(native) ? "RUNNABLE" : null }) };
  const [, title, state, locks = ""] = UI_ROW.exec(row) ?? [];
  if (!state) return null;
  const listed = thread(title, { state });
  addUiLocks(listed, locks);
  return { form: "Spark UI", thread: listed };
}

function addDetail(thread: JavaThread, row: string): void {
  const state = /^java\.lang\.Thread\.State: (\w+)/.exec(row)?.[1];
  const [, verb, lock] = LOCK_LINE.exec(row) ?? [];
  if (state) thread.state = state;
  else if (lock && (verb === "locked" || verb === undefined)) thread.holds.push(parseLock(lock));
  else if (lock) thread.awaits = parseLock(lock);
  else {
    const frame = row.startsWith("- ") ? forcedFrame(row) : /^\S+\(|^at /.test(row) && parseFrame(row);
    if (frame) addFrame(thread, frame);
    addUiLocks(thread, row);
  }
}

function addFrame(thread: JavaThread, frame: Frame): void {
  const isTop = thread.frames.length === 0;
  if (isTop && thread.state === null && /^(?:park|wait|sleep)/.test(frame.method)) {
    thread.state = frame.method.startsWith("sleep") ? "TIMED_WAITING" : "WAITING";
  }
  thread.frames.push(frame);
}

/** ` - java.lang.Object.wait(long) @bci=0, line=502 (Interpreted frame)`. */
function forcedFrame(row: string): Frame | null {
  const frame = row.includes("@bci=") ? parseFrame(row.slice(2, row.indexOf("("))) : null;
  const line = /, line=(\d+)/.exec(row)?.[1];
  return frame && { ...frame, fileLine: line ? Number(line) : null };
}

/** `Blocked by Thread 45 Lock(Cls@1)` names the lock awaited; every other is held. */
function addUiLocks(thread: JavaThread, row: string): void {
  const locks = [...row.matchAll(UI_LOCK)].map(([, lock = ""]) => parseLock(lock));
  if (row.includes("Blocked by")) thread.awaits = locks.shift() ?? thread.awaits;
  for (const lock of locks) thread.holds.push(lock);
}

/** `<0x00000000c0a1> (a java.lang.Object)` or `java.lang.Object@1f2e`. */
function parseLock(text: string): Lock {
  const [, address, name = null] = /^<(\w+)>(?: \(a ([^\s)]+))?/.exec(text) ?? [];
  if (address) return { id: address, class: name };
  const at = text.lastIndexOf("@");
  return { id: text.slice(at + 1), class: text.slice(0, Math.max(0, at)) || null };
}

/** A thread in `Object.wait` is printed as having locked the monitor that it gave up. */
function releaseAwaited(thread: JavaThread): void {
  const held = new Map(thread.holds.map((lock) => [lock.id, lock]));
  held.delete(thread.awaits?.id ?? "");
  thread.holds = [...held.values()];
}
