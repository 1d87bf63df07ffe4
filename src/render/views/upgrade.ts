import { present } from "../../core/collections.js";
import { count, series } from "../../core/format.js";
import type { UpgradeFinding, UpgradeReport } from "../../reports/upgrade/report.js";
import { titledAnswerFrom } from "../findings.js";
import { facts, listSection, section, type View, type ViewOptions } from "../view.js";
import { everyCheck } from "./checks.js";

export const EFFECT_HEADINGS: Record<UpgradeFinding["effect"], string> = {
  fails: "Will fail",
  changes: "Will change silently",
  irreversible: "Cannot be undone",
  note: "Also",
};

/** Short enough to stand beside the finding that leads. */
const EFFECT_LABELS: typeof EFFECT_HEADINGS = {
  fails: "Will fail",
  changes: "Will change",
  irreversible: "For good",
  note: "Found",
};

function verdict({ findings, release, checked }: UpgradeReport): View["verdict"] {
  const [failures = 0, changes = 0, lasting = 0] = Object.keys(EFFECT_HEADINGS).map(
    (effect) => findings.filter((finding) => finding.effect === effect).length,
  );
  const others = [
    changes > 0 && `${count(changes, "thing")} will change silently`,
    lasting > 0 && `${count(lasting, "step")} cannot be undone`,
  ].filter(present);
  if (failures > 0) {
    const rest = others.length > 0 ? ` After that, ${series(others)}.` : "";
    return {
      text: `Do not start Hudi ${release} on this table yet: ${count(failures, "problem")} will stop it.${rest}`,
      tone: "bad",
    };
  }
  if (findings.some(({ severity }) => severity === "critical")) {
    return {
      text: `Do not start Hudi ${release} on this table yet: it can give wrong rows or break other jobs, with no error of its own.`,
      tone: "bad",
    };
  }
  const isWhole = checked.every(({ status }) => status !== "missing-evidence" && status !== "rule-error");
  const clear = `Nothing ${isWhole ? "was found that stops" : "that was examined stops"} Hudi ${release} from writing this table`;
  return others.length > 0
    ? { text: `${clear}, but ${series(others)}.`, tone: "warn" }
    : { text: `${clear}.`, tone: isWhole ? "good" : "warn" };
}

/** What will stop the new release, or else what can do the most harm. */
const gravest = (findings: UpgradeFinding[]): UpgradeFinding | undefined =>
  findings.find(({ effect }) => effect === "fails") ??
  findings.find(({ severity }) => severity === "critical") ??
  findings.find(({ effect }) => effect === "changes") ??
  findings.find(({ effect }) => effect === "irreversible");

export function view(report: UpgradeReport, { verbose }: ViewOptions = {}): View {
  const { table, source, release, releases, tableVersion, findings, checked, notExamined } = report;
  const { before, after } = tableVersion;
  const lead = gravest(findings);
  const sections = Object.entries(EFFECT_HEADINGS).flatMap(([effect, title]) => {
    const ofEffect = findings.filter((finding) => finding.effect === effect && finding !== lead);
    return section(title, ofEffect.length > 0 && { kind: "findings", findings: ofEffect });
  });
  const broken = checked.flatMap((rule) =>
    rule.status === "rule-error" ? `The rule ${rule.id}, which failed: ${rule.why}` : [],
  );
  return {
    title: `Upgrade to Hudi ${release}  ${table ?? source}`,
    verdict: verdict(report),
    answer: lead && titledAnswerFrom(lead, EFFECT_LABELS[lead.effect]),
    blocks: [
      ...sections,
      ...section(
        "The upgrade",
        facts(
          ["From", `Hudi ${series(releases, Infinity, "or")}${releases.length > 1 ? " (`--from` says which)" : ""}`],
          ["Table version", before === after ? `stays ${before}` : `${before} to ${after}`],
        ),
      ),
      ...listSection("Not examined", [...broken, ...notExamined]),
      ...(verbose ? everyCheck(checked) : []),
    ],
  };
}
