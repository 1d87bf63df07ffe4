// Hudi's operations, their phases and the signs by which a stage is recognised: `workflow/`, as the build compiled it.
import { filterMap } from "../core/collections.js";
import { lazy, readData } from "../core/data.js";
import { lazyRegex } from "../core/patterns.js";
import type { Phase } from "../core/phase.js";

export interface Workflow {
  phases: PhaseInfo[];
  operations: OperationInfo[];
  activities: Record<string, string>;
  places: GapPosition[];
}

export interface PhaseInfo {
  id: Phase;
  /** As a reader calls it: `index lookup`. */
  title: string;
  summary: string;
  /** What decides its number of tasks. */
  tasks: string;
  /** The settings that move that number. */
  settings: string[];
  /** What commonly makes it fail. These are possibilities, not findings. */
  failureCauses: string[];
  steps: PhaseStep[];
}

/** A recognisable part of a phase. Patterns are the sources of regular expressions. */
export interface PhaseStep {
  id: string;
  phase: Phase;
  summary: string;
  /** When Spark runs several steps in one stage, the stage is named after the step with the greatest weight. */
  weight: number;
  tasks: string;
  settings: string[];
  /** The index that it belongs to. */
  index?: string;
  writesFiles?: true;
  /** The step only plans work, and does not carry it out. */
  plans?: true;
  /** The step tidies up after whichever write ran last, on the data table or the metadata table. */
  follows?: "write";
  /** The step's description belongs to one Spark job. If the next job has it too, it is only left over. */
  oneJob?: true;
  /** Matches the `Class.method` of a Hudi frame. */
  frames?: string;
  /** Matches a job description. Descriptions stick to later jobs, so this is the last resort. */
  description?: string;
  signs: Sign[];
}

/** A way to recognise a step in a Spark stage. It holds when all the fields that it sets hold. */
export interface Sign {
  /** Matches the RDDs that the stage computes, last first, each as `[Class:]operation[*]@File`; `*` is persisted. */
  lineage?: string;
  description?: string;
  /** The stage reads the output of a stage that worked on any of these phases. */
  after?: Phase[];
  /** No earlier stage has turned its input into Hudi records. */
  before?: "records";
  /** An earlier stage has written its input to files. */
  written?: true;
  output?: "shuffle" | "result";
  /** What its SQL execution's plan shows. */
  plan?: "rowWriter" | "readsHudi";
  /** Its call stack has no Hudi frame. */
  stackless?: true;
  /** It counts only for a stage that shows nothing else. */
  lastResort?: true;
  because: string;
}

export interface OperationInfo {
  /** Hudi's word: `upsert`, `compaction`. */
  id: string;
  summary: string;
  phases: Phase[];
  executor?: string;
  command?: string;
}

/** Where in a run a gap between Spark jobs can fall, and what the driver can be doing there. */
export interface GapPosition {
  within?: "run" | "query";
  after?: (Phase | "start" | "end")[];
  before?: (Phase | "start" | "end")[];
  /** Whether the operation, or the run, has written files by then. */
  written?: boolean;
  place: string;
  candidates: string[];
}

export const workflow = lazy(() => readData<Workflow>("workflow"));
export const allSteps = lazy(() => workflow().phases.flatMap(({ steps }) => steps));

const stepsById = lazy(() => new Map<string | null, PhaseStep>(allSteps().map((step) => [step.id, step])));

export const phaseInfo = (phase: Phase): PhaseInfo => workflow().phases.find(({ id }) => id === phase) as PhaseInfo;
export const stepInfo = (id: string | null): PhaseStep | undefined => stepsById().get(id);
export const operationInfo = (type: string): OperationInfo | undefined =>
  workflow().operations.find(({ id }) => id === type);

/** What the driver can be doing in a gap, in words, by id. */
export const driverActivities = (): Record<string, string> => workflow().activities;

const SERVICES: readonly Phase[] = ["compaction", "clustering", "clean", "archive", "rollback", "restore", "savepoint"];
export const isService = (phase: Phase): boolean => SERVICES.includes(phase);

/** Finds the first of the items whose pattern matches a text. */
export function matcher<T>(
  items: readonly T[],
  patternOf: (item: T) => string | undefined,
): (text: string) => T | undefined {
  const tests = filterMap(items, (item) => {
    const source = patternOf(item);
    return source === undefined ? null : { item, matches: lazyRegex(source) };
  });
  return (text) => tests.find(({ matches }) => matches(text))?.item;
}
