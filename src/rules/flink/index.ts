import { FLINK_CHECKPOINT_RULES } from "./checkpoints.js";
import { jobEnded, jobRunning, recommit, restarts } from "./course.js";
import { FLINK_TABLE_RULES } from "./table.js";

/** The state of the job explains a symptom only when nothing else does, so these come last in each list. */
export const FLINK_STATE_RULES = [jobEnded, jobRunning];

/** The rules that `table checkpoints` runs. */
export const FLINK_COMMIT_RULES = [...FLINK_CHECKPOINT_RULES, recommit, restarts, ...FLINK_STATE_RULES];

/** The rules that `diagnose` runs. Those closest to a root cause come first. */
export const FLINK_RULES = [...FLINK_CHECKPOINT_RULES, ...FLINK_TABLE_RULES, recommit, restarts, ...FLINK_STATE_RULES];
