// Puts together what the index of Hudi's code says about a failure.

import { classHistory, indexedReleases } from "../../../catalog/code/lookup.js";
import { issueSearchUrl, sourceUrl } from "../../../catalog/code/source.js";
import { isKnownKey, spellingIn } from "../../../catalog/config.js";
import { releaseLine } from "../../../catalog/version.js";
import { present, unique } from "../../../core/collections.js";
import { activityIn } from "../../../derive/trace/activity.js";
import { loggerIn, siteOfLine } from "../../../derive/trace/log-line.js";
import { mayBeIndexed } from "../../../derive/trace/releases.js";
import {
  type CodePlace,
  guardingKeys,
  isFailure,
  type LaterCode,
  laterCode,
  placeOfFrame,
  simpleName,
  throwSite,
  withoutPassThrough,
} from "../../../derive/trace/sites.js";
import type { LogEvent, Trace } from "../../../readers/text/model.js";
import type { Facts, LocatedTrace } from "../facts.js";
import { allFrames } from "../origin.js";
import { codeFor } from "../refine.js";
import { classPathIn } from "./class-path.js";
import { explainLinkage } from "./linkage.js";
import type { CodeReading, Explanation, SourcePlace } from "./model.js";
import { explainThrow } from "./thrown.js";

export interface CodeAnswer extends Pick<Explanation, "steps" | "wanted"> {
  reading: CodeReading;
  /** Whether the message itself is one of Hudi's. */
  isHudis: boolean;
  /** The settings that the check tests, or that its message names. */
  checkedKeys: string[];
  /** Whether a later release no longer has that message. */
  isMessageGone: boolean;
}

/** The settings that guard frames further out than this concern the whole job, and not what failed. */
const GUARDED_FRAMES = 8;
const MOST_KEYS = 3;
/** Many conditions read these on the way to what they test. */
const NAMES_THE_TABLE = /^hoodie\.(?:base\.path|table\.name)$/;

export function readCode(facts: Facts, located: LocatedTrace): CodeAnswer {
  const { trace } = located;
  const releases = likelyReleases(facts);
  const frames = withoutPassThrough(allFrames(trace)).filter(mayBeIndexed);
  const onStack = frames.slice(0, GUARDED_FRAMES).map((frame) => placeOfFrame(frame, releases));
  const linkage = explainLinkage(trace, classPathIn(facts, located, facts.hudiVersion ? releases : []));
  const thrown = linkage ? null : deliberateThrow(trace, releases);
  const place = thrown ?? onStack[0] ?? null;
  const logger = loggerIn(trace.context) ?? loggerIn(trace.cause.message);
  const doing = activityIn([thrown, ...frames, logger && { class: logger, method: "log" }].filter(present));
  const later = place && !linkage ? laterCode(place, onStack.slice(1, 2).filter(present)) : null;
  const named = trace.cause.message.slice(0, 1000).match(/\bhoodie(?:\.[\w-]+)+/g) ?? [];
  const spelled = (keys: string[]): string[] =>
    unique(keys.map((key) => spellingIn(key, facts.hudiVersion?.value ?? null))).slice(0, MOST_KEYS);
  const checkedKeys = spelled([
    ...named.filter(isKnownKey),
    ...(thrown?.site?.settings ?? []).map(({ key }) => key).filter((key) => !NAMES_THE_TABLE.test(key)),
  ]);
  const { steps, wanted, ...explanation } =
    linkage ??
    explainThrow({
      trace,
      caller: frames[0] ?? null,
      place,
      doing,
      later,
      checkedKeys,
      lastError: errorBefore(facts, located),
    });
  const isAtFault = ["refusal", "bug", "library"].includes(explanation.kind);
  const reading: CodeReading = {
    ...explanation,
    activity: doing?.words ?? null,
    thrownBy: place && sourcePlace(place),
    keys: isAtFault
      ? spelled([...checkedKeys, doing?.activity.setting, ...guardingKeys(onStack.filter(present))].filter(present))
      : [],
    later: place && later && isAtFault && explanation.kind !== "library" ? describeLater(place, later) : null,
    issueSearch: isAtFault ? searchFor(trace, place ?? frames.find((frame) => classHistory(frame.class))) : null,
  };
  return {
    reading,
    steps,
    wanted,
    checkedKeys: thrown ? checkedKeys : [],
    isHudis: thrown !== null,
    isMessageGone: Boolean(thrown && later?.messageGoneIn),
  };
}

