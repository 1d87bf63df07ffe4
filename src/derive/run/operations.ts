// Describes each group of stages as an operation: its table, type, times and outcome.
import { matcher, type OperationInfo, workflow } from "../../catalog/workflow.js";
import { filterMap, memoize } from "../../core/collections.js";
import { lazy } from "../../core/data.js";
import type { List } from "../../core/lazy-list.js";
import type { Setting } from "../../core/setting.js";
import type { EpochMs } from "../../core/units.js";
import type { ClassifiedStage } from "./classify.js";
import { type CallStack, isAsyncService } from "./clues.js";
import { type Label, METADATA_SUFFIX } from "./descriptions.js";
import type { OperationEnd } from "./endings.js";
import type { Group } from "./grouping.js";
import type { Operation, TimeAccount } from "./model.js";
import { scannedTable } from "./plans.js";
import type { StageColumns } from "./stage-columns.js";
import type { Statement } from "./statements.js";
import { widen } from "./wall-time.js";

const NO_TIME: TimeAccount = { phases: [], driverMs: 0, waitingMs: 0, concurrentMs: 0 };

/** Numbers the outermost operations first, and sets each stage's `operation`. The caller fills in each `time`. */
export function describeOperations(
  groups: Group[],
  columns: StageColumns,
  logEnd: EpochMs,
  settingsOf: (statement: Statement) => Setting[],
  endOf: (group: Group) => OperationEnd,
): Operation[] {
  for (const group of groups) findSpan(group, columns, logEnd);
  const typeOfWrite = writeTypeReader();
  const operations = new Map<Group | null, Operation>();
  const ordered = groups.toSorted((a, b) => Number(a.parent !== null) - Number(b.parent !== null) || a.start - b.start);
  const lanes = assignLanes(ordered);

  for (const group of ordered) {
    const { kind, members, statement, start, end } = group;
    const labels = filterMap(members, ({ freshLabel }) => freshLabel);
    const parent = operations.get(group.parent);
    const id = operations.size + 1;
    for (const row of group.rows) columns.operations[row] = id;
    const { table, path } = kind === "query" ? scannedBy(members) : tableAndPath(group, labels, parent);
    const { status, ending, error } = endOf(group);
    operations.set(group, {
      id,
      kind,
      type: group.type ?? typeOfWrite(members),
      table,
      path,
      instant: namedInstant(group, labels),
      start,
      end,
      statement: statement?.commands[0]?.command.statement ?? null,
      status,
      ending,
      error,
      parent: parent?.id ?? null,
      planOnly: kind === "service" && members.length > 0 && !group.acted && group.type !== "indexing",
      lane: parent?.lane ?? lanes.get(group) ?? 0,
      batchId:
        parent?.batchId ?? (statement || kind === "query" ? (members.at(0)?.phased.stage.batchId ?? null) : null),
      sqlExecutionId: statement?.execution.id ?? null,
      index: group.index,
      settings: statement ? settingsOf(statement) : [],
      written: null,
      time: NO_TIME,
    });
  }
  return [...operations.values()];
}

/** Makes a group cover its statement and its stages, and the groups above it cover the group. */
function findSpan(group: Group, { starts, ends }: StageColumns, logEnd: EpochMs): void {
  const execution = group.statement?.execution;
  if (execution) widen(group, { start: execution.start, end: Math.max(execution.start, execution.end ?? logEnd) });
  for (const row of group.rows) widen(group, { start: starts[row] as EpochMs, end: ends[row] as EpochMs });
  for (let outer = group.parent; outer; outer = outer.parent) widen(outer, group);
}

/** Background services come last, so that the writes they overlap stay in one lane. */
function assignLanes(ordered: Group[]): Map<Group, number> {
  const inBackground = ({ members }: Group): boolean =>
    members.length > 0 && isAsyncService((members.at(0) as ClassifiedStage).phased.stage);
  const lanes = new Map<Group, number>();
  const ends: EpochMs[] = [];
  for (const background of [false, true]) {
    for (const group of ordered.filter((each) => !each.parent && inBackground(each) === background)) {
      const { start, end } = group;
      const free = ends.findIndex((laneEnd) => laneEnd <= start);
      lanes.set(group, free < 0 ? ends.length : free);
      ends[free < 0 ? ends.length : free] = end;
    }
    ends.fill(Infinity);
  }
  return lanes;
}

function tableAndPath(group: Group, labels: Label[], parent: Operation | undefined): Pick<Operation, "table" | "path"> {
  const commands = group.statement?.commands.map(({ command }) => command) ?? [];
  const path =
    commands.find((each) => each.path)?.path ?? parent?.path ?? labels.find((each) => each.path)?.path ?? null;
  const named =
    commands.find((each) => each.table && !each.isSql) ??
    labels.find((each) => each.table) ??
    commands.find((each) => each.table);
  const table = parent?.table ?? named?.table ?? lastFolder(path);
  if (!group.onMetadata) return { table, path };
  return { table: table && table + METADATA_SUFFIX, path: path && `${path.replace(/\/$/, "")}/.hoodie/metadata` };
}

function scannedBy(members: List<ClassifiedStage>): Pick<Operation, "table" | "path"> {
  const { name, path } = scannedTable(members.at(-1)?.execution?.plan ?? "");
  return { table: name ?? lastFolder(path), path };
}

const lastFolder = (path: string | null): string | null => path?.split("/").findLast((part) => part !== "") ?? null;

/**
 * Finds the instant that the group's job descriptions name. A commit to the metadata table has the same instant as the
 * commit that caused it. A rollback gets none, because the markers that it names belong to the write that it undoes.
 */
function namedInstant({ type, onMetadata }: Group, labels: Label[]): string | null {
  if (type === "rollback" || type === "restore") return null;
  const named = labels.filter(({ instant }) => instant !== null);
  const label = named.findLast((each) => each.onMetadata === onMetadata) ?? named.at(-1);
  // Up to 0.15 the metadata table's services add three digits to an instant of the data table.
  return label?.instant && (onMetadata || label.instant.length <= 17) ? label.instant : null;
}

const operationOfExecutor = lazy(() => matcher(workflow().operations, ({ executor }) => executor));

/** Reads the type of a write from the class that ran it. An overwrite is built on an insert, and is listed after it. */
function writeTypeReader(): (members: List<ClassifiedStage>) => string {
  const inName = memoize((name: string | null) => operationOfExecutor()(name ?? ""));
  const inStack = memoize(({ frames }: CallStack) => frames.map(inName).find(Boolean));
  return (members) => {
    const seen = new Set<OperationInfo>();
    let isBulk = false;
    for (let at = 0; at < members.length; at++) {
      const member = members.at(at) as ClassifiedStage;
      const { verdict } = member;
      if (verdict.onMetadata) continue;
      const { stack, freshLabel: label } = member;
      const isDescribed = label && !label.onMetadata;
      const type = inStack(stack) ?? (isDescribed && inName(label.module ?? member.phased.stage.group));
      if (type) seen.add(type);
      isBulk ||= verdict.work?.id === "bulk-write";
    }
    return workflow().operations.findLast((type) => seen.has(type))?.id ?? (isBulk ? "bulk_insert" : "write");
  };
}
