// Explains the warnings in a pasted piece of log: which code wrote each, and whether it matters.

import { codeKnowledge } from "../../../catalog/code/knowledge.js";
import type { Pointer } from "../../../core/finding.js";
import { gist } from "../../../core/gist.js";
import { activityIn } from "../../../derive/trace/activity.js";
import { siteOfLine } from "../../../derive/trace/log-line.js";
import { type CodePlace, simpleName } from "../../../derive/trace/sites.js";
import { parseLogLevel } from "../../../readers/text/log/line.js";
import { propose, type TargetJob } from "../../remedies/job.js";
import { describeJob } from "../conditions.js";
import { AFTER_FAILURE, type DiagnosisFinding, defineRule } from "../pattern-code.js";
import { likelyReleases, sourcePlace } from "./read-code.js";

/** Each costs a pass over Hudi's messages. */
const MOST_LINES = 30;
const LONGEST_QUOTE = 200;
const FALLS_BACK = /fall(?:ing|s)? ?back|instead|\bdefault\b|deprecated|retry|\bignor|\bskip/i;
const FAILS = /^(?:fail|unable|error|exception|cannot|could not)|corrupt/i;

export const hudiWarning = defineRule({
  id: "hudi-warning",
  about: "a warning of Hudi's in a pasted piece of log",
  needs: ["logs"],
  covers: ["end-not-shown"],
  check(facts) {
    if (facts.failure) return AFTER_FAILURE;
    const findings = new Map<string, DiagnosisFinding>();
    for (const { source, excerpt } of facts.logs.filter(({ kind, ending }) => kind === "trace" && !ending?.stopped)) {
      const lines = excerpt.split("\n").map((text, index) => ({ text, line: index + 1 }));
      for (const { text, line } of lines
        .filter(({ text }) => (parseLogLevel(text) ?? (lines.length <= 3 && "WARN")) === "WARN")
        .slice(-MOST_LINES)) {
        const found = siteOfLine(text, likelyReleases(facts), ({ kind }) => kind === "warning");
        if (found)
          findings.set(
            found.place.site?.message ?? "",
            explain(found.place, found.message, { kind: "line", source, line }, describeJob(facts)),
          );
      }
    }
    return [...findings.values()].sort((a, b) => Number(a.severity === "info") - Number(b.severity === "info"));
  },
});

function explain(place: CodePlace, message: string, at: Pointer, job: TargetJob): DiagnosisFinding {
  const quote = `\`${gist(message.replaceAll("`", "'"), LONGEST_QUOTE)}\``;
  const known = codeKnowledge().warnings.find(({ starts }) => place.site?.message.startsWith(starts));
  const doing = activityIn([place]);
  const keys = place.site?.settings?.map(({ key }) => `\`${key}\``).join(" and ");
  const origin = `\`${simpleName(place.class)}\` logs it${doing ? ` while ${doing.words}` : ""}${keys ? `, depending on ${keys}` : ""}: ${sourcePlace(place).url}`;
  if (known) {
    return {
      severity: known.harmless ? "info" : "warning",
      title: `${known.harmless ? "This warning is harmless" : "This warning matters"}. ${known.means}`,
      detail: `It says ${quote}. ${origin}`,
      evidence: [at],
      action: known.do ?? `Nothing needs doing${known.unless ? `, unless ${known.unless}` : ""}.`,
      ...(known.set && { changes: Object.entries(known.set).map(([key, value]) => propose(job, key, value)) }),
    };
  }
  const wording = place.site?.message ?? "";
  const hasFailed = FAILS.test(wording) && !FALLS_BACK.test(wording);
  return {
    severity: hasFailed ? "warning" : "info",
    title: `Hudi warned${hasFailed ? " that a step failed" : ""}, and did not stop the job for it: ${quote}`,
    detail: origin,
    evidence: [at],
    action: hasFailed
      ? "Check that what the line names was done in the end. If the job failed later, give its whole log."
      : "If the job's writes commit and its results are right, nothing needs doing. If not, give its whole log.",
  };
}
