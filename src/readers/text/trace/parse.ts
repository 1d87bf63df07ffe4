// Parses the stack traces of Java and Python, in the many forms in which people paste them.
import { truncate } from "../../../core/format.js";
import { isLogLine } from "../log/line.js";
import type { Thrown, Trace } from "../model.js";
import { numberedLines } from "../plain/lines.js";
import { makeUnwrapper } from "../plain/unwrap.js";
import { ChainBuilder, joinTraces, withDeeperCauses } from "./chain.js";
import { parseFrame } from "./frame.js";
import { announcedHeader, type ExceptionHeader, findHeader, leadingHeader } from "./header.js";
import { isRoutine, isSizeEstimatorNoise, mostTelling } from "./weigh.js";

/** Matches the places where a line break was lost. The white space there stays with the later line, as its indent. */
const LOST_BREAK =
  /(?<=\S)(?=[ \t]{0,40}(?:(?<![\w$.])at [\w$./@<>-]{3,300}\([\w$ .:<>-]{0,120}\)|Caused by: |Suppressed: |Driver stacktrace:|\.\.\. \d+ more))|(?<=calling [\w.:$]{1,200}\.)(?= ?: )/g;
/** Quotes and bars that a paste leaves at the ends of a line. */
const DEBRIS = /^[\s"'`>|]+/;
const CAUSED_BY = /^caused by\b:?\s*/i;
const ELISION = /^(?:\.\.\.|…)|^\[CIRCULAR REFERENCE/;
const PYTHON_TRACEBACK = /Traceback \(most recent call last\)/;
const PYTHON_CAUSE = /^(?:During handling of the above exception|The above exception was the direct cause)/;
const PYTHON_HEADER = /^((?:\w+\.)*[A-Z]\w*)(?::\s*(.*))?$/;
const LONGEST_CONTEXT = 500;

/** The trace that best explains a text, such as a paste or a failure in an event log. */
export function parseTrace(text: string): Trace | null {
  const traces = parseUnwrapped(makeUnwrapper()(text), 1);
  const trace = mostTelling(traces);
  return trace ? withDeeperCauses(trace, traces) : null;
}

export function parseUnwrapped(text: string, firstLine: number): Trace[] {
  const parser = new TraceParser();
  for (const [line, number] of numberedLines(text.replace(LOST_BREAK, "\r"), firstLine)) parser.accept(line, number);
  return parser.finish();
}

function carriesTraceback(thrown: Thrown | undefined): boolean {
  return (
    thrown !== undefined &&
    (thrown.class.endsWith("PythonException") || PYTHON_TRACEBACK.test(thrown.message.slice(0, 500)))
  );
}

class TraceParser {
  readonly #traces: Trace[] = [];
  #builder = new ChainBuilder();
  /** The latest log line, while an exception may still belong to it. */
  #logLine = "";
  /** Lines after a blank one. They are part of the message only if frames follow. */
  #doubtful: string[] | null = null;
  #causeIndent = 0;
  #suppressedIndent = Infinity;
  #inTraceback = false;
  /** Python prints a cause before the exception that it led to. */
  #pythonCause: Trace | undefined;

  accept(raw: string, line: number): void {
    const indent = DEBRIS.exec(raw)?.[0].length ?? 0;
    const text = raw.slice(indent).trimEnd();
    if (text === "") this.#doubtful ??= [];
    else if (!this.#frame(text) && !this.#marked(text, indent, line) && !this.#python(text, indent, line)) {
      this.#other(raw.trimEnd(), text, indent, line);
    }
  }

  finish(): Trace[] {
    const trace = this.#builder.build();
    if (trace && !isSizeEstimatorNoise(trace)) {
      this.#traces.push(this.#pythonCause ? joinTraces(trace, this.#pythonCause) : trace);
      this.#pythonCause = undefined;
    }
    this.#builder = new ChainBuilder();
    this.#suppressedIndent = Infinity;
    return this.#traces;
  }

  #frame(text: string): boolean {
    const marked = /^at\s/.test(text);
    const frame = marked || /^\S+\([\w$]+\.(?:java|scala):\d+\)/.test(text) ? parseFrame(text) : null;
    if (!frame) {
      const broken = text === "at" || ELISION.test(text) || (marked && /^at\s+(?:\.\.\.|[\w$]+\.\w)/.test(text));
      if (broken) this.#builder.endMessage();
      if (/^\.\.\. \d+ (?:more|common)/.test(text)) this.#builder.endFrames();
      return broken;
    }
    for (const doubtful of this.#doubtful ?? []) this.#builder.continueMessage(doubtful);
    this.#doubtful = null;
    this.#logLine = "";
    this.#builder.addFrame(frame);
    return true;
  }

  /** Handles a line that says how it belongs to the trace, such as `Caused by:`. Returns whether it was such a line. */
  #marked(text: string, indent: number, line: number): boolean {
    const builder = this.#builder;
    if (text.startsWith("Driver stacktrace:")) builder.endQuotation();
    else if (text.startsWith("Suppressed: ")) {
      const header = announcedHeader(text.slice("Suppressed: ".length));
      if (header) builder.addSuppressed(header, line);
      // Where indents were lost, the causes that follow are taken for the main chain's, which are printed last.
      if (indent > this.#causeIndent) this.#suppressedIndent = Math.min(indent, this.#suppressedIndent);
    } else if (CAUSED_BY.test(text)) {
      const rest = text.replace(CAUSED_BY, "");
      const header = announcedHeader(rest);
      if (header) this.#cause(header, indent, line);
      else if (/^[\w$.]*$/.test(rest)) builder.cutOff = true;
      else return false;
    } else {
      // Py4J prints the Java exception after a colon of its own.
      const header = text.startsWith(":") ? announcedHeader(text.slice(1).trimStart()) : null;
      if (!header) return text === ":";
      if (builder.open) builder.addCause(header, line);
      else this.#begin(header, "", indent, line);
    }
    this.#doubtful = null;
    return true;
  }

  #cause(header: ExceptionHeader, indent: number, line: number): void {
    if (indent >= this.#suppressedIndent) {
      this.#builder.addSuppressed(header, line);
      return;
    }
    if (this.#builder.isEmpty) this.#builder.context = truncate(this.#logLine, LONGEST_CONTEXT);
    this.#builder.addCause(header, line);
    this.#causeIndent = indent;
    this.#suppressedIndent = Infinity;
  }

  #python(text: string, indent: number, line: number): boolean {
    // The traceback of a worker or a `foreachBatch` function is the message of the exception that carries it to the JVM.
    if (carriesTraceback(this.#builder.open)) {
      const header = /^(?:py4j|pyspark)\./.test(text) ? leadingHeader(text) : null;
      if (header) this.#builder.addCause(header, line);
      return header !== null;
    }
    if (PYTHON_CAUSE.test(text)) {
      this.#pythonCause = this.finish().pop();
      return true;
    }
    if (PYTHON_TRACEBACK.test(text) && !findHeader(text)) {
      this.#builder.endMessage();
      this.#inTraceback = true;
      this.#logLine = text;
      return true;
    }
    if (!this.#inTraceback) return false;
    const [, name, message = ""] = PYTHON_HEADER.exec(text) ?? [];
    if (name && (message || /Error|Exception|Interrupt/.test(name)))
      this.#begin({ class: name, message }, "", indent, line);
    else if (isLogLine(text)) this.#inTraceback = false;
    return this.#inTraceback || !isLogLine(text);
  }

  #other(raw: string, text: string, indent: number, line: number): void {
    const logged = isLogLine(text);
    if (logged) {
      this.#builder.endMessage();
      this.#logLine = "";
    }
    const announced = this.#builder.expectsCause ? leadingHeader(text) : null;
    if (announced) {
      this.#builder.addCause(announced, line);
      return;
    }
    const inMessage = this.#builder.open !== undefined;
    const quoted = inMessage && !this.#startsAnew(text);
    const header = quoted ? null : findHeader(text);
    if (header && !logged && indent === 0 && isRoutine(this.#logLine)) this.#logLine = "";
    if (header) this.#begin(header, header.before, indent, line);
    else if (inMessage) {
      if (this.#doubtful) this.#doubtful.push(raw);
      else this.#builder.continueMessage(raw);
    } else if (logged || text.includes("An error occurred while calling")) {
      this.#logLine = truncate(`${this.#logLine} ${text}`.trim(), LONGEST_CONTEXT);
    }
  }

  /** Whether a line inside a message begins another trace, and does not just mention a class. */
  #startsAnew(text: string): boolean {
    if (text.startsWith("Exception in thread ")) return true;
    return /^(?:java|javax|org|com|io|net|scala|py4j)\./.test(leadingHeader(text)?.class ?? "");
  }

  #begin(header: ExceptionHeader, before: string, indent: number, line: number): void {
    this.finish();
    this.#builder.context = truncate(`${this.#logLine} ${before}`.trim(), LONGEST_CONTEXT);
    this.#builder.addCause(header, line);
    this.#causeIndent = indent;
    this.#logLine = "";
    this.#doubtful = null;
    this.#inTraceback = false;
  }
}
