// What the text of a SQL execution's plan says about Hudi.
import { matcher, operationInfo, workflow } from "../../catalog/workflow.js";
import { lazy } from "../../core/data.js";
import type { Operation } from "./model.js";

/** A plan that writes to a Hudi table, or runs a service on one. */
export interface Command {
  /** `null` when only its stages can tell. */
  type: string | null;
  /** Whether it is a SQL statement, which may run a data-source write inside itself. */
  isSql: boolean;
  statement?: Operation["statement"];
  table: string | null;
  path: string | null;
  options: [key: string, value: string][];
}

export const PHYSICAL_PLAN = "== Physical Plan ==";
/** The command is the plan's root, or sits under that of adaptive execution. */
const ROOT_COMMAND = /^\s*(?:AdaptiveSparkPlan.*\n\s*\+- )?Execute (\w+)/;
const SQL_WRITE = /^(?:InsertIntoHoodieTable|CreateHoodieTableAsSelect)Command$/;
const HUDI_SAVE = /org\.apache\.hudi\.[\w.]{0,60}Source@\w+, (?:\[|Map\()(.*)[\])], \w+$/m;
const PROCEDURE = /procedures\.(\w+Procedure)@\w+, ProcedureArgs\(\w+,\{([^}]*)\},\[(.*)\]\)/;
const CATALOG_NAME = /Arguments: (?:Relation |Table: )?(?:`?\w+`?\.){1,2}`?(\w+)/;
const HUDI_SCAN =
  /Hoodie\w{0,30}FileIndex|Scan Hudi|(?:MergeOnRead\w{1,20}|Incremental|BaseFileOnly|Hoodie(?:Bootstrap\w{0,3}|CDC))Relation/;
const APPEND = /^(?:\+- )?AppendData\b/m;

const STATEMENTS: Record<string, Operation["statement"]> = {
  MergeIntoHoodieTableCommand: "MERGE INTO",
  UpdateHoodieTableCommand: "UPDATE",
  DeleteHoodieTableCommand: "DELETE",
};

const operationOfCommand = lazy(() => matcher(workflow().operations, ({ command }) => command));

export function parseCommand(plan: string): Command | null {
  const physical = plan.slice(plan.indexOf(PHYSICAL_PLAN) + PHYSICAL_PLAN.length);
  const name = ROOT_COMMAND.exec(physical.slice(0, 400))?.[1];
  if (name === undefined) return null;
  if (name === "SaveIntoDataSourceCommand") return saveCommand(physical);
  if (name === "CallProcedureHoodieCommand") return procedureCommand(physical);
  const type = operationOfCommand()(name)?.id ?? null;
  if (type === null && !SQL_WRITE.test(name)) return null;
  const table = CATALOG_NAME.exec(physical)?.[1] ?? null;
  return { type, isSql: true, statement: STATEMENTS[name], table, path: null, options: [] };
}

function saveCommand(plan: string): Command | null {
  const list = HUDI_SAVE.exec(plan)?.[1];
  if (list === undefined) return null;
  const options = optionsIn(list);
  const option = (key: string): string | null => options.find(([name]) => name.toLowerCase() === key)?.[1] ?? null;
  const type = option("hoodie.datasource.write.operation")?.toLowerCase() ?? "";
  return {
    type: operationInfo(type)?.id ?? null,
    isSql: false,
    table: option("hoodie.table.name") ?? option("hoodie.datasource.write.table.name"),
    path: option("path"),
    options: options.filter(([key]) => key !== "path"),
  };
}

/** `a=1, b=2`, or `a -> 1, b -> 2` before Spark 3.4. Spark cuts a long list short with `... 3 more fields`. */
function optionsIn(list: string): [string, string][] {
  return list
    .replace(/, \.\.\. \d+ more fields$/, "")
    .split(/, (?=[\w.-]{1,200}(?:=| -> ))/)
    .flatMap((option) => {
      const [, key, value] = /^([\w.-]+)(?:=| -> )(.*)$/.exec(option) ?? [];
      return key === undefined || value === undefined ? [] : [[key, value] satisfies [string, string]];
    });
}

function procedureCommand(plan: string): Command | null {
  const [, name = "", places = "", list = ""] = PROCEDURE.exec(plan) ?? [];
  const type = operationOfCommand()(name)?.id;
  if (type === undefined) return null;
  const values = list.split(",");
  const count = places.split(",").length;
  // A value with a comma in it shifts all that follow, so then only the first is certain.
  const argument = (key: string): string | null => {
    const place = Number(new RegExp(`\\b${key}=(\\d+)`).exec(places)?.[1]);
    return place === 0 || values.length === count ? (values[place] ?? null) : null;
  };
  return {
    type,
    isSql: true,
    table: argument("table")?.split(".").at(-1) ?? null,
    path: argument("path"),
    options: [],
  };
}

/** The first Hudi table that a query scans. */
export function scannedTable(plan: string): { name: string | null; path: string | null } {
  return {
    name: /Scan (?:Hudi\w*|\w+Relation\(.{0,500}?\)) (?:\w+\.){1,2}(\w+)/.exec(plan)?.[1] ?? null,
    path: /Location: Hoodie\w*FileIndex[^[\n]{0,20}\[([^\],\n]+)\]/.exec(plan)?.[1] ?? null,
  };
}

export const readsHudi = (plan: string): boolean => HUDI_SCAN.test(plan);

/**
 * Up to Hudi 1.0 the row writer appends to a private data source, which the plan does not name. So this test is valid
 * only for a plan inside a Hudi write.
 */
export const isRowWriter = (plan: string): boolean => APPEND.test(plan);
