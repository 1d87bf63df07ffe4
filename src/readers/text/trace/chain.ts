// Joins the exceptions and frames that the parser finds into one chain of causes.
import type { Frame, Thrown, Trace } from "../model.js";
import { isHudiFrame } from "./frame.js";
import { type ExceptionHeader, leadingHeader, quotedTaskFailure } from "./header.js";

/** The JVM's own limit, `MaxJavaStackTraceDepth`. */
const MOST_FRAMES = 1024;
/** Past this many, each further cause takes the place of the last, so that the innermost is kept. */
const MOST_CAUSES = 100;
const LONGEST_MESSAGE = 64 * 1024;

/** Wrappers that are never thrown without a cause. */
const ALWAYS_WRAPS = /\.(?:InvocationTarget|UndeclaredThrowable)Exception$|Py4JJavaError$/;

/**
 * Builds one trace. The same exception can be printed three times: in its wrapper's message, in Spark's quotation of
 * the failed task, and under `Caused by`. Each takes one place in the chain.
 */
export class ChainBuilder {
  readonly #chain: Thrown[] = [];
  readonly #suppressed: Thrown[] = [];
  readonly #outerFrames: Frame[] = [];
  /** The index in the chain of the exception that is being printed. Those after it have only been quoted so far. */
  #place = -1;
  /** The index in the chain of the exception whose message quotes a task's failure. */
  #quoting = -1;
  /** The list to which the next frame is added. */
  #frames: Frame[] = this.#outerFrames;
  /** The exceptions whose message the next line would continue. */
  #open: Thrown[] = [];
  context = "";
  cutOff = false;

  get isEmpty(): boolean {
    return this.#chain.length + this.#suppressed.length === 0;
  }

  /** The innermost exception whose message is still open. */
  get open(): Thrown | undefined {
    return this.#open.at(-1);
  }

  /** Whether the last line ended with `Caused by:` or with the start of Spark's quotation. */
  get expectsCause(): boolean {
    return this.cutOff || /recent failure(?: reason)?:$/.test(this.open?.message.slice(-30) ?? "");
  }

  addCause(header: ExceptionHeader, line: number): void {
    this.cutOff = false;
    this.#open = [];
    let place = this.#place;
    let printed = true;
    for (let next: ExceptionHeader | null = header; next && this.#open.length < MOST_CAUSES; ) {
      const thrown = this.#put(next, line, place + 1);
      place = this.#chain.lastIndexOf(thrown);
      this.#open.push(thrown);
      if (printed) this.#print(thrown, place);
      if (next.message.startsWith("Job aborted due to stage failure")) this.#quoting = this.#place;
      const named: ExceptionHeader | null = leadingHeader(next.message);
      next = named ?? quotedTaskFailure(next.message);
      printed = !named;
    }
  }

  addSuppressed(header: ExceptionHeader, line: number): void {
    const thrown = { class: header.class, message: header.message.slice(0, LONGEST_MESSAGE), frames: [], line };
    if (this.#suppressed.length < MOST_CAUSES) this.#suppressed.push(thrown);
    this.#frames = thrown.frames;
    this.#open = [thrown];
  }

  /** After Spark's quotation of a task's failure come the frames of the exception that quoted it. */
  endQuotation(): void {
    this.#open = [];
    this.#place = this.#quoting;
    this.#frames = this.#chain[this.#place]?.frames ?? this.#outerFrames;
  }

  addFrame(frame: Frame): void {
    if (frame.method.endsWith("failJobAndIndependentStages") && this.#quoting >= 0) this.endQuotation();
    this.#open = [];
    if (this.#frames.length < MOST_FRAMES) this.#frames.push(frame);
  }

  continueMessage(text: string): void {
    for (const thrown of this.#open) {
      if (thrown.message.length >= LONGEST_MESSAGE) continue;
      thrown.message += thrown.message === "" ? text.trimStart() : `\n${text}`;
    }
  }

  endMessage(): void {
    this.#open = [];
  }

  /** Frames after `... 12 more` are those of some wrapper that quoted this trace in its message. */
  endFrames(): void {
    this.#frames = this.#outerFrames;
  }

  build(): Trace | null {
    // A paste may hold a suppressed block and nothing of the exception that it belongs to.
    const orphaned = this.#chain.length === 0;
    const [chain, suppressed] = orphaned ? [this.#suppressed, []] : [this.#chain, this.#suppressed];
    const [outermost, cause] = [chain[0], chain.at(-1)];
    if (!outermost || !cause) return null;
    const outerFrames = this.#outerFrames;
    const cutOff = this.cutOff || orphaned || ALWAYS_WRAPS.test(cause.class);
    const firstHudiFrame = firstHudiFrameOf(chain) ?? outerFrames.find(isHudiFrame) ?? null;
    return {
      chain,
      cause,
      firstHudiFrame,
      outerFrames,
      suppressed,
      cutOff,
      context: this.context,
      line: outermost.line,
    };
  }

  #put(header: ExceptionHeader, line: number, from: number): Thrown {
    const message = header.message.slice(0, LONGEST_MESSAGE);
    const known = this.#chain.find((thrown, place) => place >= from && thrown.class === header.class);
    if (known) return Object.assign(known, { message, line });
    const thrown = { class: header.class, message, frames: [], line };
    this.#chain[Math.min(this.#chain.length, MOST_CAUSES - 1)] = thrown;
    return thrown;
  }

  #print(thrown: Thrown, place: number): void {
    this.#place = place;
    // An exception that is printed again has the same frames or fewer, so its first frames are kept.
    this.#frames = thrown.frames.length === 0 ? thrown.frames : [];
  }
}

function firstHudiFrameOf(chain: Thrown[]): Frame | undefined {
  return chain.findLast(({ frames }) => frames.some(isHudiFrame))?.frames.find(isHudiFrame);
}

/**
 * Adds the deeper causes from another copy of the same trace, if there is one. Consoles and cluster managers cut long
 * traces short.
 */
export function withDeeperCauses<T extends Trace>(trace: T, others: Trace[]): T {
  const { cause } = trace;
  const isSame = (thrown: Thrown): boolean => thrown.class === cause.class && thrown.message === cause.message;
  const deeper = others.findLast((other) => other.chain.some(isSame) && !isSame(other.cause));
  if (!deeper || cause.message === "") return trace;
  return joinTraces(trace, { ...deeper, chain: deeper.chain.slice(deeper.chain.findLastIndex(isSame) + 1) });
}

/** The outer trace with the inner one as its cause. */
export function joinTraces<T extends Trace>(outer: T, inner: Trace): T {
  return {
    ...outer,
    chain: [...outer.chain, ...inner.chain].slice(-MOST_CAUSES),
    cause: inner.cause,
    firstHudiFrame: inner.firstHudiFrame ?? outer.firstHudiFrame,
    cutOff: inner.cutOff,
  };
}
