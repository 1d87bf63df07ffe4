import { groupBy } from "../../core/collections.js";
import type { Finding, RuleStatus } from "../../core/finding.js";
import { type Block, heading, paragraph, type Text, toned } from "../view.js";

/** The advice on a run, then what was checked and passed, apart from what could not be checked. */
export function adviceBlocks(findings: Finding[], checked: readonly RuleStatus[]): Block[] {
  const unchecked = checked.filter((rule) => rule.status === "missing-evidence" || rule.status === "rule-error");
  const nothing =
    unchecked.length > 0 ? "Nothing worth changing, in what could be checked." : "Nothing worth changing.";
  const passed = checked.filter(({ status }) => status === "clear");
  const reasons = groupBy(unchecked, (rule) => ("why" in rule ? rule.why : ""));
  const ids = (rules: readonly RuleStatus[]): string => rules.map(({ id }) => id).join(", ");
  return [
    heading("Advice"),
    findings.length > 0 ? { kind: "findings", findings } : paragraph(toned("good", nothing)),
    {
      kind: "facts",
      rows: [
        ["Passed", toned("dim", ids(passed) || "none")],
        ...[...reasons].map(([why, rules]): [string, Text] => ["Not checked", toned("dim", `${ids(rules)} (${why})`)]),
      ],
    },
  ];
}
