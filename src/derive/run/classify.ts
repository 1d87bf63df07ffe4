// Decides the phase of every stage. Stages are judged in the order in which their tasks ran, because each verdict uses
// the verdicts on earlier stages.

import { memoize } from "../../core/collections.js";
import { IdMap } from "../../core/id-map.js";
import type { Phase } from "../../core/phase.js";
import { Trie } from "../../core/trie.js";
import type { EpochMs } from "../../core/units.js";
import type { Stage } from "../../readers/spark/model.js";
import type { Clues, StageClues } from "./clues.js";
import type { Label } from "./descriptions.js";
import type { Owner, StageEvidence, StageVerdict } from "./evidence.js";
import { type Computation, Lineage } from "./lineage.js";
import type { PhasedStage } from "./model.js";
import { labelKind } from "./signs.js";
import { isAsyncService, type Statement } from "./statements.js";
import { judgeStage } from "./verdict.js";

/**
 * The event log does not name the driver's threads. So a stage's SQL statement stands in for its thread or, outside a
 * statement, its scheduler pool does.
 */
export type Thread = Statement | string;

function inferThread(stage: Stage, statements: Map<number, Statement>): Thread {
  const statement = stage.sqlExecutionId === null ? undefined : statements.get(stage.sqlExecutionId);
  if (statement && !isAsyncService(stage)) return statement;
  // The timeline server deletes the markers of a HoodieStreamer round on a thread that may have started before the
  // streamer set its pool. So that pool counts as the default pool.
  return stage.pool === "hoodiedeltasync" ? "" : (stage.pool ?? "");
}

/** What one thread has done so far, as far as its next stage depends on it. */
class ThreadHistory {
  readonly inStatement: boolean;
  lastWriter: Owner | null = null;
  dataService: Phase | null;
  metadataService: Phase | null = null;
  dataWritten = false;
  #dataWriteJob: number | null = null;

  constructor(thread: Thread) {
    this.inStatement = typeof thread !== "string";
    this.dataService = typeof thread !== "string" && thread.commands[0]?.command.type === "restore" ? "restore" : null;
  }

