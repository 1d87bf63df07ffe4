import { isAtLeast } from "../../catalog/version.js";
import type { Change, Severity } from "../../core/finding.js";
import { propose } from "../remedies/job.js";
import { type Rule, rulesOver } from "../rule.js";
import { FILL_NULLS, findSchemaMode, type JudgedChange, judgeChanges, type SchemaFacts } from "./changes.js";
import type { ChangeKind } from "./diff.js";
import type { SchemaVerdict } from "./verdict.js";

export { findSchemaMode, type JudgedChange, judgeChanges, type SchemaFacts, triedReleaseFor } from "./changes.js";
export { type ChangeKind, type ColumnChange, diffColumns, typeText, withoutMetaColumns } from "./diff.js";
export type { Mode, SchemaVerdict as Verdict } from "./verdict.js";

const SEVERITIES: Partial<Record<SchemaVerdict, Severity>> = {
  rejected: "critical",
  unreadable: "critical",
  unsafe: "warning",
  unknown: "info",
};

export function changeText({ path, kind, tableType, incomingType }: JudgedChange): string {
  if (kind === "dropped") return `The batch lacks \`${path}\` (${tableType}).`;
  if (kind === "added") return `The batch adds \`${path}\` (${incomingType}).`;
  if (kind === "letter-case") return `The batch has \`${path}\` in another letter case.`;
  return `\`${path}\` is ${tableType} in the table and ${incomingType} in the batch.`;
}

function settingsThatHelp({ kind, tableType }: JudgedChange, { settings, version }: SchemaFacts): Change[] {
  // Before 1.1 a required column cannot be filled with null.
  const canFill = tableType?.endsWith(" not null")
    ? isAtLeast(version, "1.1.0")
    : isAtLeast(version, "0.14.1") !== false;
  const helps = kind === "dropped" && findSchemaMode(settings) === "default" && canFill;
  return helps ? [propose({ settings, version }, FILL_NULLS, true)] : [];
}

function changeRule(id: string, about: string, kinds: ChangeKind[]): Rule<SchemaFacts> {
  return rulesOver<SchemaFacts>()({
    id,
    about,
    needs: ["tableColumns", "incomingColumns"],
    check: (facts) =>
      judgeChanges(facts.tableColumns, facts.incomingColumns, facts).flatMap((change) => {
        const severity = SEVERITIES[change.verdict];
        if (!severity || !kinds.includes(change.kind)) return [];
        const changes = settingsThatHelp(change, facts);
        const action = change.fix ?? undefined;
        return { severity, title: changeText(change), detail: change.why, evidence: [], action, changes };
      }),
  });
}

export const schemaRules: readonly Rule<SchemaFacts>[] = [
  changeRule("column-dropped", "a column of the table that the batch lacks", ["dropped", "letter-case"]),
  changeRule("column-retyped", "a column whose new type Hudi does not take", ["retyped", "made-nullable"]),
  changeRule("column-added", "a new column that stored rows cannot have", ["added"]),
];
