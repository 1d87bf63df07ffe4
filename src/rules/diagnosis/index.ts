// The rules that look at all the evidence of a diagnosis together.
import type { DiagnosisRule } from "../failures/pattern-code.js";
import { PATTERN_CODE } from "../failures/refine.js";
import { slowReadUnexplained } from "../reads/unexplained.js";
import { ENDING_RULES } from "./ending.js";
import { errorLogged, processLost, recurringMessage, survivedFault } from "./logs.js";
import { readerMissesWrites } from "./readers.js";
import { schemasNotCompared } from "./schemas.js";

export const DIAGNOSIS_RULES: readonly DiagnosisRule[] = [
  ...PATTERN_CODE.flatMap(({ rules = [] }) => rules),
  ...ENDING_RULES,
  schemasNotCompared,
  readerMissesWrites,
  recurringMessage,
  survivedFault,
  processLost,
  errorLogged,
  slowReadUnexplained,
];
