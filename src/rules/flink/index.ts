import { FLINK_CHECKPOINT_RULES } from "./checkpoints.js";
import { jobEnded, jobRunning, recommit, restarts } from "./course.js";
import { FLINK_TABLE_RULES } from "./table.js";

/** The state of the job explains a symptom only when nothing else does, so these come last in each list. */
export const FLINK_STATE_RULES = [jobEnded, jobRunning];

/** For `table checkpoints`. */
export const FLINK_COMMIT_RULES = [...FLINK_CHECKPOINT_RULES, recommit, restarts, ...FLINK_STATE_RULES];

/** For `diagnose`. The nearest to a cause comes first. */
export const FLINK_RULES = [...FLINK_CHECKPOINT_RULES, ...FLINK_TABLE_RULES, recommit, restarts, ...FLINK_STATE_RULES];
