// The line that names an exception: `org.example.SomeException: message`.

export interface ExceptionHeader {
  class: string;
  message: string;
}

const PACKAGE = "(?:[a-z_][\\w$]{0,80}\\.){1,20}";
const QUALIFIED = `${PACKAGE}(?:[\\w$]{0,120}(?:Exception|Error|Throwable)(?:\\$[\\w$]{1,80})?)`;
const SIMPLE = "[A-Z]\\w{1,120}(?:Exception|Error)";
const ANY_CLASS = `${PACKAGE}[A-Z][\\w$]{0,160}`;
/** How Python's `repr` prints an exception. In a line of code, a keyword stands before it. */
const REPRESENTED = `(?<!raise |new |throw )${SIMPLE}(?=\\(['"])`;
/** A full name may stand alone. A simple one, from Python, Thrift or a console, needs a message to be told from prose. */
const NAME = `(${QUALIFIED}(?![\\w$=]|\\.\\w)|${SIMPLE}(?=: |:$|\\(message:)|${REPRESENTED})`;

const ANYWHERE = new RegExp(`(?<![\\w$./-])${NAME}`);
const AT_START = new RegExp(`^${NAME}`);
const ANNOUNCED = new RegExp(`^(${ANY_CLASS}(?=[:(]|$)|${SIMPLE}\\b|Exception(?=:))`);

/** Finds the first exception named in a line, and gives what stands before it too. */
export function findHeader(line: string): (ExceptionHeader & { before: string }) | null {
  const thread = /^.{0,200}?Exception in thread "[^"]{0,200}" /.exec(line)?.[0];
  const uncaught = thread && announcedHeader(line.slice(thread.length));
  if (uncaught) return { ...uncaught, before: thread };
  const match = /Exception|Error|Throwable/.test(line) ? ANYWHERE.exec(line) : null;
  return match && { ...splitHeader(match[0], line.slice(match.index)), before: line.slice(0, match.index) };
}

export function leadingHeader(text: string): ExceptionHeader | null {
  const name = AT_START.exec(text)?.[0];
  return name ? splitHeader(name, text) : null;
}

/** Reads the exception after `Caused by:` and the like. There a class of any name counts as an exception. */
export function announcedHeader(text: string): ExceptionHeader | null {
  const name = ANNOUNCED.exec(text)?.[0];
  return name ? splitHeader(name, text) : leadingHeader(text);
}

function splitHeader(name: string, text: string): ExceptionHeader {
  const rest = text.slice(name.length);
  // Thrift prints `MetaException(message:...)`, and Log4j 2 prints an absent message as `null`.
  const message = rest.replace(/^(?:\(message:|[:,])/, "").trim();
  return { class: name, message: message === "null" ? "" : message };
}

const TASK_FAILURE = /[Mm]ost recent failure(?: reason)?: ?(?:Lost task [^:]{0,300}: ?)?/;

/** The task's failure that Spark quotes in the message of the job's failure. */
export function quotedTaskFailure(message: string): ExceptionHeader | null {
  const quote = TASK_FAILURE.exec(message);
  return quote && leadingHeader(message.slice(quote.index + quote[0].length));
}
