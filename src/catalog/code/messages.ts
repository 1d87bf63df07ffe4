// Compares a text with the messages in Hudi's code, by the parts of them that are the same in every run.
import { indexedMessages } from "./lookup.js";
import { GAP } from "./model.js";

/** Without frames, this much fixed text must match before a message is taken for Hudi's. */
const TELLING_LENGTH = 20;
/**
 * The length that is needed instead when a text only begins like one of Hudi's messages, or has one inside a longer
 * line.
 */
export const TELLING_PART = 30;
const SHORTEST_REMAINDER = 10;
const SCALA_PREFIXES = ["assertion failed: ", "requirement failed: "];
const LONGEST_COMPARED = 2000;

export interface MatchedMessage {
  message: string;
  /** The classes that hold it in some release. */
  classes: string[];
  /** How many of its fixed characters the text has. */
  length: number;
}

/**
 * The messages of Hudi's that a text matches. Set `isHudis` when other evidence shows that Hudi wrote the text; a short
 * match is then enough.
 */
export function messagesFitting(text: string, isHudis: boolean): MatchedMessage[] {
  const compared = text.trim().slice(0, LONGEST_COMPARED);
  return indexedMessages().flatMap((entry) => {
    const length = matchedLength(entry[0], compared);
    // Where all of the text is fixed, or all but a name, it is less likely to fit by chance.
    const needed = isHudis ? 1 : length >= 0.6 * compared.length ? TELLING_LENGTH : TELLING_PART;
    return length >= needed ? { message: entry[0], classes: entry.slice(1), length } : [];
  });
}

/** How many fixed characters of a message a text has, in order and from its start. 0 if it says something else. */
export function matchedLength(message: string, text: string): number {
  // Scala puts these words before a message, and people leave them out.
  const prefix = SCALA_PREFIXES.find((words) => message.startsWith(words) && !text.startsWith(words));
  if (prefix) return matchedLength(message.slice(prefix.length), text);
  // Few texts get past this test, which costs much less than taking the message apart.
  if (message[0] !== text[0] && message.charAt(0).trim() !== "" && message[0] !== GAP) return 0;
  // Only a message's first line is sure to survive a paste.
  const parts = message.trim().split("\n", 1).join().split(GAP);
  let [at, length] = [0, 0];
  for (const [index, part] of parts.map((one) => one.trimEnd()).entries()) {
    const found = index === 0 ? (text.startsWith(part) ? 0 : -1) : text.indexOf(part, at);
    if (found < 0) {
      const total = length + cutShortLength(part, text.slice(at), index === 0);
      return total >= TELLING_PART && (total > length || text.length - at < TELLING_PART) ? total : 0;
    }
    [at, length] = [found + part.length, length + part.length];
  }
  return length;
}

/** People and consoles cut a long message short. This is how much of a fixed part is left at the end of such a text. */
function cutShortLength(part: string, rest: string, isAtStart: boolean): number {
  const start = isAtStart ? 0 : rest.indexOf(part.slice(0, SHORTEST_REMAINDER));
  const remainder = start < 0 ? "" : rest.slice(start).replace(/[ .…]{1,9}$/, "");
  return part.startsWith(remainder) ? remainder.length : 0;
}
