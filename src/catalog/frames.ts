// What a call stack says about the Hudi work that it belongs to.
import { filterMap, groupBy, maxBy, memoize } from "../core/collections.js";
import { lazy } from "../core/data.js";
import type { Phase } from "../core/phase.js";
import { allSteps, isService, matcher, type PhaseStep } from "./workflow.js";

/** A step of Hudi's workflow, and the `Class.method` frame that shows it. */
export interface FrameHit {
  step: PhaseStep;
  frame: string;
  /** 0 is the innermost Hudi frame. */
  depth: number;
}

export interface StackReading {
  /** Hudi's frames as `Class.method`, innermost first. */
  frames: string[];
  /** The step of a write. Such steps nest inside one another, so this is the innermost. */
  work: FrameHit | undefined;
  /** The table service. Everything that a service calls counts as its work, so this is the outermost. */
  service: FrameHit | undefined;
  metadata: FrameHit | undefined;
  /** A service of the metadata table itself, which runs inside that table's writer. */
  metadataService: FrameHit | undefined;
  listing: FrameHit | undefined;
  query: FrameHit | undefined;
}

const HUDI_FRAME = /\borg\.apache\.(?:hudi|spark\.sql\.hudi)\.(?:[a-z]\w{0,60}\.){0,12}([\w$]{1,200}\.[\w$<>]{1,200})/;

type Family = "work" | "service" | "metadata" | "listing" | "query";

function stepFamily({ phase }: PhaseStep): Family {
  if (phase === "listing" || phase === "query") return phase;
  if (phase === "metadata-write") return "metadata";
  return isService(phase) ? "service" : "work";
}

/** There is one matcher for each family of steps, because a single frame can show a step of each family. */
const matchers = lazy(() => {
  // The entry points of the writer match many frames, so they are tried last.
  const steps = allSteps().toSorted((a, b) => Number(a.id === "prepare-write") - Number(b.id === "prepare-write"));
  return Array.from(groupBy(steps, stepFamily).values(), (family) => matcher(family, (step) => step.frames));
});

/** Reads stack lines, innermost first. Each holds a class name with its package, then the method. */
export const readFrames = (lines: readonly string[]): StackReading => framesReader()(lines);

/** As `readFrames`, for many stacks. They share most of their lines, and each line is read once. */
export function framesReader(): (lines: readonly string[]) => StackReading {
  const stepsOf = memoize((frame: string) => filterMap(matchers(), (stepOf) => stepOf(frame)));
  const frameIn = memoize((line: string) => HUDI_FRAME.exec(line)?.[1]);
  return (lines) => interpretFrames(filterMap(lines, frameIn), stepsOf);
}

function interpretFrames(frames: string[], stepsOf: (frame: string) => PhaseStep[]): StackReading {
  const hits: Record<Family, FrameHit[]> = { work: [], service: [], metadata: [], listing: [], query: [] };
  frames.forEach((frame, depth) => {
    for (const step of stepsOf(frame)) hits[stepFamily(step)].push({ step, frame, depth });
  });
  const outermostMetadata = hits.metadata.at(-1)?.depth ?? -1;
  return {
    frames,
    work: hits.work[0],
    service: owningService(hits.service.filter(({ depth }) => depth > outermostMetadata)),
    metadata: maxBy(hits.metadata, ({ step }) => step.weight),
    metadataService: owningService(hits.service.filter(({ depth }) => depth < outermostMetadata)),
    listing: hits.listing[0],
    query: hits.query[0],
  };
}

/**
 * The outermost service decides the phase. The innermost frame of that service then shows whether it was planning or
 * running.
 */
function owningService(hits: FrameHit[]): FrameHit | undefined {
  const phase = hits.at(-1)?.step.phase;
  return hits.find(({ step }) => step.phase === phase);
}

/** The phase of a stack trace or a thread, given innermost first. `null` when no frame shows one. */
export function phaseOfFrames(lines: readonly string[]): Phase | null {
  const { metadata, service, work, query, listing } = readFrames(lines);
  // The writer's entry points are under every frame of a write, and so say nothing of where it was.
  const step = work?.step.id === "prepare-write" ? undefined : work;
  return (metadata ?? service ?? step ?? query ?? listing)?.step.phase ?? null;
}
