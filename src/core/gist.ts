// Shortens an exception's message without losing the parts that a reader needs.
import { unique } from "./collections.js";

const USUAL_LENGTH = 400;
/** A message can hold whole schemas or query plans. Nothing further in is looked at. */
const SEARCHED = 20_000;
const MOST_RESCUED = 3;
const LONGEST_SENTENCE = 250;

/** Spark's words around a task's own error, which say only where the task ran. */
const TASK_PREAMBLE = /Job aborted due to stage failure: |Lost task [\d.]{1,20} in stage [^\n]{1,300}?\): /g;
/** Where the message ends and a stack trace that it quotes begins. */
const QUOTED_TRACE = /\n(?:[ \t]{0,20}at \S{1,500}\(|Driver stacktrace:)/;
/** A later line that prints a schema, a record or a query plan. */
const DUMP = /\{\\?"|^[\s:|]{0,200}[+:|]-/;
/** A link, a setting, or the class of an exception. */
const TELLING = /^\W{0,3}(?:https?:\/\/|(?:hoodie|spark)\.[a-z])|\w(?:Exception|Error):$/;

/**
 * A message on one line. If it is longer than `length`, its start is kept, and from the rest the sentences that name a
 * link, a setting or another exception.
 */
export function gist(message: string, length = USUAL_LENGTH): string {
  const [own = ""] = message.slice(0, SEARCHED).split(QUOTED_TRACE, 1);
  const lines = own
    .trim()
    .split("\n")
    .filter((line, index) => index === 0 || !DUMP.test(line));
  const text = lines.join("\n").replace(TASK_PREAMBLE, "").replace(/\s+/g, " ").trim();
  if (text.length <= length) return text;
  const space = text.lastIndexOf(" ", length);
  const cut = space > length / 2 ? space : length;
  const sentences = text
    .slice(cut)
    .trim()
    .split(/(?<=[.!?]) /);
  const rescued = unique(sentences.flatMap(tellingParts)).slice(0, MOST_RESCUED);
  return rescued.length > 0 ? [text.slice(0, cut), ...rescued].join(" … ") : `${text.slice(0, cut)}…`;
}

/** The whole sentence if it is short, and otherwise only its telling words. */
function tellingParts(sentence: string): string[] {
  const words = sentence.split(" ").filter((word) => word.length <= LONGEST_SENTENCE && TELLING.test(word));
  return words.length > 0 && sentence.length <= LONGEST_SENTENCE ? [sentence] : words;
}
