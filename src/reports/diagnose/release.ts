// What the line numbers of a trace's frames say about the Hudi release that ran.
import { indexedReleases } from "../../catalog/code/lookup.js";
import { isVendorBuild, parseVersion, releaseLine } from "../../catalog/version.js";
import { unique } from "../../core/collections.js";
import { series } from "../../core/format.js";
import type { SourcedValue } from "../../derive/run/model.js";
import { describeReleases, FRAMES_TO_BELIEVE, isConvincing, type ReleaseFit } from "../../derive/trace/releases.js";

const FROM_FRAMES = "the line numbers in the trace";

/** The release that the frames show, or its line, such as `0.14.x`, when they fit several releases of one line. */
export function versionFromFrames(fit: ReleaseFit | null): SourcedValue | null {
  if (!fit || !isConvincing(fit)) return null;
  const [line, otherLine] = unique(fit.releases.map(releaseLine));
  if (!line || otherLine) return null;
  return { value: fit.releases.length === 1 ? fit.releases.join() : `${line}.x`, origin: FROM_FRAMES };
}

/** What to say when the frames fit two releases at once, no release, or another than the one that is stated. */
export function releaseCaution(fit: ReleaseFit | null, stated: SourcedValue | null): string | null {
  if (!fit || stated?.origin === FROM_FRAMES) return null;
  if (fit.mixed.length > 0) {
    const parts = fit.mixed.map(({ release, modules }) => `those in ${series(modules)} fit ${release}`);
    return `The frames come from two Hudi releases: ${parts.join(", and ")}. Keep only one Hudi bundle on the class path.`;
  }
  if (!stated) {
    const closest = `No Apache release fits every frame. The closest is ${describeReleases(fit.nearest)}`;
    return fit.nearest.length > 0 ? `${closest}, so this may be a vendor's build or a snapshot near it.` : null;
  }
  const release = indexedReleases().find((one) => one === stated.value.replace(/[-+].*/, ""));
  const misfits = (release && fit.misfits.get(release)?.length) || 0;
  // A build with a suffix has lines of its own, so only a perfect fit to another release tells against it.
  const isPlain = parseVersion(stated.value)?.suffix === "";
  if (!isConvincing(fit) || misfits < (isPlain ? 1 : FRAMES_TO_BELIEVE)) return null;
  const reason = isVendorBuild(stated.value) ? "Unless the vendor's changes explain it, another" : "Another";
  return `The frames' line numbers are those of Hudi ${describeReleases(fit.releases)}, not of ${stated.value}. ${reason} Hudi jar comes first on the class path.`;
}
