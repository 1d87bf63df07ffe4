// Finds the place in Hudi's code that threw an exception or logged a line: by its frames, or else by its message.
import {
  classHistory,
  indexedMessages,
  indexedReleases,
  isEngineAdapter,
  methodIn,
} from "../../catalog/code/lookup.js";
import { type ClassVersion, GAP, methodKey, type Site, topLevelClass } from "../../catalog/code/model.js";
import { maxBy } from "../../core/collections.js";
import type { Frame, Thrown } from "../../readers/text/model.js";
import { fitsFrame, mayBeIndexed } from "./releases.js";

/** A line of Hudi's code, in one release. */
export interface CodePlace {
  /** The top-level class, in full. */
  class: string;
  method: string;
  line: number;
  release: string;
  version: ClassVersion;
  /** What the line throws or logs. Absent for a line that only calls on, or that failed by itself. */
  site?: Site;
}

/** Frames above the one that threw: the JDK's and Scala's, and Hudi's helpers that throw for their callers. */
const PASSES_ON =
  /^(?:java|jdk|sun|scala)\.|^org\.apache\.hudi\.(?:common\.util\.(?:ValidationUtils|Option|Either)\b|exception\.)/;
/** Copies of Spark's code, whose messages Spark has too. */
const COPIED = /AstBuilder|\.org\.apache\.|^org\.apache\.flink\./;
/** Without frames, this much fixed text must match before a message is taken for Hudi's. */
const TELLING_LENGTH = 20;
/** The same, for a message that only begins like Hudi's or that lies within a longer line. */
const TELLING_PART = 30;
const LONGEST_COMPARED = 2000;

export const simpleName = (name: string): string => name.slice(name.lastIndexOf(".") + 1);
export const throws = ({ kind }: Site): boolean => kind === "throw" || kind === "check";
export const fixedText = (message: string): string => message.replaceAll(GAP, "").trim();

/** The frames of an exception from the one that is to blame. */
export function withoutPassThrough(frames: Frame[]): Frame[] {
  const first = frames.findIndex((frame) => !PASSES_ON.test(frame.class));
  return first < 0 ? [] : frames.slice(first);
}

/** Each release's version of a class. Those in `preferred` come first, and within each group the newest. */
function versionsToTry(name: string, preferred: string[]): { release: string; version: ClassVersion }[] {
  const history = classHistory(name) ?? [];
  return indexedReleases()
    .flatMap((release, index) => {
      const version = history[index];
      return typeof version === "object" ? { release, version } : [];
    })
    .reverse()
    .sort((a, b) => Number(preferred.includes(b.release)) - Number(preferred.includes(a.release)));
}

/** The line that a frame names, in a release that has code there. */
export function placeOfFrame(frame: Frame, preferred: string[]): CodePlace | null {
  if (!mayBeIndexed(frame) || !frame.fileLine) return null;
  const found = versionsToTry(frame.class, preferred).find(({ version }) => fitsFrame(version, frame));
  const [name, method] = [topLevelClass(frame.class), methodKey(frame.class, frame.method)];
  return found ? { class: name, method, line: frame.fileLine, ...found } : null;
}

/** The place that threw an exception, if Hudi threw it on purpose. `preferred` holds the releases that may have run. */
export function throwSite(thrown: Thrown, preferred: string[]): CodePlace | null {
  const exception = simpleName(thrown.class);
  const accepts = (site: Site): boolean => throws(site) && (!exception || site.exception === exception);
  const [frame] = withoutPassThrough(thrown.frames);
  if (!frame) return siteOfMessage(thrown.message, preferred, accepts, thrown.class.startsWith("org.apache.hudi."));
  if (!mayBeIndexed(frame)) return null;

  const name = topLevelClass(frame.class);
  const candidates = versionsToTry(name, preferred).flatMap(({ release, version }) =>
    version.sites
      .filter(accepts)
      .map((site) => ({ class: name, method: site.method, line: site.line, release, version, site })),
  );
  const saysIt = ({ site }: { site: Site }): boolean => matchedLength(site.message, thrown.message) > 0;
  const isOnLine = ({ line, site }: { line: number; site: Site }): boolean =>
    line === frame.fileLine && (saysIt({ site }) || fixedText(site.message) === "");
  // A vendor's build throws the same message from another line.
  return (
    candidates.find(isOnLine) ?? candidates.find((one) => saysIt(one) && fixedText(one.site.message).length > 8) ?? null
  );
}

