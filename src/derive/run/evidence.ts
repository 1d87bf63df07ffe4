// What is known of one stage, and what is concluded from it.
import type { PhaseStep } from "../../catalog/workflow.js";
import type { Phase } from "../../core/phase.js";
import type { CallStack, PlanKind } from "./clues.js";
import type { Label } from "./descriptions.js";
import type { StagePhase } from "./model.js";

/** For whom a stage works. With neither field set, it is for a write to the data table. */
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
  /** The heaviest step that it worked on, for whichever owner. */
  work: PhaseStep | null;
  writesFiles: boolean;
  index: string | null;
  /** What has happened to the data, in this stage or on the way to it. */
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
