// Tells which Hudi release printed a trace: each frame names a method and a line, and few releases have code at all of them.
import {
  type ClassInRelease,
  classHistory,
  indexedReleases,
  isEngineAdapter,
  linesIn,
  methodIn,
} from "../../catalog/code/lookup.js";
import { methodKey } from "../../catalog/code/model.js";
import { maxBy } from "../../core/collections.js";
import type { Frame } from "../../readers/text/model.js";
import { frameText } from "../../readers/text/trace/frame.js";

export interface ReleaseFit {
  /** The releases that no frame contradicts, oldest first. */
  releases: string[];
  /** How many frames match a line of code in the best of those releases, or in the nearest release if none fits. */
  fitting: number;
  /** How many frames the index could judge. */
  judged: number;
  /** When no release fits: those that most frames fit, as with a vendor's build that has a few changes of its own. */
  nearest: string[];
  /** When no release fits: two that between them fit every frame, each the frames of its own modules. */
  mixed: { release: string; modules: string[] }[];
  /** For each indexed release, the frames that it cannot have printed. */
  misfits: Map<string, Frame[]>;
}

/** Whether a frame fits a release. It is `null` if that release's jar for the frame's module is not in the index. */
type Verdict = boolean | null;

interface JudgedFrame {
  frame: Frame;
  module: string;
  /** One for each release. */
  verdicts: Verdict[];
}

/** More frames than this add cost and no certainty. */
const MOST_FRAMES = 60;
/** One frame fits a release by chance about one time in five, so a few are needed to believe a fit. */
export const FRAMES_TO_BELIEVE = 3;
/** In public traces of vendors' builds, the release that they started from fits at least this share of the frames. */
const NEAR_SHARE = 0.6;

export const mayBeIndexed = ({ class: name }: Frame): boolean =>
  /^org\.apache\.(?:hudi\.(?!org\.|com\.)|spark\..*(?:[Hh]oodie|hudi|Spark\d))/.test(name);

/** Whether a class has code at a frame's line, in the frame's method. */
export function fitsFrame(version: ClassInRelease | undefined, frame: Frame): Verdict {
  if (typeof version !== "object") return version === "absent" ? false : null;
  const key = methodKey(frame.class, frame.method);
  // The name of a nested lambda, or of a Scala closure, does not always tell which method holds it.
  const isUnnamed = key === "null" || (/anonfun/.test(frame.class + frame.method) && version.file.endsWith(".scala"));
  const methods = isUnnamed
    ? Object.values(version.methods)
    : [methodIn(version, key), frame.method.startsWith("lambda$") ? methodIn(version, "null") : undefined];
  const fits = methods.some((method) => method && linesIn(method).includes(frame.fileLine ?? 0));
  return fits || (isEngineAdapter(version.module) ? null : false);
}

function judge(frames: Frame[]): JudgedFrame[] {
  // Compilers add forwarding methods. Their line number is that of their class and varies between compilers, so their
  // frames are left out.
  const usable = frames.filter(
    (frame) => mayBeIndexed(frame) && frame.fileLine && !/^access\$|\$$|\$adapted$|^\$init\$/.test(frame.method),
  );
  const distinct = [...new Map(usable.map((frame) => [frameText(frame), frame])).values()];
  return distinct.slice(0, MOST_FRAMES).flatMap((frame) => {
    const history = classHistory(frame.class) ?? [];
    const module = history.findLast((version) => typeof version === "object")?.module;
    const verdicts = history.map((version) => fitsFrame(version, frame));
    return module ? { frame, module, verdicts } : [];
  });
}

