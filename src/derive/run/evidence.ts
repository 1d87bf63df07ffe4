// What is known of one stage, and what is concluded from it.
import type { PhaseStep } from "../../catalog/workflow.js";
import type { Phase } from "../../core/phase.js";
import type { CallStack, PlanKind } from "./clues.js";
import type { Label } from "./descriptions.js";
import type { StagePhase } from "./model.js";

/** What a stage works for: the metadata table, a service, or with neither field set, a write to the data table. */
export interface Owner {
  onMetadata: boolean;
  service: Phase | null;
}

export interface StageEvidence {
  stack: CallStack;
  label: Label | null;
  freshLabel: boolean;
  lineage: string;
  missedCache: boolean;
  upstream: readonly StageVerdict[];
  output: "shuffle" | "result";
  plan: PlanKind;
  /** Whether it is inside a Hudi write or service at all. */
  inWriter: boolean;
  /** The owners of the latest stages on its thread: the last that wrote files, and the last on either table. */
  lastWriter: Owner | null;
  dataService: Phase | null;
  metadataService: Phase | null;
  /** Whether its statement has written its rows, so that whatever reads rows now is not its input. */
  statementWritten: boolean;
}

export interface StageVerdict extends Owner {
  call: StagePhase;
  /** Of the steps that it worked on, the one with the greatest `weight` in `workflow/`. */
  work: PhaseStep | null;
  writesFiles: boolean;
  index: string | null;
  /** Whether its data came from the job's input, has become Hudi records, and has been written, here or upstream. */
  fromInput: boolean;
  isRecords: boolean;
  isWritten: boolean;
}

/** A step that a stage worked on, and the evidence for it. */
export interface StepMatch {
  step: PhaseStep;
  reason: string;
  /** Only its RDDs show that a stage writes files. A stack or a description shows what asked for them. */
  writesFiles?: boolean;
}
