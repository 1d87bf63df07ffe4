// Finds the steps that a stage worked on: by its call stack and the signs in `workflow/`, and last by its description.
import type { FrameHit } from "../../catalog/frames.js";
import { allSteps, type Sign } from "../../catalog/workflow.js";
import { lazy } from "../../core/data.js";
import { lazyRegex } from "../../core/patterns.js";
import type { Label } from "./descriptions.js";
import type { StageEvidence, StageVerdict, StepMatch } from "./evidence.js";

const optionalTest = (source: string | undefined) => (source === undefined ? null : lazyRegex(source));

const signs = lazy(() =>
  allSteps().flatMap((step) =>
    step.signs.map((sign) => ({
      step,
      sign,
      lineage: optionalTest(sign.lineage),
      description: optionalTest(sign.description),
    })),
  ),
);

const testsOfDescription = lazy(() => signs().flatMap(({ description }) => description ?? []));

/** Two labels of the same kind lead to the same verdicts, so a verdict can be reused between them. */
export function labelKind({ step, activity, onMetadata, path }: Label): string {
  return `${step.id}${onMetadata}${path === null}${testsOfDescription().map((matches) => Number(matches(activity)))}`;
}

export const matchSteps = (evidence: StageEvidence): StepMatch[] =>
  evidence.inWriter ? writerHits(evidence) : readerHits(evidence);

export const stackHit = (hit: FrameHit | undefined): StepMatch[] =>
  hit ? [{ step: hit.step, reason: `Its call stack has \`${hit.frame}\`.` }] : [];

const labelHit = ({ step }: Label): StepMatch => ({
  step,
  reason: "Its job description is one that Hudi sets for this step.",
});

function readerHits(evidence: StageEvidence): StepMatch[] {
  const { stack, label, freshLabel, lineage } = evidence;
  if (stack.listing) return stackHit(stack.listing);
  if (label?.step.phase === "listing" && freshLabel && lineage.includes("ParallelCollectionRDD:parallelize")) {
    return [labelHit(label)];
  }
  return [...stackHit(stack.query), ...signHits(evidence, false).filter(({ step }) => step.phase === "query")];
}

function writerHits(evidence: StageEvidence): StepMatch[] {
  const { stack, label, freshLabel } = evidence;
  // A pre-commit validator runs queries too, and they are not the input.
  const validates = evidence.statementWritten && stack.work?.step.phase === "commit";
  // HoodieStreamer peeks at its input, whose RDD looks like the one in which the row writer writes.
  const peeks = stack.testsForEmpty && label?.step.phase === "source-read";
  const signed = signHits(evidence, false).filter(
    ({ step }) => !(validates && step.phase === "source-read") && !(peeks && step.writesFiles),
  );
  const hits = [...[stack.work, stack.metadata, stack.listing].flatMap(stackHit), ...signed];
  if (stack.service || hits.some(({ step }) => step.phase !== "listing")) return hits;
  // A listing serves whichever step asked for it, and its stack may end before that step's frame.
  if (hits.length > 0) return label && freshLabel ? [labelHit(label), ...hits] : hits;
  const leftOver = label?.step.oneJob && !freshLabel;
  return label && !leftOver ? [labelHit(label)] : signHits(evidence, true);
}

function signHits(evidence: StageEvidence, lastResort: boolean): StepMatch[] {
  return signs()
    .filter(
      ({ sign, lineage, description }) =>
        (sign.lastResort ?? false) === lastResort &&
        holds(sign, evidence) &&
        (lineage?.(evidence.lineage) ?? true) &&
        (description?.(evidence.label?.activity ?? "") ?? true),
    )
    .map(({ step, sign }) => ({ step, reason: sign.because, writesFiles: step.writesFiles === true }));
}

function holds(sign: Sign, { upstream, output, plan, stack }: StageEvidence): boolean {
  const follows = ({ call }: StageVerdict): boolean =>
    [call.phase, ...call.fused].some((phase) => sign.after?.includes(phase));
  return (
    (!sign.after || upstream.some(follows)) &&
    (!sign.before || !upstream.some(({ isRecords }) => isRecords)) &&
    (!sign.written || upstream.some(({ isWritten }) => isWritten)) &&
    (!sign.output || sign.output === output) &&
    (!sign.plan || sign.plan === plan) &&
    (!sign.stackless || stack.frames.length === 0)
  );
}
