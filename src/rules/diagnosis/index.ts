// The rules that look at all the evidence of a diagnosis together.
import type { DiagnosisRule } from "../failures/pattern-code.js";
import { PATTERN_CODE } from "../failures/refine.js";
import { errorLogged, processLost, recurringMessage, survivedFault } from "./logs.js";

export const DIAGNOSIS_RULES: readonly DiagnosisRule[] = [
  ...PATTERN_CODE.flatMap(({ rules = [] }) => rules),
  recurringMessage,
  survivedFault,
  processLost,
  errorLogged,
];
