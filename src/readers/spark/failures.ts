import { asFields, asList, asString, type Fields, numberOrZero } from "../../core/json.js";
import type { EpochMs } from "../../core/units.js";
import type { TaskFailure, TaskIdentity } from "./model.js";
import type { SharedValues } from "./shared-values.js";

/** Without a limit, a message that names each bad record would keep one trace for every task. */
const MOST_KINDS = 50;
const MOST_EXECUTORS = 20;

export interface FailedTask {
  /** The event's `Task End Reason`. */
  reason: Fields;
  task: TaskIdentity;
  host: string | null;
  time: EpochMs;
  line: number;
}

/** The distinct ways in which the tasks of one stage failed. */
export class TaskFailures {
  readonly #kinds = new Map<string, TaskFailure>();

  constructor(private readonly shared: SharedValues) {}

  add({ reason, task, host, time, line }: FailedTask): void {
    const name = asString(reason.Reason) ?? "UnknownReason";
    const className = asString(reason["Class Name"]);
    const fetchTrace = asString(reason.Message);
    const message = asString(reason.Description ?? reason["Loss Reason"]) ?? fetchTrace?.split("\n", 1)[0] ?? null;
    const fullTrace = asString(reason["Full Stack Trace"]) ?? fetchTrace;
    const kind = [name, className, message, innermostCause(fullTrace)].map(withoutNumbers).join("\n");
    const known = this.#kinds.get(kind);
    if (known) {
      known.count++;
      known.lastTime = Math.max(known.lastTime, time);
      const { executorIds } = known;
      if (executorIds.length < MOST_EXECUTORS && !executorIds.includes(task.executorId)) {
        executorIds.push(task.executorId);
      }
    } else if (this.#kinds.size < MOST_KINDS) {
      const causedByApp = reason["Exit Caused By App"];
      this.#kinds.set(kind, {
        reason: name,
        className,
        message,
        trace: this.shared.text(fullTrace ?? (className && printTrace(className, message, reason["Stack Trace"]))),
        causedByApp: typeof causedByApp === "boolean" ? causedByApp : null,
        blamedExecutorId: asString(reason["Executor ID"] ?? asFields(reason["Block Manager Address"])["Executor ID"]),
        count: 1,
        task,
        host,
        time,
        lastTime: time,
        executorIds: [task.executorId],
        line,
      });
    }
  }

  list(): TaskFailure[] {
    return [...this.#kinds.values()];
  }
}

const CAUSED_BY = "\nCaused by: ";

/** Its class and the first line of its message. Hudi wraps every failure of a write alike, so only this tells them apart. */
export function innermostCause(trace: string | null): string | null {
  const at = trace?.lastIndexOf(CAUSED_BY) ?? -1;
  return trace === null || at < 0 ? null : (trace.slice(at + CAUSED_BY.length).split("\n", 1)[0] ?? null);
}

/** Blanks each word that has a digit, but keeps exit codes: 137 and 52 are different faults. */
function withoutNumbers(text: string | null): string {
  return (text ?? "")
    .slice(0, 1000)
    .replace(/(?:code|status):? -?\d+|\w+/g, (word) => (/\d/.test(word) && !word.includes(" ") ? "#" : word));
}

/** Spark's list of frames, as Java prints it. */
export function printTrace(className: string | null, message: string | null, frames: unknown): string {
  const lines = asList(frames).map((value) => {
    const frame = asFields(value);
    const line = numberOrZero(frame["Line Number"]);
    const file = asString(frame["File Name"]) ?? "Unknown Source";
    const place = line === -2 ? "Native Method" : line > 0 ? `${file}:${line}` : file;
    return `\n\tat ${asString(frame["Declaring Class"])}.${asString(frame["Method Name"])}(${place})`;
  });
  return [className, message].filter((part) => part !== null).join(": ") + lines.join("");
}