/** The place whose message fits a text best. `isHudis` is set when something else shows that Hudi wrote the text. */
export function siteOfMessage(
  text: string,
  preferred: string[],
  accepts: (site: Site, className: string) => boolean,
  isHudis: boolean,
): CodePlace | null {
  const compared = text.trim().slice(0, LONGEST_COMPARED);
  const places = indexedMessages().flatMap(([message, ...classes]) => {
    const length = matchedLength(message, compared);
    const isWhole = length === compared.length;
    if (length === 0 || (!isHudis && length < (isWhole ? TELLING_LENGTH : TELLING_PART))) return [];
    return classes.flatMap((name) => {
      const tried = versionsToTry(name, preferred).flatMap(({ release, version }) => {
        const site = version.sites.find((one) => one.message === message && accepts(one, name));
        return site ? { class: name, method: site.method, line: site.line, release, version, site, length } : [];
      });
      return tried
        .slice(0, 1)
        .filter(({ version }) => isHudis || !(COPIED.test(name) && isEngineAdapter(version.module)));
    });
  });
  const newness = (release: string): number => indexedReleases().indexOf(release) / 100;
  const best = maxBy(
    places,
    ({ length, release }) => length + Number(preferred.includes(release)) / 2 + newness(release),
  );
  if (!best) return null;
  const { length: _, ...place } = best;
  return place;
}

/** How many fixed characters of a message a text has, in order and from its start; 0 unless it has them all. */
export function matchedLength(message: string, text: string): number {
  // Few texts get past this test, which costs much less than taking the message apart.
  if (message[0] !== GAP && message[0] !== text[0] && message[0] !== " ") return 0;
  const parts = message.trim().split(GAP);
  let [at, length] = [0, 0];
  for (const [index, whole] of parts.entries()) {
    // Only a message's first line is sure to survive a paste, and its last blank may have been trimmed.
    const part = whole.split("\n", 1).join().trimEnd();
    const found = index === 0 ? (text.startsWith(part) ? 0 : -1) : text.indexOf(part, at);
    if (found < 0) return length >= TELLING_PART && text.length - at < TELLING_LENGTH ? length : 0;
    [at, length] = [found + part.length, length + part.length];
    if (whole.includes("\n")) break;
  }
  return length;
}

/** What later releases did at a place. These are facts about the code, and none shows that a fault was fixed. */
export interface LaterCode {
  /** The first indexed release from which no class has the message. */
  messageGoneIn: string | null;
  /** The first indexed release in which the method's calls or conditions differ. */
  methodChangedIn: string | null;
  /** The newest release whose jar for the class was read. */
  comparedUpTo: string;
}

export function laterCode({ class: name, method, release, version, site }: CodePlace): LaterCode {
  const releases = indexedReleases();
  const history = classHistory(name) ?? [];
  const later = releases
    .map((one, index) => ({ release: one, index, version: history[index] ?? "unknown" }))
    .filter((one) => one.index > releases.indexOf(release) && one.version !== "unknown");
  const [, ...holders] = indexedMessages().find(([message]) => message === site?.message) ?? [];
  const hasMessage = (index: number): boolean =>
    holders.some((holder) => {
      const other = classHistory(holder)?.[index];
      return typeof other === "object" && other.sites.some(({ message }) => message === site?.message);
    });
  const gone = holders.length > 0 ? later.slice(later.findLastIndex(({ index }) => hasMessage(index)) + 1) : [];
  const revision = methodIn(version, method)?.[0];
  // Each Scala compiler makes other bytecode of the same source.
  const isComparable = version.file.endsWith(".java") && method !== "null";
  const changed = later.find(
    (one) => typeof one.version !== "object" || methodIn(one.version, method)?.[0] !== revision,
  );
  return {
    messageGoneIn: gone[0]?.release ?? null,
    methodChangedIn: (isComparable && changed?.release) || null,
    comparedUpTo: later.at(-1)?.release ?? release,
  };
}

/** The boolean settings without which the given lines would not have run, innermost first. */
export function guardingKeys(places: CodePlace[]): string[] {
  return [
    ...new Set(
      places.flatMap(({ version, line }) =>
        version.guards.filter(({ lines }) => lines.includes(line)).map(({ key }) => key),
      ),
    ),
  ];
}
