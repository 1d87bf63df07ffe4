// Finds the place in Hudi's code that threw an exception or logged a line: by its frames, or else by its message.
import {
  type ClassInRelease,
  classHistory,
  indexedMessages,
  indexedReleases,
  isEngineAdapter,
  methodIn,
} from "../../catalog/code/lookup.js";
import { matchedLength, messagesFitting, TELLING_PART } from "../../catalog/code/messages.js";
import { type ClassVersion, GAP, methodKey, type Site, topLevelClass } from "../../catalog/code/model.js";
import { maxBy, minBy, unique } from "../../core/collections.js";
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
  /** For a place that was found by its message alone: the other classes that have the same message. */
  alsoIn?: string[];
}

/**
 * Matches frames that only pass an exception on: those of the JDK and Scala, and Hudi's helpers that throw on behalf of
 * their callers.
 */
const PASSES_ON =
  /^(?:java|jdk|sun|scala)\.|^org\.apache\.hudi\.(?:common\.util\.(?:ValidationUtils|Option|Either)\b|exception\.)/;
/** Copies of Spark's code, whose messages Spark has too. */
const COPIED = /AstBuilder|\.org\.apache\.|^org\.apache\.flink\./;

export const simpleName = (name: string): string => name.slice(name.lastIndexOf(".") + 1);
export const throws = ({ kind }: Site): boolean => kind === "throw" || kind === "check";
export const isFailure = (site: Site): boolean => throws(site) || site.kind === "error";
export const fixedText = (message: string): string => message.replaceAll(GAP, "").trim();

/**
 * Drops the innermost frames that only pass the exception on, so that the first frame left is the one responsible for
 * it.
 */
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
  // The class of an exception changes between releases more often than a long message does.
  const accepts = (site: Site): boolean =>
    throws(site) && (site.exception === exception || fixedText(site.message).length >= TELLING_PART);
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
  const places = messagesFitting(text, isHudis).flatMap(({ message, classes, length }) => {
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
  const { length, ...place } = best;
  const others = places.filter((one) => one.length === length && one.class !== best.class);
  return { ...place, alsoIn: [...new Set(others.map((one) => one.class))] };
}

/** What later releases did at a place. These are facts about the code, and none shows that a fault was fixed. */
export interface LaterCode {
  /**
   * The first indexed release from which on no class has the message. It is also `null` if the same method throws
   * another message in its place.
   */
  messageGoneIn: string | null;
  /** Whether the newest release that was compared has the message. */
  isStillThere: boolean;
  /** The first indexed release in which this method, or one of those that called it, has other calls or conditions. */
  changed: { release: string; place: CodePlace } | null;
  /** The newest release whose jar for the class was read. */
  comparedUpTo: string;
}

/** The releases after a place's own whose jar for its class was read. */
function laterVersions({
  class: name,
  release,
}: CodePlace): { release: string; index: number; version: ClassInRelease }[] {
  const releases = indexedReleases();
  const history = classHistory(name) ?? [];
  return releases
    .map((one, index) => ({ release: one, index, version: history[index] ?? "unknown" }))
    .filter(({ index, version }) => index > releases.indexOf(release) && version !== "unknown");
}

function firstChange(place: CodePlace): LaterCode["changed"] {
  // Each Scala compiler makes other bytecode of the same source.
  if (!place.version.file.endsWith(".java") || place.method === "null") return null;
  const revision = (version: ClassInRelease): number | undefined =>
    typeof version === "object" ? methodIn(version, place.method)?.[0] : undefined;
  const found = laterVersions(place).find(({ version }) => revision(version) !== revision(place.version));
  return found ? { release: found.release, place } : null;
}

/** `callers` are the lines just below the place on the stack. */
export function laterCode(place: CodePlace, callers: CodePlace[]): LaterCode {
  const later = laterVersions(place);
  const wording = place.site?.message;
  const [, ...holders] = (wording && indexedMessages().find(([message]) => message === wording)) || [];
  const hasMessage = (index: number): boolean =>
    holders.some((holder) => {
      const other = classHistory(holder)?.[index];
      return typeof other === "object" && other.sites.some(({ message }) => message === wording);
    });
  const gone = holders.length > 0 ? later.slice(later.findLastIndex(({ index }) => hasMessage(index)) + 1) : [];
  const checksIn = (version: ClassInRelease): number =>
    typeof version === "object"
      ? version.sites.filter((site) => throws(site) && site.method === place.method).length
      : 0;
  const changes = [place, ...callers].flatMap((one) => firstChange(one) ?? []);
  return {
    messageGoneIn: gone[0] && checksIn(gone[0].version) < checksIn(place.version) ? gone[0].release : null,
    isStillThere: holders.length > 0 && gone.length === 0,
    changed: minBy(changes, ({ release }) => indexedReleases().indexOf(release)) ?? null,
    comparedUpTo: later.at(-1)?.release ?? place.release,
  };
}

/** The boolean settings without which the given lines would not have run, innermost first. */
export function guardingKeys(places: CodePlace[]): string[] {
  const guards = places.flatMap(({ version, line }) => version.guards.filter(({ lines }) => lines.includes(line)));
  return unique(guards.map(({ key }) => key));
}
