// Decides which steps a diagnosis shows: the pattern's, or those that follow from Hudi's code.
import type { Pattern } from "../../catalog/patterns.js";
import type { CodeAnswer } from "../../rules/failures/code/read-code.js";
import type { Facts } from "../../rules/failures/facts.js";
import { chooseRemedies, isSettled, NO_PLAN, type Remedies } from "./advice.js";
import type { Attribution } from "./report.js";

/** A trace alone may be missing what would change the steps, so it gets only the first, and only a safe one. */
export function chooseSteps(
  facts: Facts,
  pattern: Pattern | undefined,
  attribution: Attribution,
  code: CodeAnswer | null,
  isBareTrace: boolean,
): Remedies {
  const fromCode = code?.steps ?? [];
  if (!pattern) return chooseRemedies({ steps: fromCode }, null, facts);
  const plan = chooseRemedies({ ...pattern, steps: [...fromCode, ...pattern.steps] }, attribution.variant, facts);
  if (!isBareTrace || isSettled(pattern, facts) || attribution.confidence?.specifics === "high") return plan;
  const [first] = plan.steps;
  const isSafe = first && !first.gate && !first.loss && !pattern.explainOnly;
  return isSafe ? { ...NO_PLAN, steps: [first] } : NO_PLAN;
}
