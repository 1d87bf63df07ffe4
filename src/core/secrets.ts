// Masks the secrets in free text. A secret is known by the name before it, by its form, or by its neighbours.
import { memoize } from "./collections.js";
import { secretsByForm } from "./secret-forms.js";
import { hasSecretWord } from "./secret-names.js";
import { secretsByNeighbour } from "./secret-neighbours.js";
import { namedSecrets, type SecretSpan } from "./secret-values.js";

export { isSecretKey } from "./secret-names.js";

export const MASK = "********";

/** Remembers the secrets of one text, to find them in others. */
export interface SecretMemory {
  addFound(secret: string): void;
  echoesIn(text: string): SecretSpan[];
}

/** Lines such as `org.example.Job.main(Job.java:12)`. They are most of the text in the report of a run. */
const CALL_STACK = /^(?:[\w.$/<>]+\((?:[\w$]+\.(?:java|scala)(?::\d+)?|Native Method|Unknown Source)\)(?:\n|$))+$/;
const LONGEST_CALL_STACK = 100_000;

function findSecrets(text: string): SecretSpan[] {
  if (text.length < LONGEST_CALL_STACK && CALL_STACK.test(text)) return [];
  const mayBeNamed = hasSecretWord(text) || /pass\b/i.test(text);
  return [...(mayBeNamed ? namedSecrets(text) : []), ...secretsByForm(text), ...secretsByNeighbour(text)];
}

/** A Hudi instant. Which one it is decides nothing about the secrets around it. */
const INSTANT = /\b20\d{15}\b/g;
const ANY_INSTANT = "20".padEnd(17, "0");

/** For masking many texts. A streaming job repeats its descriptions with a new instant each time, and they are searched once. */
export function secretFinder(): typeof findSecrets {
  const find = memoize(findSecrets);
  return (text) => find(text.replace(INSTANT, ANY_INSTANT));
}

/**
 * Replaces every secret in a text with `MASK`. Each search runs on the original text, and whatever any of them finds is
 * masked.
 */
export function maskText(text: string, memory?: SecretMemory, find = findSecrets): string {
  const found = find(text);
  const echoes = memory?.echoesIn(text) ?? [];
  if (found.length + echoes.length === 0) return text;
  const spans = [...found, ...echoes].sort(([a], [b]) => a - b);
  for (const span of found) memory?.addFound(text.slice(...span));
  let [masked, done] = ["", 0];
  for (const [start, end] of spans) {
    if (start >= done) masked += text.slice(done, start) + MASK;
    done = Math.max(done, end);
  }
  return masked + text.slice(done);
}
