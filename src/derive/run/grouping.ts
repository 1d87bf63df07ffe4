// Sorts stages into operations. A statement is one operation; outside statements, the order of phases on a thread
// shows where one ends and the next begins.

import { isService, operationInfo, stepInfo } from "../../catalog/workflow.js";
import { memoize } from "../../core/collections.js";
import { itemsAt, type List } from "../../core/lazy-list.js";
import { PHASES, type Phase } from "../../core/phase.js";
import { type EpochMs, type Interval, SECOND } from "../../core/units.js";
import type { ClassifiedStage, Thread } from "./classify.js";
import type { StageVerdict } from "./evidence.js";
import type { Operation } from "./model.js";
import type { Statement } from "./statements.js";

/** The stages of one operation, without those of its sub-operations. */
export class Group implements Interval {
  rows: number[] = [];
  readonly onMetadata: boolean;
  readonly statement: Statement | null;
  readonly parent: Group | null;
  /** These two cover its statement, its stages and its sub-operations. `describeOperations` works them out. */
  start: EpochMs = Infinity;
  end: EpochMs = -Infinity;
  /** The first index that one of its stages shows at work. */
  index: string | null = null;
  /** Whether the operation got as far as writing or deleting files. */
  acted = false;
  /** Whether it then got as far as committing. */
  committed = false;

  /** `type` is `null` for a write whose type only its stages can tell. */
  constructor(
    private readonly allStages: List<ClassifiedStage>,
    readonly kind: Operation["kind"],
    readonly type: string | null,
    { onMetadata = false, statement = null, parent = null }: Partial<Group>,
  ) {
    this.onMetadata = onMetadata;
    this.statement = statement;
    this.parent = parent;
  }

  /** The stages in its rows. */
  get members(): List<ClassifiedStage> {
    return itemsAt(this.allStages, this.rows);
  }
}

/** The operations that are open on one thread. */
interface OpenOperations {
  outer: Group | null;
  service: Group | null;
  metadataService: Group | null;
  /** An asynchronous clean shares its thread's properties with the write, so their stages alternate. */
  services: Partial<Record<Phase, Group>>;
}

/** A HoodieStreamer round that finds no data only reads its source. A pause this long between two reads starts a new one. */
const PAUSE_BETWEEN_ROUNDS = 2 * SECOND;

const UP_TO_WRITE: readonly Phase[] = PHASES.slice(0, PHASES.indexOf("write") + 1);