/** `null` when no frame is Hudi's and has a line, or when the index has too little to judge them. */
export function fitReleases(frames: Frame[]): ReleaseFit | null {
  const judged = judge(frames);
  const scores = indexedReleases().map((release, index) => ({
    release,
    index,
    fitting: judged.filter(({ verdicts }) => verdicts[index] === true).length,
    misfits: judged.filter(({ verdicts }) => verdicts[index] === false).map(({ frame }) => frame),
  }));
  const misfits = new Map(scores.map((score) => [score.release, score.misfits]));
  const best = maxBy(scores, ({ fitting, misfits }) => fitting - misfits.length);
  if (!best || judged.length === 0) return null;
  const bestScore = best.fitting - best.misfits.length;

  // If few of a release's jars are indexed, few frames can contradict it. Such a release must not win over one that
  // nearly every frame fits.
  const uncontradicted = scores.filter((score) => score.misfits.length === 0);
  const support = ({ index }: { index: number }): number => judged.filter((one) => mayFit(one, index)).length;
  const most = Math.max(0, ...uncontradicted.map(({ fitting }) => fitting));
  const needed = most === judged.length ? most : Math.max(bestScore, ...uncontradicted.map((one) => support(one) - 2));
  const kept = uncontradicted.filter((one) => support(one) >= needed);
  if (kept.some(({ fitting }) => fitting > 0)) {
    const releases = kept.map(({ release }) => release);
    return { releases, fitting: most, judged: judged.length, nearest: [], mixed: [], misfits };
  }
  const share = best.fitting / (best.fitting + best.misfits.length);
  const isNear = best.fitting > FRAMES_TO_BELIEVE && share >= NEAR_SHARE;
  if (!isNear && uncontradicted.length > 0) return null;
  const nearest = scores.filter(({ fitting, misfits }) => isNear && fitting - misfits.length === bestScore);
  return {
    releases: [],
    fitting: best.fitting,
    judged: judged.length,
    nearest: nearest.map(({ release }) => release),
    mixed: mixture(judged),
    misfits,
  };
}

/** Where a release's own jar was not read, the frame must fit the release before it or the one after. */
function mayFit({ verdicts }: JudgedFrame, index: number): boolean {
  const before = verdicts.slice(0, index).findLast((verdict) => verdict !== null);
  const after = verdicts.slice(index).find((verdict) => verdict !== null);
  return verdicts[index] ?? (before === true || after === true);
}

/**
 * Looks for two releases that together explain the frames. A class is loaded whole from one jar, so each module must
 * fit one of the two, and each release must have several frames that the other cannot explain.
 */
function mixture(judged: JudgedFrame[]): ReleaseFit["mixed"] {
  const releases = indexedReleases();
  const modules = [...new Set(judged.map(({ module }) => module))];
  const framesIn = (chosen: string[]): JudgedFrame[] => judged.filter(({ module }) => chosen.includes(module));
  const fitted = releases.map((_, index) =>
    modules.filter((module) => framesIn([module]).every(({ verdicts }) => verdicts[index])),
  );
  const own = (one: number, other: number): string[] =>
    fitted[one]?.filter((module) => !fitted[other]?.includes(module)) ?? [];
  const denies = (one: number, other: number): number =>
    framesIn(own(one, other)).filter(({ verdicts }) => verdicts[other] === false).length;
  for (let newer = releases.length - 1; newer > 0; newer--) {
    for (let older = newer - 1; older >= 0; older--) {
      const coversAll = modules.every((module) => fitted[older]?.includes(module) || fitted[newer]?.includes(module));
      if (coversAll && Math.min(denies(older, newer), denies(newer, older)) >= FRAMES_TO_BELIEVE) {
        return [
          { release: releases[older] ?? "", modules: own(older, newer) },
          { release: releases[newer] ?? "", modules: own(newer, older) },
        ];
      }
    }
  }
  return [];
}

/** Whether enough frames fit for steps to be chosen by these releases. */
export function isConvincing({ releases, fitting, judged }: ReleaseFit): boolean {
  return releases.length > 0 && fitting >= FRAMES_TO_BELIEVE && 2 * fitting >= judged;
}

/** `0.12.0 to 0.13.1`, or `0.14.0 or 0.14.1`. */
export function describeReleases(releases: string[]): string {
  return releases.length > 2 ? `${releases[0]} to ${releases.at(-1)}` : releases.join(" or ");
}
