// Decides how the job ended, as far as the evidence shows.
import type { ProcessLog } from "../../readers/text/model.js";
import type { Facts } from "../../rules/failures/facts.js";
import type { DiagnosisReport } from "./report.js";

export function outcomeOf({ failure, symptom, run, evidence }: Facts, attributed: boolean): DiagnosisReport["outcome"] {
  if (failure) return "failed";
  if (symptom || attributed) return "symptom";
  return (run ? run.run.application.end === null : evidence.logs.some(breaksOff)) ? "unfinished" : "no-failure";
}

/** Spark logs its shutdown at INFO, so a log at a higher level cannot show one. */
function breaksOff({ kind, engine, excerpt }: ProcessLog): boolean {
  const stopped = /SparkContext is stopping|stopped SparkContext|ShutdownHookManager/.test(excerpt);
  return kind === "driver-log" && engine === "spark" && excerpt.includes("INFO") && !stopped;
}
