import { maxBy } from "../../core/collections.js";
import { count, duration, number } from "../../core/format.js";
import { stagePointers } from "../advice/hits.js";
import { defineRule } from "../failures/pattern-code.js";
import { NO_CAUSE, tableName } from "./facts.js";

/** Answers `--symptom slow-reads` when no rule finds a cause: it says what the query did, or what evidence to bring. */
export const slowReadUnexplained = defineRule({
  id: NO_CAUSE,
  about: "a slow read for which the evidence shows no cause",
  needs: ["symptom"],
  symptoms: ["slow-reads"],
  check({ run }) {
    const longest = maxBy(run?.scans ?? [], ({ scan }) => scan.planMs + scan.readMs);
    if (!longest) {
      return {
        severity: "info",
        unconfirmed: true,
        title: run
          ? "This event log has no scan of a Hudi table, so it cannot show why a read is slow."
          : "To tell why a read is slow takes the event log of the job that runs the query.",
        evidence: [],
        action:
          "Run this again with the reader's event log and the table. The log is in the folder that `spark.eventLog.dir` names, or behind Download in Spark's History Server.",
      };
    }
    const { read, inTable, planMs, readMs } = longest.scan;
    const files =
      read.files === null
        ? "its files"
        : inTable?.files
          ? `${number(read.files)} of its ${count(inTable.files, "file")}`
          : count(read.files, "file");
    return {
      severity: "info",
      unconfirmed: true,
      title: `${inTable ? "No check finds a cause of a slow read" : "The log alone shows no cause of a slow read"}: the longest scan of ${tableName(longest)} took ${duration(planMs)} to plan and ${duration(readMs)} to read ${files}.`,
      evidence: stagePointers(longest.stages),
      action: inTable
        ? "See where the rest of the query's time goes with `hudi-rca phases --stages` on this log, or set it against a faster run with `hudi-rca compare`."
        : "Run this again with the table as another argument, which shows its log files, indexes and partitions.",
    };
  },
});
