// Decides the phase of every stage. Stages are judged in the order in which their tasks ran, because each verdict uses
// the verdicts on earlier stages.

import { memoize } from "../../core/collections.js";
import { itemsAt, LazyList, type List, mapLazily } from "../../core/lazy-list.js";
import type { Phase } from "../../core/phase.js";
import { Trie } from "../../core/trie.js";
import type { EpochMs } from "../../core/units.js";
import type { Job, SqlExecution, Stage } from "../../readers/spark/model.js";
import { type CallStack, type Clues, isAsyncService } from "./clues.js";
import type { Label } from "./descriptions.js";
import type { Owner, StageEvidence, StageVerdict } from "./evidence.js";
import { type Computation, Lineage } from "./lineage.js";
import type { PhasedStage } from "./model.js";
import { labelKind } from "./signs.js";
import type { StageColumns } from "./stage-columns.js";
import type { Statement } from "./statements.js";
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

/** What is known of the stages before they are put into operations. */
interface Classification {
  columns: StageColumns;
  clues: Clues;
  statements: Map<number, Statement>;
}

/** What is known of one stage before it is put into an operation. */
export class ClassifiedStage {
  constructor(
    private readonly all: Classification,
    readonly row: number,
  ) {}

  get phased(): PhasedStage {
    return this.all.columns.at(this.row);
  }

  get stack(): CallStack {
    return this.all.clues.stacks[this.row] as CallStack;
  }

  /** Its label, unless that is left over from an earlier job. */
  get freshLabel(): Label | null {
    const { labels, freshLabels } = this.all.clues;
    return freshLabels[this.row] === 1 ? (labels[this.row] as Label | null) : null;
  }

  get thread(): Thread {
    return inferThread(this.all.columns.stageAt(this.row), this.all.statements);
  }

  get verdict(): StageVerdict {
    return this.all.columns.verdicts[this.row] as StageVerdict;
  }

  get job(): Job | undefined {
    return this.all.clues.job(this.phased.stage);
  }

  get execution(): SqlExecution | undefined {
    return this.all.clues.execution(this.phased.stage);
  }
}

/** Fills in the times and the verdict of each stage. Returns the stages in the order of their rows. */
export function classify(
  columns: StageColumns,
  clues: Clues,
  statements: Map<number, Statement>,
  logEnd: EpochMs,
): List<ClassifiedStage> {
  const lineage = new Lineage<StageVerdict>(mapLazily(itemsAt(columns.all, clues.launchOrder), ({ stage }) => stage));
  const historyOn = memoize((thread: Thread) => new ThreadHistory(thread));
  const judge = memoizedJudge();
  const borrowed = borrowedLabels(clues);
  const firstAttempts = new Map<number, StageVerdict>();

  function evidenceOn(stage: Stage, row: number, computation: Computation, recent: ThreadHistory): StageEvidence {
    const ownStack = clues.stacks[row] as CallStack;
    const execution = clues.execution(stage);
    // Spark runs broadcasts and subqueries on threads of its own, whose stacks say nothing.
    const stack = ownStack.frames.length > 0 ? ownStack : clues.stack(execution?.details ?? "");
    const inWriter = recent.inStatement || isAsyncService(stage) || stack.inWriter || clues.isWriterJob(stage.jobId);
    return {
      stack,
      label: (ownStack.listing && borrowed.get(row)) || (clues.labels[row] as Label | null),
      freshLabel: clues.freshLabels[row] === 1,
      lineage: computation.text,
      missedCache: computation.missedCache,
      upstream: lineage.upstreamOf(stage, computation),
      output: clues.givesResult(stage) ? "result" : "shuffle",
      plan: clues.plan(execution, inWriter),
      inWriter,
      lastWriter: recent.lastWriter,
      dataService: recent.dataService,
      metadataService: recent.metadataService,
      statementWritten: recent.inStatement && recent.dataWritten,
    };
  }

  function classifyRow(row: number): void {
    const stage = columns.stageAt(row);
    const recent = historyOn(inferThread(stage, statements));
    const computation = lineage.computationOf(stage);
    const { id } = stage;
    const verdict = firstAttempts.get(id) ?? judge(evidenceOn(stage, row, computation, recent));
    if (clues.retried.has(id)) firstAttempts.set(id, verdict);
    lineage.record(stage, computation, verdict);
    recent.add(stage, verdict);
    columns.verdicts[row] = verdict;
    // Spark drops events under load, so a stage can lack either of its times.
    const start = stage.submitted ?? stage.launched ?? stage.completed ?? clues.job(stage)?.start ?? logEnd;
    columns.starts[row] = start;
    columns.ends[row] = Math.max(start, stage.completed ?? clues.job(stage)?.end ?? logEnd);
  }

  // When two stages race to compute one cached RDD, the first to get a task slot does the work.
  clues.launchOrder.forEach(classifyRow);
  return listOf({ columns, clues, statements });
}

/** It is made outside `classify`, so that it does not keep all that function's look-ups alive. */
const listOf = (all: Classification): List<ClassifiedStage> =>
  new LazyList((row) => new ClassifiedStage(all, row), all.columns.all.length);

/**
 * Before Hudi 1.2, the description of a listing job does not name its table. The next job of the same service does, so
 * the listing borrows that job's label. They are returned by row.
 */
function borrowedLabels({ stacks, labels }: Clues): Map<number, Label> {
  const borrowed = new Map<number, Label>();
  let next: Label | null = null;
  for (let at = stacks.length - 1; at >= 0; at--) {
    const stack = stacks[at] as CallStack;
    const label = labels[at] as Label | null;
    if (!stack.service && !stack.metadataService) next = null;
    else if (!stack.listing) next = label;
    else if (next && label?.step.phase === "listing" && !label.table) borrowed.set(at, next);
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
    const flags =
      (freshLabel ? 1 : 0) |
      (missedCache ? 2 : 0) |
      (output === "result" ? 4 : 0) |
      (inWriter ? 8 : 0) |
      (lastWriter?.onMetadata ? 16 : 0) |
      (statementWritten ? 32 : 0);
    let known = verdicts.at(lineage).at(stack).at(kind).at(flags).at(plan).at(dataService).at(metadataService);
    for (const verdict of upstream) known = known.at(verdict);
    known.value ??= judgeStage(evidence);
    return known.value;
  };
}
