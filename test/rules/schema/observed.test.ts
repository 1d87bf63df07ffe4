import { expect, test } from "vitest";
import { MODES } from "../../../fixtures/lab/second-write/schema-cases.mjs";
import { parseSchemas } from "../../../src/readers/text/schema/parse.js";
import { diffColumns, judgeChanges } from "../../../src/rules/schema/index.js";
import { TRIED_RELEASES, VERDICTS } from "../../../src/rules/schema/verdict.js";
import { observed, settingsOf } from "../../support/observed.js";

const columnsOf = (ddl) => parseSchemas(`create table t (${ddl})`, "test")[0].columns;

/** The verdicts that are true of an outcome. */
function fitting(outcome, table, incoming, result) {
  if (outcome === "refused") return ["rejected"];
  if (outcome === "write-fails") return ["rejected", "unsafe"];
  if (outcome === "read-fails") return ["unreadable"];
  if (outcome === "values-change") return ["unsafe"];
  const kindsFrom = (columns) => diffColumns(columns, columnsOf(result)).map(({ kind }) => kind);
  if (kindsFrom(table).some((kind) => kind === "dropped" || kind === "letter-case")) return ["unsafe"];
  const differs = kindsFrom(incoming).some((kind) => kind === "added" || kind === "retyped");
  return differs ? ["converted"] : ["accepted", "converted"];
}

test("the releases said to be tried have outcomes", () => {
  expect(observed("schema").map(([release]) => release)).toEqual(TRIED_RELEASES);
});

test.each(observed("schema"))("the verdicts for %s are what that release did", (version, rows) => {
  const wrong = rows.flatMap(([mode, tableText, incomingText, outcome, result]) => {
    const [table, incoming] = [columnsOf(tableText), columnsOf(incomingText)];
    const verdicts = judgeChanges(table, incoming, { settings: settingsOf(MODES[mode]), version }).map(
      (one) => one.verdict,
    );
    const worst = VERDICTS.find((verdict) => verdicts.includes(verdict)) ?? "accepted";
    return fitting(outcome, table, incoming, result).includes(worst) || (worst === "unknown" && mode === "reconcile")
      ? []
      : `${mode}: ${tableText} to ${incomingText} is judged ${worst}, and was: ${outcome} ${result}`;
  });
  expect(rows.length).toBeGreaterThan(150);
  expect(wrong).toEqual([]);
});
