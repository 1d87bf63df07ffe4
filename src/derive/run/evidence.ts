// The types for the evidence about one stage, and for the verdict that is drawn from it.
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
  /**
   * `lastWriter` is the owner of the last stage on the same thread that wrote files. The next two fields are the
   * services that last worked on the data table and on the metadata table.
   */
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
  /**
   * These three say whether the stage's data came from the job's input, has been turned into Hudi records, and has been
   * written. Each is true if it happened in this stage or in one upstream.
   */
  fromInput: boolean;
  isRecords: boolean;
  isWritten: boolean;
}

/** A step that a stage worked on, and the evidence for it. */
export interface StepMatch {
  step: PhaseStep;
  reason: string;
  /**
   * Set only when the stage's RDDs show that it writes files. A call stack or a description shows only who asked for
   * the write.
   */
  writesFiles?: boolean;
}
