// Redacts a physical plan. Spark prints literals with no quotes, so any argument may hold private data. Only the
// operators are kept, and the few arguments that say what Hudi was asked to do.
import { PASSES_EVERY_ROW, passesEveryRow } from "../derive/ledger/intake.js";
import { savesWithOverwrite } from "../derive/ledger/run-writes.js";
import { parseCommand, scannedTable } from "../derive/run/plans.js";
import { findsNoStatistics, statisticsInPlan } from "../derive/scans/plan.js";
import type { Names } from "../privacy/names.js";
import { redactPath } from "../privacy/paths.js";
import { redactKey, redactSetting } from "../privacy/settings.js";

const OPERATOR =
  /^(?:== \w+ Plan ==|(?:[ :|]{0,400}[+:]- )?(?:\*(?:\(\d+\))? )?(?:Execute |Scan )?[A-Z]\w+(?![\w:]| ?\[\d))/;
const HUDI_CLASS = /\bHoodie\w{0,30}FileIndex|\b\w{1,60}Relation\b/g;
const PROCEDURE = /procedures\.\w+Procedure(?=@)/;

export function redactPlan(names: Names, plan: string): string {
  const operators = plan.split("\n").flatMap((line) => OPERATOR.exec(line)?.[0] ?? []);
  return [
    names.words(operators.join("\n")),
    ...commandLines(names, plan),
    ...scanLines(names, plan),
    ...statisticsLines(names, plan),
    names.words([...new Set(plan.match(HUDI_CLASS))].join(" ")),
    ...(passesEveryRow(plan) ? [PASSES_EVERY_ROW] : []),
  ].join("\n");
}

function commandLines(names: Names, plan: string): string[] {
  const command = parseCommand(plan);
  if (!command) return [];
  const table = command.table === null ? "" : names.keepTable(command.table);
  const path = redactPath(names, command.path ?? "");
  const procedure = PROCEDURE.exec(plan)?.[0];
  if (procedure) {
    const [name, value] = table ? ["table", table] : path ? ["path", path] : ["none", ""];
    return [`Arguments: ${names.words(procedure)}@0, ProcedureArgs(true,{${name}=0},[${value}])`];
  }
  if (command.isSql) return table ? [`Arguments: Table: spark_catalog.${table}`] : [];
  const options = command.options.map(([key, value]) => `${redactKey(names, key)}=${redactSetting(names, key, value)}`);
  if (path) options.push(`path=${path}`);
  return [
    `Arguments: org.apache.hudi.DefaultSource@0, [${options.join(", ")}], ${savesWithOverwrite(plan) ? "Overwrite" : "Unknown"}`,
  ];
}

/** The columns whose statistics Hudi looked up to skip files, and whether it found any. */
function statisticsLines(names: Names, plan: string): string[] {
  const columns = statisticsInPlan(plan).map((column) => `${names.keep(column)}_minValue#0`);
  const empty = findsNoStatistics(plan) ? "<empty>, " : "";
  return columns.length > 0 ? [`Arguments: ${empty}[fileName#0, valueCount#0, ${columns.join(", ")}]`] : [];
}

function scanLines(names: Names, plan: string): string[] {
  const { name, path } = scannedTable(plan);
  return [
    ...(name === null ? [] : [`Scan Hudi spark_catalog.${names.keepTable(name)}`]),
    ...(path === null ? [] : [`Location: HoodieFileIndex [${redactPath(names, path)}]`]),
  ];
}
