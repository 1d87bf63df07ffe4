import { FLINK_COMMIT_RULES, jobEnded } from "./commits.js";
import { FLINK_TABLE_RULES } from "./table.js";

/** The nearest to a cause first. How the job ended comes last, since it explains a symptom only when nothing else does. */
export const FLINK_RULES = [...FLINK_COMMIT_RULES.filter((rule) => rule !== jobEnded), ...FLINK_TABLE_RULES, jobEnded];
