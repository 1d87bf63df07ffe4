// Decides the phase of one stage, in two parts: which steps it worked on, and what it worked for. The same step, such
// as writing files, is a different phase for a write, a service and the metadata table.
import { stepInfo } from "../../catalog/workflow.js";
import { maxBy, present, unique } from "../../core/collections.js";
import { PHASES } from "../../core/phase.js";
import type { StageEvidence, StageVerdict, StepMatch } from "./evidence.js";
import type { StagePhase } from "./model.js";
import { DATA_WRITE, findOwner, type StageOwner, takesRows } from "./owner.js";
import { matchSteps, stackHit } from "./signs.js";

export function judgeStage(evidence: StageEvidence): StageVerdict {
  const { stack, upstream } = evidence;
  const hits = matchSteps(evidence).sort((a, b) => b.step.weight - a.step.weight);
  const work = hits[0]?.step;
  const owner = evidence.inWriter ? findOwner(evidence, hits, work) : DATA_WRITE;
  const owned = owner.onMetadata || owner.service !== null;
  const call = owned ? phaseFromOwner(evidence, hits, owner) : phaseFromSteps(evidence, hits);
  const writesFiles = hits.some((hit) => hit.writesFiles);
  const pastInput = stack.work !== undefined && stack.work.step.phase !== "source-read";
  if (evidence.missedCache)
    call.reasons.push("It read the shuffle behind a cached RDD, and so computed that RDD again.");
  return {
    call,
    onMetadata: owner.onMetadata,
    service: owner.service,
    work: work ?? null,
    writesFiles,
    index: owned ? null : (hits.find(({ step }) => step.index)?.step.index ?? null),
    fromInput: [call.phase, ...call.fused].includes("source-read") || upstream.some(({ fromInput }) => fromInput),
    isRecords: takesRows(evidence) || pastInput || upstream.some(({ isRecords }) => isRecords),
    isWritten: writesFiles || upstream.some(({ isWritten }) => isWritten),
  };
}

/** The step with the greatest weight gives the stage its phase, and the phases of the others are listed as fused. */
function phaseFromSteps({ inWriter, stack }: StageEvidence, hits: StepMatch[]): StagePhase {
  const step = hits[0]?.step;
  if (step) {
    const fused = PHASES.filter((phase) => phase !== step.phase && hits.some((hit) => hit.step.phase === phase));
    return { phase: step.phase, fused, step: step.id, reasons: unique(hits.map(({ reason }) => reason)) };
  }
  return inWriter || stack.frames.length > 0
    ? { phase: "unknown", fused: [], step: null, reasons: ["It runs inside Hudi, and shows no sign of any one phase."] }
    : { phase: "non-hudi", fused: [], step: null, reasons: ["Its call stack, RDDs and plan show nothing of Hudi."] };
}

/** A stage that works for a service or the metadata table is in that phase, whatever its steps are. */
function phaseFromOwner(
  { stack }: StageEvidence,
  hits: StepMatch[],
  { onMetadata, service, reason }: StageOwner,
): StagePhase {
  const own = [...stackHit(stack.service), ...stackHit(stack.metadataService), ...hits].filter(
    ({ step }) => step.phase === (service ?? "metadata-write"),
  );
  const step = maxBy(own, (hit) => hit.step.weight)?.step ?? (onMetadata ? stepInfo("update-metadata") : hits[0]?.step);
  return {
    phase: onMetadata || service === null ? "metadata-write" : service,
    fused: !onMetadata && stack.metadata ? ["metadata-write"] : [],
    step: step?.id ?? null,
    reasons: unique([reason, ...own.map((hit) => hit.reason)].filter(present)),
  };
}