/** Removes from the code index's answer whatever a matched pattern already explains. */
export function besidePattern(answer: CodeAnswer, id: string): CodeAnswer {
  const { reading } = answer;
  if (reading.kind === "linkage" && codeFor(id)?.keepsLinkageExplanation) return answer;
  // A pattern that matched a wrapper has not seen the cause either.
  const isCutOff = reading.kind === "cut-off" && answer.isHudis;
  const notes = reading.kind === "linkage" || isCutOff ? reading.notes : [];
  const later = answer.isMessageGone ? reading.later : null;
  return {
    ...answer,
    reading: { ...reading, notes, later, kind: null, summary: null, keys: answer.checkedKeys, issueSearch: null },
    steps: [],
    wanted: isCutOff ? answer.wanted : null,
  };
}

/**
 * Returns the releases that may have run. The frames' line numbers are the best evidence. Without them, the stated
 * release is used, or else all indexed releases of the same minor version.
 */
export function likelyReleases({ releaseFit, hudiVersion }: Pick<Facts, "releaseFit" | "hudiVersion">): string[] {
  const stated = hudiVersion?.value ?? "";
  const inLine = indexedReleases().filter((release) => releaseLine(release) === releaseLine(stated));
  const exact = inLine.filter((release) => stated.replace(/[-+].*/, "") === release);
  const fitting = releaseFit ? [...releaseFit.releases, ...releaseFit.nearest] : [];
  const agreed = exact.filter((release) => fitting.includes(release));
  return [agreed, fitting, exact, inLine].find(({ length }) => length > 0) ?? [];
}

function deliberateThrow({ cause }: Trace, releases: string[]): CodePlace | null {
  if (cause.class) return throwSite(cause, releases);
  return siteOfLine(cause.message, releases, isFailure)?.place ?? null;
}

function errorBefore({ evidence }: Facts, { trace, at }: LocatedTrace): LogEvent | null {
  const log = evidence.logs.find(({ source }) => at.kind === "line" && source === at.source);
  return log?.errors.findLast(({ line, text }) => line < trace.line && !text.includes(trace.cause.message)) ?? null;
}

export function sourcePlace({ class: name, method, line, release, version, alsoIn = [] }: CodePlace): SourcePlace {
  return {
    class: name,
    method: method === "null" ? "lambda" : method,
    line,
    release,
    url: sourceUrl(name, version, line, release),
    alsoIn,
  };
}

function describeLater(
  { site, release }: CodePlace,
  { messageGoneIn, isStillThere, changed, comparedUpTo }: LaterCode,
): string | null {
  if (site && messageGoneIn)
    return `Hudi ${messageGoneIn} no longer throws this here. The check may have moved, so that does not prove a fix.`;
  if (site) return comparedUpTo === release || !isStillThere ? null : `Hudi ${comparedUpTo} still has this check.`;
  if (!changed) return null;
  return `\`${simpleName(changed.place.class)}.${changed.place.method}\` had changed by Hudi ${changed.release}, which may or may not bear on this failure.`;
}

/** Builds a search of Hudi's issues. The user's own exception classes and messages are never put into it. */
function searchFor({ cause }: Trace, place: { class: string; method: string } | undefined): string | null {
  if (!place) return null;
  const exception = /^(?:java|scala|org\.apache)\./.test(cause.class) && simpleName(cause.class);
  const method = /^[a-z]\w+$/i.test(place.method) && place.method !== "null" && place.method;
  return issueSearchUrl([exception, simpleName(place.class).replace(/\$.*/, ""), method].filter(present));
}
