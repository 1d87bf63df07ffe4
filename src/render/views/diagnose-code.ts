// The parts of a diagnosis that come from the index of Hudi's code.
import { present } from "../../core/collections.js";
import { codeSeries } from "../../core/format.js";
import { describeReleases } from "../../derive/trace/releases.js";
import type { LazyDiagnosisReport } from "../../reports/diagnose/report.js";
import type { Block } from "../view.js";

/** Without its package. */
const withoutPackage = (name: string): string => name.replace(/^(?:[a-z]\w*\.)+/, "");

/** The release that the evidence states, or else those that the frames fit. */
export function releaseText({ hudiVersion, releases }: LazyDiagnosisReport): string | null {
  const fitting = releases && releases.length > 0 && releases.length <= 4 ? describeReleases(releases) : null;
  if (hudiVersion && !hudiVersion.origin.includes("line numbers")) return `Hudi ${hudiVersion.value}`;
  return fitting && `Hudi ${fitting}, by the trace's line numbers`;
}

/** Hudi's innermost frame or, for a message with no frames, the method that throws it. */
export function placeText({ code, cause, underlyingCause }: LazyDiagnosisReport): string | null {
  const frame = (underlyingCause ?? cause)?.firstHudiFrame;
  const place = code?.thrownBy;
  if (!place) return frame ? withoutPackage(frame) : null;
  return `${withoutPackage(place.class)}.${place.method}, line ${place.line} in Hudi ${place.release}`;
}

export function keysText({ code }: LazyDiagnosisReport): string | null {
  const keys = code?.keys ?? [];
  return keys.length > 0 ? `${codeSeries(keys)} ${keys.length > 1 ? "govern" : "governs"} this part of Hudi.` : null;
}

/** Addresses stand in a block of their own, so that no line break falls within one. */
export function links({ code }: LazyDiagnosisReport): Block[] {
  const lines = [code?.thrownBy && `Source: ${code.thrownBy.url}`, code?.issueSearch && `Issues: ${code.issueSearch}`];
  return lines.some(present) ? [{ kind: "code", text: lines.filter(present).join("\n") }] : [];
}
