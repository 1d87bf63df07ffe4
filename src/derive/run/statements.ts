// The SQL executions that are Hudi operations, and which of them each other execution runs inside.
import type { SparkRun, SqlExecution, Stage } from "../../readers/spark/model.js";
import type { Clues } from "./clues.js";
import { type Command, parseCommand } from "./plans.js";

export interface Statement {
  execution: SqlExecution;
  /** The execution's own command, then those nested in it. Empty for a micro-batch of Hudi's streaming sink. */
  commands: { command: Command; execution: SqlExecution }[];
}

/** Hudi's background threads set these pools, and inherit the id of whichever execution started them. */
export const isAsyncService = ({ pool }: Stage): boolean => pool === "hoodiecompact" || pool === "hoodiecluster";

/** Maps the id of each SQL execution to its statement, if it is a statement or runs inside one. */
export function findStatements(run: SparkRun, clues: Clues): Map<number, Statement> {
  const implied = impliedWrites(run, clues);
  const statements = new Map<number, Statement>();
  /** The latest statement under each root. Before Spark 3.4 there are no roots, and so one entry. */
  const latest = new Map<number | null, Statement>();
  for (const execution of run.sqlExecutions.toSorted((a, b) => a.id - b.id)) {
    const command = parseCommand(execution.plan);
    const outer = latest.get(execution.rootId);
    const nested = outer !== undefined && runsInside(execution, command, outer, clues);
    if (!nested && !command && !implied.has(execution.id)) continue;
    const statement = nested ? outer : { execution, commands: [] };
    if (command) statement.commands.push({ command, execution });
    statements.set(execution.id, statement);
    latest.set(execution.rootId, statement);
  }
  return statements;
}

/** Two data-source writes that overlap are on different threads; only a SQL command runs one inside itself. */
function runsInside(execution: SqlExecution, command: Command | null, outer: Statement, clues: Clues): boolean {
  if (execution.rootId === outer.execution.id) return !command || outer.commands[0]?.command.isSql !== false;
  if (execution.start >= (outer.execution.end ?? Infinity)) return false;
  if (command) return !command.isSql && outer.commands[0]?.command.isSql === true;
  return execution.rootId !== null || clues.stack(execution.details).frames.length > 0;
}

/** Executions whose plan does not show that they write: micro-batches, and commands of catalogs. */
function impliedWrites(run: SparkRun, clues: Clues): Set<number> {
  const sinks = new Set(run.streamingQueries.filter(({ sink }) => sink?.includes("Hoodie")).map(({ id }) => id));
  const ids = new Set<number>();
  for (const { stage, execution, stack, label, freshLabel } of clues.stages) {
    const id = stage.sqlExecutionId;
    if (id === null || ids.has(id) || isAsyncService(stage)) continue;
    const described = stack.frames.length === 0 && freshLabel && label !== null && label.step.phase !== "listing";
    const inSink = stage.streamingQueryId !== null && sinks.has(stage.streamingQueryId);
    if (inSink) ids.add(execution?.rootId ?? id);
    else if (stack.viaSqlWriter || described) ids.add(id);
  }
  return ids;
}