  add(stage: Stage, verdict: StageVerdict): void {
    const { onMetadata, service, writesFiles, work } = verdict;
    // Metadata that is written within the data write's own job does not count: the data's markers are handled next.
    if (writesFiles && (!onMetadata || stage.jobId !== this.#dataWriteJob)) this.lastWriter = verdict;
    if (writesFiles && !onMetadata) {
      this.#dataWriteJob = stage.jobId;
      this.dataWritten ||= stage.status === "succeeded" && service === null;
    }
    if (work?.follows || work?.phase === "listing") return;
    if (onMetadata) this.metadataService = service;
    else this.dataService = service;
  }
}

/**
 * Sorts stages by when their first task started. When two stages race to compute one cached RDD, the first to get a
 * task slot does the work.
 */
function inLaunchOrder(stages: readonly StageClues[]): number[] {
  const launches = new Float64Array(stages.length);
  stages.forEach(({ stage }, at) => {
    launches[at] = stage.occupancy?.start ?? stage.completed ?? Number.MAX_SAFE_INTEGER;
  });
  return stages.map((_, at) => at).sort((a, b) => (launches[a] as number) - (launches[b] as number));
}

/** A stage with all that is known of it before it is put into an operation. */
export interface ClassifiedStage {
  phased: PhasedStage;
  clues: StageClues;
  thread: Thread;
  verdict: StageVerdict;
}

/** Returns the stages in the order of `clues.stages`. */
export function classify(clues: Clues, statements: Map<number, Statement>, logEnd: EpochMs): ClassifiedStage[] {
  const lineage = new Lineage<StageVerdict>();
  const historyOn = memoize((thread: Thread) => new ThreadHistory(thread));
  const judge = memoizedJudge();
  const borrowed = borrowedLabels(clues.stages);

  function evidenceOn(own: StageClues, computation: Computation, recent: ThreadHistory): StageEvidence {
    const { stage, job, execution } = own;
    // Spark runs broadcasts and subqueries on threads of its own, whose stacks say nothing.
    const stack = own.stack.frames.length > 0 ? own.stack : clues.stack(execution?.details ?? "");
    const inWriter = recent.inStatement || isAsyncService(stage) || stack.inWriter || clues.isWriterJob(stage.jobId);
    return {
      stack,
      label: borrowed.get(own) ?? own.label,
      freshLabel: own.freshLabel,
      lineage: computation.text,
      missedCache: computation.missedCache,
      upstream: lineage.upstreamOf(stage, computation),
      output: job?.stageIds.at(-1) === stage.id ? "result" : "shuffle",
      plan: clues.plan(execution, inWriter),
      inWriter,
      lastWriter: recent.lastWriter,
      dataService: recent.dataService,
      metadataService: recent.metadataService,
      statementWritten: recent.inStatement && recent.dataWritten,
    };
  }

  const members = new Array<ClassifiedStage>(clues.stages.length);
  const firstAttempts = new IdMap<StageVerdict>();
  for (const at of inLaunchOrder(clues.stages)) {
    const own = clues.stages[at] as StageClues;
    const { stage } = own;
    const thread = inferThread(stage, statements);
    const recent = historyOn(thread);
    const computation = lineage.computationOf(stage);
    const verdict = firstAttempts.get(stage.id) ?? judge(evidenceOn(own, computation, recent));
    firstAttempts.set(stage.id, verdict);
    lineage.record(stage, computation, verdict);
    recent.add(stage, verdict);
    members[at] = { phased: phasedStage(own, verdict, logEnd), clues: own, thread, verdict };
  }
  return members;
}

/** Spark drops events under load, so a stage can lack either of its times. */
function phasedStage({ stage, job }: StageClues, { call }: StageVerdict, logEnd: EpochMs): PhasedStage {
  const start = stage.submitted ?? stage.occupancy?.start ?? stage.completed ?? job?.start ?? logEnd;
  const end = Math.max(start, stage.completed ?? job?.end ?? logEnd);
  return { start, end, stage, call, operation: null, wallMs: 0, taskCount: null };
}

/**
 * Before Hudi 1.2, the description of a listing job does not name its table. The next job of the same service does, so
 * the listing borrows that job's label.
 */
function borrowedLabels(stages: readonly StageClues[]): Map<StageClues, Label> {
  const borrowed = new Map<StageClues, Label>();
  let next: Label | null = null;
  for (let at = stages.length - 1; at >= 0; at--) {
    const own = stages[at] as StageClues;
    const { stack, label } = own;
    if (!stack.service && !stack.metadataService) next = null;
    else if (!stack.listing) next = label;
    else if (next && label?.step.phase === "listing" && !label.table) borrowed.set(own, next);
  }
  return borrowed;
}

/** A long run repeats a few dozen kinds of stage, so each kind is judged once. */
function memoizedJudge(): (evidence: StageEvidence) => StageVerdict {
  const verdicts = new Trie<StageVerdict>();
  const labelKindOnce = memoize(labelKind);
  return (evidence) => {
    const { stack, lineage, label, freshLabel, missedCache, output, plan, inWriter } = evidence;
    const { lastWriter, dataService, metadataService, statementWritten, upstream } = evidence;
    const kind = label && labelKindOnce(label);
    const afterMetadata = lastWriter?.onMetadata === true;
    let known = verdicts.at(stack).at(lineage).at(kind).at(freshLabel).at(missedCache).at(output).at(plan).at(inWriter);
    known = known.at(afterMetadata).at(dataService).at(metadataService).at(statementWritten);
    for (const verdict of upstream) known = known.at(verdict);
    known.value ??= judgeStage(evidence);
    return known.value;
  };
}
