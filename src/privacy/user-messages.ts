// A message that the user's own code wrote can say anything, in any words. Each becomes one token.
import type { Thrown } from "../readers/text/model.js";
import type { Names } from "./names.js";
import { isPublicClass, isPublicWord, PUBLIC_CLASS } from "./vocabulary.js";

/** The JVM throws these in whatever code is running, and writes their messages itself. */
const THROWN_BY_THE_JVM = /^java\.lang\.(?:\w+Error|(?:ClassCast|ClassNotFound|NullPointer|Arithmetic)Exception)$/;
const WRAPS_ANOTHER = new RegExp(`${PUBLIC_CLASS}(?<=Exception|Error)|Traceback \\(most`);
const PYTHON_LIBRARY = /py4j|pyspark|(?:site|dist)-packages|\/lib\/python/;

const isUsers = (name: string): boolean => name.includes(".") && !isPublicClass(name) && !PYTHON_LIBRARY.test(name);

/** SQL's `raise_error` and `assert_true` throw the user's text from Spark's generated code. */
const isRaisedBySql = (thrown: string, top: string, message: string): boolean =>
  message.startsWith("[USER_RAISED_EXCEPTION]") ||
  (thrown === "java.lang.RuntimeException" && top.includes(".GeneratedClass$"));

function learn(names: Names, thrown: string, message: string): void {
  if (THROWN_BY_THE_JVM.test(thrown) || WRAPS_ANOTHER.test(message)) return;
  for (const line of message.split("\n", 20)) names.hideMessage(line.trim());
}

/** Under a bucket index, Hudi reads the start of a file id as a number. If that fails, the text is no row's value. */
const START_OF_FILE_ID = /For input string: "([\da-f]{8})"(?=(?:\s+at \S+){0,5}\.bucketIdFromFileId\()/g;

function learnFileIds(names: Names, trace: string): void {
  for (const [, start = ""] of trace.matchAll(START_OF_FILE_ID)) names.keep(start);
}

/** An exception is the user's own if its class is, or the code that threw it. */
export function learnThrown(names: Names, { class: name, message, frames }: Thrown): void {
  const [top] = frames;
  learnFileIds(names, [message, ...frames.slice(0, 5).map((frame) => `at ${frame.class}.${frame.method}(`)].join("\n"));
  if (THROWN_BY_THE_JVM.test(name) && isPublicWord(message)) names.keep(message);
  const isInUsersCode =
    top !== undefined && (top.file?.endsWith(".py") ? !PYTHON_LIBRARY.test(top.file) : isUsers(top.class));
  if (isUsers(name) || isInUsersCode || isRaisedBySql(name, top?.class ?? "", message)) learn(names, name, message);
}

/** It looks ahead for the message, so that the search goes on inside it and finds the exceptions that it wraps. */
const JAVA_THROW =
  /(?<![\w$.])([a-z][\w$.]{1,300}(?:Exception|Error)): (?=(.{1,2000})(?:\r?\n\s{1,8}at (?:[\w.@]{1,60}\/{1,2})?([\w$.]{1,300})\.[\w$<>]{1,200}\()?)/g;
const PYTHON_THROW =
  /File "([^"\n]{1,500})", line \d+, in .{1,200}\r?\n(?: {2,}[^F ].{0,500}\r?\n){0,3}([\w.]{1,100}): (.{1,2000})/g;
const LOG_LINE = /^.{8,60}? (?:INFO|WARN|ERROR) {1,2}([\w$.]{1,200}): (.{1,2000})/gm;

/** Learns the user's own messages from exceptions that have not been parsed, such as those in an event log. */
export function learnUserMessages(names: Names, text: string): void {
  if (!text.includes(": ")) return;
  learnFileIds(names, text);
  for (const { 1: name = "", 2: message = "", 3: top = "", index } of text.matchAll(JAVA_THROW)) {
    // Where one message quotes an exception of Hudi's or Spark's, the frames below are those of the outer one.
    const isQuoted =
      name.startsWith("org.apache.") && /(?:Exception|Error): .*$/.test(text.slice(Math.max(0, index - 200), index));
    if (isUsers(name) || (isUsers(top) && !isQuoted) || isRaisedBySql(name, top, message)) learn(names, name, message);
  }
  for (const [, file = "", name = "", message = ""] of text.matchAll(PYTHON_THROW)) {
    if (!PYTHON_LIBRARY.test(file + name)) learn(names, name, message);
  }
}

/** Replaces the messages that have been learned, and those of loggers that are not known to be public. */
export function redactUserMessages(names: Names, text: string): string {
  return names.withoutMessages(text).replace(LOG_LINE, (line, logger: string, message: string) => {
    const isPublic = logger.split(/[.$]/).every((part) => part.length < 4 || isPublicWord(part));
    return isPublic || WRAPS_ANOTHER.test(message)
      ? line
      : line.slice(0, -message.length) + names.token("message", message);
  });
}
