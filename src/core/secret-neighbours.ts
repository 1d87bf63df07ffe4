// The last resort for a secret in a form that no other rule knows. A password nearly always stands close to a user's
// name or to a word such as "login", so a word that looks like one is masked wherever it has such a neighbour.
import type { SecretSpan } from "./secret-values.js";

/**
 * What makes its surroundings suspect. The first group speaks of a password, or is the name of a built-in user. The
 * others say less. Among them are a symbol inside a word, which few ids have, and a command's short flag.
 */
const CUE =
  /((?:pass(?:w\w{0,3}|phrase)?|pwd|secret|cred(?:ential)?s?|log[io]n)(?![a-z\d_])|securestring|connect(?:ion)?\(|["' ](?:admin|sa)["' ])|pass(?!e|ing)|secret|token|sasl|\w[!^]\w|signature|auth(?!or(?!iz))|crypt|keystore|jdbc|config\(|user(?:name)?\b|[ '"]-[a-z][ '"]/gi;
const IN_PATH = /\S\/[\w.-]*$/;
/** How far from a cue, on the same line, a word is still its neighbour. */
const REACH = 120;
const WORD = /[^\s"'`,;:=()[\]{}<>|\\]{8,}/g;

/** Paths, hosts, classes, files and keys of settings. */
const LOCATION = /^\/|\.[A-Za-z]\w*(?:$|\W)/;
/** Java's `Name@hash`, Spark's `column#12`, and the parts of a name in camel case such as `Py4JJavaError`. */
const PART_OF_NAME =
  /@[\da-f]+$|#\d+L?$|^Py4J|[A-Z]?[a-z]{2,}|[A-Z](?![a-z])|[A-Z][a-z](?![a-z])(?=[A-Z]|\d*$)|\d+(?![\da-z])|\$/g;
/** What a message itself calls an id or a row's key is needed to find that request or row. So is a search's link. */
const LABELLED_AS_DATA = /(?:id|record ?key|for key|etag|\?q)\W{0,4}$/i;

/** A suspect word has 8 characters in a row, among them a letter and a digit or symbol. Most texts have none. */
const MAY_BE_SUSPECT = /(?<![A-Za-z\d])(?=[^\s_/.:=-]{8})(?:[A-Za-z]{1,40}[\d!#$%^&*@+~]|[\d!#$%^&*@+~]{1,40}[A-Za-z])/;

/** As a program makes it up. */
function isRandom(piece: string): boolean {
  const kinds = [/[a-z]/, /[A-Z]/, /\d/, /[!#$%^&*@+~]/].filter((kind) => kind.test(piece)).length;
  return (kinds >= 3 && piece.replace(PART_OF_NAME, "") !== "") || /^[\da-f]{32,}$/.test(piece);
}

/** As a person makes it up, such as `winter2026`. A table can have such a name too. */
const isWordWithNumber = (piece: string): boolean =>
  /^[A-Za-z][a-z]{3,20}[@#$]?\d{2,8}[!@#$%]{0,3}$/.test(piece) && !/^[\da-f]+$|#\d+$/.test(piece);

const textBefore = (text: string, at: number): string => text.slice(Math.max(0, at - 40), at);

export function secretsByNeighbour(text: string): SecretSpan[] {
  if (!MAY_BE_SUSPECT.test(text)) return [];
  const cues = [...text.matchAll(CUE)].filter(({ index }) => !IN_PATH.test(textBefore(text, index)));
  if (cues.length === 0) return [];
  const ofPassword = cues.filter(([, word]) => word !== undefined);
  return [...wordsNear(cues, text, isRandom), ...wordsNear(ofPassword, text, isWordWithNumber)];
}

function* wordsNear(
  cues: { index: number }[],
  text: string,
  isSuspect: (piece: string) => boolean,
): Iterable<SecretSpan> {
  if (cues.length === 0) return;
  let next = 0;
  for (const { 0: word, index } of text.matchAll(WORD)) {
    while ((cues[next]?.index ?? Infinity) < index) next++;
    const isNear = (cue = Infinity): boolean =>
      Math.abs(cue - index) <= REACH && !text.slice(Math.min(cue, index), Math.max(cue, index)).includes("\n");
    if (!isNear(cues[next - 1]?.index) && !isNear(cues[next]?.index)) continue;
    if (LOCATION.test(word) || LABELLED_AS_DATA.test(textBefore(text, index))) continue;
    if (word.split(/[_/-]/).some((piece) => piece.length >= 8 && isSuspect(piece))) yield [index, index + word.length];
  }
}
