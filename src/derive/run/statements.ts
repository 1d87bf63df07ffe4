// The SQL executions that are Hudi operations, and which of them each other execution runs inside.
import { memoize } from "../../core/collections.js";
import type { SparkRun, SqlExecution } from "../../readers/spark/model.js";
import type { Clues } from "./clues.js";
import { type Command, parseCommand } from "./plans.js";

export interface Statement {
  execution: SqlExecution;
  /** The execution's own command, then those nested in it. Empty for a micro-batch of Hudi's streaming sink. */
  commands: { command: Command; execution: SqlExecution }[];
}

/** Maps the id of each SQL execution to its statement, if it is a statement or runs inside one. */
export function findStatements(run: SparkRun, clues: Clues): Map<number, Statement> {
  const commandIn = memoize(parseCommand);
  const statements = new Map<number, Statement>();
  /** The latest statement under each root. Before Spark 3.4 there are no roots, and so one entry. */
  const latest = new Map<number | null, Statement>();
  for (const execution of run.sqlExecutions.toSorted((a, b) => a.id - b.id)) {
    const command = commandIn(execution.plan);
    const outer = latest.get(execution.rootId);
    const nested = outer !== undefined && runsInside(execution, command, outer, clues);
    if (!nested && !command && !clues.impliedWrites.has(execution.id)) continue;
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