/** Returns the groups, each before its sub-operations. */
export function groupStages(members: List<ClassifiedStage>, statements: Map<number, Statement>): Group[] {
  const groups: Group[] = [];
  function start(kind: Group["kind"], type: string | null, more: Partial<Group> = {}): Group {
    const group = new Group(members, kind, type, more);
    groups.push(group);
    return group;
  }

  const openOn = memoize((thread: Thread): OpenOperations => {
    const outer =
      typeof thread === "string"
        ? null
        : start(operationKind(statementType(thread)), statementType(thread), { statement: thread });
    return { outer, service: null, metadataService: null, services: {} };
  });
  for (const statement of statements.values()) openOn(statement);
  const queryOf = memoize((_: number) => start("query", "query"));

  function serviceFor(open: OpenOperations, service: Phase, verdict: StageVerdict): Group {
    if (open.outer?.statement && open.outer.type === service) return open.outer;
    const last = open.services[service];
    const plansAnew = last !== open.service && stepInfo(verdict.call.step)?.plans;
    if (last && !plansAnew && !startsAnother(last, verdict)) return last;
    // A rollback clears the way for the next write. So it belongs to a write that has only begun to read its source,
    // and not to a write that has already written files.
    const parent = open.outer?.statement || service !== "rollback" || !open.outer?.acted ? open.outer : null;
    const group = start("service", service, { parent });
    open.services[service] = group;
    return group;
  }

  function metadataServiceFor(open: OpenOperations, service: Phase, verdict: StageVerdict): Group {
    const last = open.metadataService;
    if (last?.type === service && !startsAnother(last, verdict)) return last;
    // Hudi runs these services when a client starts new work. So outside a statement, the open work may already be over.
    const cause = open.service ?? open.outer;
    const parent = open.outer?.statement || !cause?.committed ? cause : null;
    return start("service", service, { onMetadata: true, parent });
  }

  function writeFor(open: OpenOperations, member: ClassifiedStage): Group {
    if (open.outer && (open.outer.statement || !startsAnotherWrite(open.outer, member))) return open.outer;
    open.services = {};
    open.outer = start("write", null);
    return open.outer;
  }

  function groupOf(member: ClassifiedStage, open: OpenOperations): Group | null {
    const { verdict } = member;
    const { phase } = verdict.call;
    if (phase === "non-hudi") return null;
    if (!open.outer?.statement && (phase === "query" || phase === "listing")) {
      const { execution, phased } = member;
      if (execution) return queryOf(execution.rootId ?? execution.id);
      return phase === "query" ? queryOf(-1 - (phased.stage.jobId ?? 0)) : (open.service ?? open.outer);
    }
    const { onMetadata, service } = verdict;
    open.metadataService = onMetadata && service ? metadataServiceFor(open, service, verdict) : null;
    if (open.metadataService) return open.metadataService;
    if (service) open.service = serviceFor(open, service, verdict);
    else if (UP_TO_WRITE.includes(phase)) open.service = null;
    return open.service ?? writeFor(open, member);
  }

  for (let row = 0; row < members.length; row++) {
    const member = members.at(row) as ClassifiedStage;
    const group = groupOf(member, openOn(member.thread));
    if (group) addTo(group, member);
  }
  // An array that has grown has room to spare, and a copy has none.
  for (const group of groups) group.rows = group.rows.slice();
  return groups;
}

function addTo(group: Group, { row, verdict }: ClassifiedStage): void {
  const { call, onMetadata, service, writesFiles, work } = verdict;
  group.rows.push(row);
  group.index ??= verdict.index;
  group.committed ||= group.acted && ((onMetadata && !group.onMetadata) || work?.phase === "commit");
  if (onMetadata !== group.onMetadata) return;
  group.acted ||= service ? work?.phase !== "listing" && !stepInfo(call.step)?.plans : writesFiles;
}

function statementType({ commands }: Statement): string | null {
  return commands.find(({ command }) => command.type !== null)?.command.type ?? null;
}

function operationKind(type: string | null): Group["kind"] {
  const [first] = operationInfo(type ?? "")?.phases ?? [];
  return first !== undefined && (isService(first) || first === "metadata-write") ? "service" : "write";
}

function startsAnother(service: Group, { call, work }: StageVerdict): boolean {
  // A restore is a run of rollbacks, each with its plan and its commit.
  if (service.type === "restore" || work?.follows || work?.phase === "commit") return false;
  const step = stepInfo(call.step);
  if (step?.plans) return service.acted || (service.parent === null && service.members.at(-1)?.verdict.call === call);
  return (
    service.committed && step?.phase === service.type && (work?.writesFiles === true || service.type !== "compaction")
  );
}

function startsAnotherWrite(write: Group, { phased, verdict }: ClassifiedStage): boolean {
  const { phase } = verdict.call;
  const { jobId } = phased.stage;
  const lastJob = write.members.at(-1)?.job;
  // A job that fails ends its write. What follows is another attempt, or another table's.
  if (lastJob?.status === "failed" && lastJob.id !== jobId) return phase === "source-read";
  if (write.committed) return UP_TO_WRITE.includes(phase);
  // Within one job the input is read again only because its shuffle output was lost.
  if (write.acted) return phase === "source-read" && write.members.at(-1)?.phased.stage.jobId !== jobId;
  const last = write.members.at(-1)?.phased;
  const repeatsFirst = phase === "source-read" && write.members.at(0)?.verdict === verdict;
  return repeatsFirst && last !== undefined && phased.start - last.end > PAUSE_BETWEEN_ROUNDS;
}
