// What the evidence shows of the jars that a job ran with, and which Hudi bundle would fit them.

import { indexHeader } from "../../../catalog/code/lookup.js";
import { bundleIn, type HudiBundleJar, releaseLine } from "../../../catalog/version.js";
import { present, unique } from "../../../core/collections.js";
import { codeSeries } from "../../../core/format.js";
import { lastPathPart } from "../../../core/json.js";
import { describeReleases } from "../../../derive/trace/releases.js";
import type { Facts, LocatedTrace } from "../facts.js";
import { allFrames } from "../origin.js";

export interface ClassPath {
  /** File names, from the event log and from the frames that name their jar. */
  jars: string[];
  /** Whether `jars` is the driver's whole class path. */
  isWhole: boolean;
  bundles: (HudiBundleJar & { jar: string })[];
  /** `3.5`. */
  sparkLine: string | null;
  /** The Hudi releases that may have run. Empty when nothing tells. */
  releases: string[];
}

export function classPathIn({ run, evidence }: Facts, { trace }: LocatedTrace, releases: string[]): ClassPath {
  const listed = run?.run.environment.classpath ?? [];
  const paths = [...listed, ...allFrames(trace).map(({ jar }) => jar)].filter(present);
  const jars = unique(paths.map(lastPathPart));
  const spark = [run?.run.application.sparkVersion, ...evidence.logs.map(({ sparkVersion }) => sparkVersion)].find(
    present,
  );
  const bundles = jars.flatMap((jar) => {
    const bundle = bundleIn(jar);
    return bundle ? { ...bundle, jar } : [];
  });
  return { jars, isWhole: listed.length > 0, bundles, sparkLine: releaseLine(spark ?? ""), releases };
}

/** What is plainly wrong with the class path, or else what it has of an artifact. */
export function classPathNotes({ jars, bundles, sparkLine }: ClassPath, artifact?: string): string[] {
  const foreign = bundles.find(({ spark }) => spark && sparkLine && spark !== sparkLine);
  const copies = artifact
    ? jars.filter((jar) => jar.startsWith(artifact) && /^[-_]\d/.test(jar.slice(artifact.length)))
    : [];
  return [
    unique(bundles.map(({ hudi }) => hudi)).length > 1 &&
      `The class path has Hudi bundles of different releases: ${codeSeries(bundles.map(({ jar }) => jar))}.`,
    foreign && `\`${foreign.jar}\` was built for Spark ${foreign.spark}, and the job runs Spark ${sparkLine}.`,
    copies.length > 0 && `The class path has ${codeSeries(copies)}.`,
  ].filter(present);
}

/** The bundle for a line of Spark, in a sentence. */
export function bundleForSpark(line: string, running: string[]): string {
  const { releases, sparkLines } = indexHeader();
  const fitting = releases.filter((release) => sparkLines[release]?.includes(line));
  if (fitting.length === 0) return `Hudi ${describeReleases(releases)} has no bundle for Spark ${line}.`;
  const isTooOld = running.length > 0 && !running.some((release) => fitting.includes(release));
  const yours = isTooOld ? ` Hudi ${describeReleases(running)} has none.` : "";
  return `Hudi ${describeReleases(fitting)} has a bundle for Spark ${line}.${yours}`;
}

/** The Hudi releases of some of the indexed jars. */
export function releasesOfJars(indexes: number[]): string[] {
  const { jars } = indexHeader();
  return unique(indexes.flatMap((index) => jars[index]?.release ?? []));
}
