import type { Threshold } from "../rule.js";
import type { Examination } from "./examination.js";
import type { CheckName, HealthStatus } from "./model.js";
import type { Sheet } from "./sheet.js";

export interface HealthVerdict {
  status: HealthStatus;
  summary: string;
  pattern?: string;
  instant?: string | undefined;
  /** The check that would explain this one. It counts only if it is unhealthy too. */
  cause?: Check | undefined;
  action?: string;
  needs?: string;
}

export interface Check<Limit extends string = string> {
  name: CheckName;
  /** What it looks for. */
  about: string;
  /** Whether it has a verdict when the timeline is empty. */
  ignoresTimeline?: boolean;
  thresholds?: Record<Limit, Threshold>;
  /** What it measures goes on the sheet whatever the verdict. */
  run(exam: Examination, sheet: Sheet, limits: Record<Limit, number>): Promise<HealthVerdict>;
}

export const defineCheck = <Limit extends string = never>(check: Check<Limit>): Check => check as Check;

export const healthy = (summary: string): HealthVerdict => ({ status: "HEALTHY", summary });

export function unhealthy(
  summary: string,
  details: Omit<HealthVerdict, "status" | "summary"> & { action: string },
): HealthVerdict {
  return { status: "UNHEALTHY", summary, ...details };
}

export const notApplicable = (summary: string): HealthVerdict => ({ status: "SKIPPED", summary });

export const lacking = (needs: string, summary: string): HealthVerdict => ({ status: "SKIPPED", summary, needs });

/** Readers of Hudi's own checker take the property's name from these opening words. */
export function lackingProperty(key: string, measured: string): HealthVerdict {
  return lacking(key, `Writer property '${key}' was not supplied, so there is no verdict. ${measured}`);
}

export const WITHOUT_TIMELINE = lacking(
  "the table's timeline",
  "There is no instant: the table is new, or its timeline is lost or was left out.",
);

export const NEEDS_CONTENT = "the content of the files in .hoodie";
export const NEEDS_DATA = "the table's data folders";
