// The last resort for a secret in a form that no other rule knows. A password nearly always stands close to a user's
// name or to a word such as "login", so a word that looks made up is masked wherever it has such a neighbour.
import type { SecretSpan } from "./secret-values.js";

/** The words that make their surroundings suspect. The last is a command's short flag. */
const CUE =
  /pass(?!e[ds]|ing)|pwd|secret|token|cred|signature|log[io]n|auth|crypt|keystore|connect(?:ion)?\(|user(?:name)?\b|[ '"]-[a-z][ '"]/gi;
const IN_PATH = /\/[\w.-]*$/;
/** How far from a cue, on the same line, a word is still its neighbour. */
const REACH = 120;
const WORD = /[^\s"'`,;:=()[\]{}<>|\\]{8,}/g;

/** Paths, hosts, classes, files and keys of settings. */
const LOCATION = /^\/|\.[A-Za-z]\w*(?:$|\W)/;
/** The parts of a name in camel case, such as `S3AFileSystem` or `Py4JJavaError`, and the number in Spark's `name#12`. */
const PART_OF_NAME = /^Py4J|[A-Z]?[a-z]{2,}|[A-Z](?![a-z])|[A-Z][a-z](?=[A-Z])|(?<!\d)\d(?!\d|[a-z])|\$|#\d+L?$/g;
/** What a message itself calls an id or a row's key is needed to find that request or row. */
const LABELLED_AS_DATA = /(?:id|record ?key|for key|etag)\W{0,4}$/i;

const textBefore = (text: string, at: number): string => text.slice(Math.max(0, at - 40), at);

function looksMadeUp(word: string): boolean {
  if (LOCATION.test(word)) return false;
  return word.split(/[_/-]/).some((piece) => {
    if (piece.length < 8 || piece.replace(PART_OF_NAME, "") === "") return false;
    const kinds = [/[a-z]/, /[A-Z]/, /\d/, /[!#$%^&*@+~]/].filter((kind) => kind.test(piece)).length;
    return kinds >= 3 || /^[\da-f]{32,}$/.test(piece);
  });
}

export function secretsByNeighbour(text: string): SecretSpan[] {
  const spans: SecretSpan[] = [];
  const cues = Array.from(text.matchAll(CUE), ({ index }) => index).filter((at) => !IN_PATH.test(textBefore(text, at)));
  if (cues.length === 0) return spans;
  let next = 0;
  for (const { 0: word, index } of text.matchAll(WORD)) {
    while ((cues[next] ?? Infinity) < index) next++;
    const isNear = (cue = Infinity): boolean =>
      Math.abs(cue - index) <= REACH && !text.slice(Math.min(cue, index), Math.max(cue, index)).includes("\n");
    if (!isNear(cues[next - 1]) && !isNear(cues[next])) continue;
    if (looksMadeUp(word) && !LABELLED_AS_DATA.test(textBefore(text, index))) spans.push([index, index + word.length]);
  }
  return spans;
}
