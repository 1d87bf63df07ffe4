// Decides what a stage works for: a write, a service or the metadata table. All three run the same steps, and the 20 lines
// of a stack often end before the frame that tells them apart.
import { isService, type PhaseStep } from "../../catalog/workflow.js";
import type { Phase } from "../../core/phase.js";
import type { Owner, StageEvidence, StepMatch } from "./evidence.js";
import { stackHit } from "./signs.js";

/** `reason` says how the owner is known. It is `null` when the stage's own steps show the owner. */
export type StageOwner = Owner & { reason: string | null };

export const DATA_WRITE: StageOwner = { onMetadata: false, service: null, reason: null };

/** Hudi wraps the input's rows in this class of its own, whose name survives where call sites do not. */
export const takesRows = ({ lineage }: StageEvidence): boolean => lineage.includes("SQLConfInjectingRDD");

/** `hits` are the steps that the stage worked on, and `work` is the one with the greatest weight. */
export function findOwner(evidence: StageEvidence, hits: StepMatch[], work: PhaseStep | undefined): StageOwner {
  const shown = evidence.stack.service?.step.phase ?? (work && isService(work.phase) ? work.phase : null);
  const reason = hits.some(({ writesFiles }) => writesFiles)
    ? whyWritesMetadata(evidence, work)
    : whyServesMetadata(evidence, hits);
  if (reason === null) return dataOwner(evidence, hits, shown);
  return { onMetadata: true, service: metadataService(evidence, hits, shown), reason };
}

const tidiesUp = (hits: StepMatch[]): boolean => hits.some(({ step }) => step.follows);

function dataOwner(evidence: StageEvidence, hits: StepMatch[], shown: Phase | null): StageOwner {
  const { stack, upstream, dataService } = evidence;
  const of = (service: Phase, reason: string | null): StageOwner => ({ onMetadata: false, service, reason });
  const recent = stack.complete ? null : dataService;
  if (shown === "rollback" && recent === "restore") return of(recent, "It is one of the rollbacks of a restore.");
  if (shown) return of(shown, null);
  const inherited = upstream.find(({ service }) => service)?.service;
  if (inherited) return of(inherited, `It continues a stage of the ${inherited}.`);
  if (recent && tidiesUp(hits)) return of(recent, `It tidies up after the ${recent}.`);
  if (readsRowsAgain(evidence, hits))
    return of("clustering", "It reads rows after the write, as only clustering does.");
  return DATA_WRITE;
}

/** Before 1.0 clustering sets no description, so without a stack this is its only sign. A retried write sets one. */
function readsRowsAgain(
  { statementWritten, upstream, stack, label, freshLabel }: StageEvidence,
  hits: StepMatch[],
): boolean {
  const described = freshLabel && label !== null && label.step.phase !== "listing";
  if (!statementWritten || upstream.length > 0 || stack.frames.length > 0 || described) return false;
  return hits.some(({ step, writesFiles }) => writesFiles || step.phase === "source-read");
}

function metadataService(evidence: StageEvidence, hits: StepMatch[], shown: Phase | null): Phase | null {
  const { stack, upstream } = evidence;
  if (stack.metadataService) return stack.metadataService.step.phase;
  // If the stack shows a service but no frame of the metadata table's writer, that writer's frames were cut off the end
  // of the stack, and the service is the metadata table's own.
  if (shown && !stack.metadata && upstream.length === 0) return shown;
  if (tidiesUp(hits)) return evidence.metadataService;
  return upstream.find(({ onMetadata }) => onMetadata)?.service ?? null;
}

const CONTINUES = "It continues a stage of the metadata table's write.";
const byStack = ({ stack }: StageEvidence): string | null => stackHit(stack.metadata)[0]?.reason ?? null;
const byLabel = ({ label, stack }: StageEvidence): string | null =>
  label?.onMetadata && !stack.complete ? "Its job description names the metadata table." : null;

/**
 * Says why the files that a stage writes belong to the metadata table, or returns `null` if they do not. From Hudi 1.1,
 * the metadata table's writer is the first to trigger the data table's write, so that write gets its call stack and
 * description. For that reason, where the rows came from is checked first.
 */
function whyWritesMetadata(evidence: StageEvidence, work: PhaseStep | undefined): string | null {
  const { stack, label, upstream } = evidence;
  if (upstream.some(({ onMetadata }) => onMetadata)) return CONTINUES;
  if (upstream.some(({ isWritten }) => isWritten)) return "It writes files from the results of the data table's write.";
  if (takesRows(evidence) || upstream.some(({ fromInput, service }) => fromInput || service)) return null;
  if (!work || !isService(work.phase)) return byStack(evidence) ?? byLabel(evidence);
  if (stack.metadataService) return byStack(evidence);
  return label?.step.phase === work.phase ? byLabel(evidence) : null;
}

/** Why a stage that writes no files works for the metadata table, or `null`. */
function whyServesMetadata(evidence: StageEvidence, hits: StepMatch[]): string | null {
  const { stack, label, freshLabel, upstream, lastWriter } = evidence;
  if (upstream.some(({ onMetadata }) => onMetadata)) return CONTINUES;
  if (stack.metadata) return byStack(evidence);
  const hasInput = takesRows(evidence) || upstream.some(({ fromInput }) => fromInput);
  if (hasInput && !upstream.some(({ isWritten }) => isWritten)) return null;
  const sign = hits.find(({ step }) => step.phase === "metadata-write");
  if (sign && stack.frames.length === 0) return sign.reason;
  // The job that deletes markers has their path in its description. The job that reads them does not name its table.
  if (tidiesUp(hits) && !label?.path) {
    return lastWriter?.onMetadata && !stack.complete ? "It tidies up after a write to the metadata table." : null;
  }
  const leftOver = stack.service && !freshLabel && label && !isService(label.step.phase);
  return leftOver || stack.work?.step.phase === "index-lookup" ? null : byLabel(evidence);
}
