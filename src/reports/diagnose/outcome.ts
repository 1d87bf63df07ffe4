// Decides how the job ended. "No failure" needs a clean end in the evidence, with every trace accounted for.
import type { Finding } from "../../core/finding.js";
import { ENDING_RULES, exceptionUnread, isUnfinished } from "../../rules/diagnosis/ending.js";
import { schemasNotCompared } from "../../rules/diagnosis/schemas.js";
import type { Facts } from "../../rules/failures/facts.js";
import { tableFailedInMultiTable } from "../../rules/stuck/streamer.js";
import type { LazyDiagnosisReport } from "./report.js";

export interface JobOutcome {
  outcome: LazyDiagnosisReport["outcome"];
  /** For an `unclear` outcome, the finding that says why. */
  doubt: Finding | null;
}

export function decideOutcome(facts: Facts, isAttributed: boolean, findings: Finding[]): JobOutcome {
  if (facts.failure) return { outcome: "failed", doubt: null };
  if (facts.symptom || isAttributed) return { outcome: "symptom", doubt: null };
  // Text that could not be read may hold the very end that seems to be missing.
  const unread = findings.find(({ id }) => id === exceptionUnread.id);
  if (unread) return { outcome: "unclear", doubt: unread };
  if (isUnfinished(facts)) return { outcome: "unfinished", doubt: null };
  const [doubt = null] = [tableFailedInMultiTable, ...ENDING_RULES, schemasNotCompared].flatMap((rule) =>
    findings.filter(({ id }) => id === rule.id),
  );
  return { outcome: doubt ? "unclear" : "no-failure", doubt };
}
