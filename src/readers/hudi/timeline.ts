// Parses the names of a timeline's files, and joins the states of each instant.
import { compareText } from "../../core/collections.js";
import type { Fields } from "../../core/json.js";
import type { File } from "../../io/entry.js";
import { ACTIONS, type Action, type Instant, STATES, type State } from "./model.js";

const INSTANT_NAME = /^(\d+)(?:_(\d+))?\.([a-z]+)(?:\.(requested|inflight))?$/;

const COMPLETES_AS: Partial<Record<Action, Action>> = {
  compaction: "commit",
  logcompaction: "deltacommit",
  clustering: "replacecommit",
};

/** What one timeline file, or one record of an archive, says of its instant. */
export interface Transition {
  time: string;
  action: Action;
  state: State;
  completionTime: string | null;
}

export const parseAction = (name: unknown): Action | undefined => ACTIONS.find((action) => action === name);

/** A commit, delta commit or replace commit in any state; compaction and clustering are among them. */
export function isWrite({ action }: Pick<Instant, "action">): boolean {
  return action === "commit" || action === "deltacommit" || action === "replacecommit" || action in COMPLETES_AS;
}

export const isCompleted = ({ state }: Pick<Instant, "state">): boolean => state === "completed";
export const isCompletedWrite = (instant: Instant): boolean => isCompleted(instant) && isWrite(instant);

/** A key that is the same for every state of one instant, and differs between instants. */
export const instantKey = ({ time, action }: Pick<Instant, "time" | "action">): string =>
  `${time}.${COMPLETES_AS[action] ?? action}`;

export function byTime(a: Instant, b: Instant): number {
  return compareText(a.time, b.time) || ACTIONS.indexOf(a.action) - ACTIONS.indexOf(b.action);
}

export function parseInstantName(name: string): Transition | null {
  const [, time, completionTime = null, suffix, pending] = INSTANT_NAME.exec(name) ?? [];
  if (!time) return null;
  // An inflight `commit` is the only file whose name has no action.
  if (suffix === "inflight" && !pending) return { time, action: "commit", state: "inflight", completionTime };
  const action = parseAction(suffix);
  return action ? { time, action, state: (pending as State | undefined) ?? "completed", completionTime } : null;
}

/** Gathers the states of each instant. A completed instant still has its requested and inflight files. */
export class InstantSet {
  readonly #instants = new Map<string, Instant>();

  constructor(private readonly archived: boolean) {}

  add(transition: Transition, file?: File): Instant {
    const { time, action, state, completionTime } = transition;
    const key = instantKey(transition);
    let instant = this.#instants.get(key);
    if (!instant) {
      const times = { completionTime, start: null, inflightAt: null, end: null };
      instant = { time, action, requestedAs: action, state, archived: this.archived, ...times, files: {} };
      this.#instants.set(key, instant);
    }
    if (action in COMPLETES_AS) instant.requestedAs = action;
    // Of the several completed files that one clean can have, the last in name order is the latest.
    if (STATES.indexOf(state) >= STATES.indexOf(instant.state)) {
      instant.action = action;
      instant.state = state;
      instant.completionTime = completionTime;
    }
    if (file) instant.files[state] = file;
    return instant;
  }

  sorted(): Instant[] {
    return [...this.#instants.values()].sort(byTime);
  }
}

/** The instants of a timeline folder, not yet placed on the real clock. */
export function parseInstants(files: File[]): Instant[] {
  const instants = new InstantSet(false);
  for (const file of files) {
    const transition = parseInstantName(file.name);
    if (transition) instants.add(transition, file);
  }
  return instants.sorted();
}

/** One state of an archived instant. Archives can outgrow memory, so content is decoded only when it is asked for. */
export interface ArchivedTransition extends Transition {
  content: Partial<Record<State, () => Promise<Fields | null>>>;
}
