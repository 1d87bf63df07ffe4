// Small event logs, written as Spark 3.5 writes them.

import { open } from "../../../src/io/open.ts";
import { readRun } from "../../../src/readers/spark/read.ts";
import { plain } from "../../support/plain.ts";
import { scratchFile } from "../../support/scratch.ts";

export const T0 = 1_700_000_000_000;

export const event = (name, fields = {}) => ({ Event: `SparkListener${name}`, ...fields });

export const appStart = (id = "app-1", fields = {}) => [
  event("LogStart", { "Spark Version": "3.5.5" }),
  event("ApplicationStart", { "App Name": `name of ${id}`, "App ID": id, Timestamp: T0, User: "etl", ...fields }),
];

export const appEnd = (at = 1000) => event("ApplicationEnd", { Timestamp: T0 + at });

export const jobStart = (id, stageIds = [], Properties = {}) =>
  event("JobStart", { "Job ID": id, "Submission Time": T0, "Stage IDs": stageIds, Properties });

export const jobEnd = (id, result = { Result: "JobSucceeded" }) =>
  event("JobEnd", { "Job ID": id, "Completion Time": T0 + 500, "Job Result": result });

const stageInfo = (id, attempt) => ({
  "Stage ID": id,
  "Stage Attempt ID": attempt,
  "Stage Name": `stage ${id}`,
  "RDD Info": [{ "RDD ID": id, Name: "ShuffledRDD" }],
  "Submission Time": T0,
});

export const submitted = (id, { attempt = 0, properties = {} } = {}) =>
  event("StageSubmitted", { "Stage Info": stageInfo(id, attempt), Properties: properties });

export const completed = (id, { attempt = 0, at = 400, failure } = {}) =>
  event("StageCompleted", {
    "Stage Info": { ...stageInfo(id, attempt), "Completion Time": T0 + at, "Failure Reason": failure },
  });

/** A task's start and end. */
export function task(id, options = {}) {
  const { stage = 0, attempt = 0, from = 0, to = 10, executor = "1", speculative = false } = options;
  const { reason = { Reason: "Success" }, metrics = { "Executor Run Time": to - from }, peaks } = options;
  const ids = { "Stage ID": stage, "Stage Attempt ID": attempt };
  const info = {
    "Task ID": id,
    Index: id,
    "Launch Time": T0 + from,
    "Executor ID": executor,
    Speculative: speculative,
  };
  return [
    event("TaskStart", { ...ids, "Task Info": info }),
    event("TaskEnd", {
      ...ids,
      "Task End Reason": reason,
      "Task Info": { ...info, "Finish Time": T0 + to },
      "Task Executor Metrics": peaks,
      "Task Metrics": metrics,
    }),
  ];
}

export const logOf = (...events) =>
  events
    .flat(2)
    .map((one) => `${JSON.stringify(one)}\n`)
    .join("");

export const readPath = async (path, options) => plain(await readRun(await open(path), options));
export const readContent = (content) => readPath(scratchFile(content));
export const runOf = (...events) => readContent(logOf(appStart(), ...events));

/** What does not depend on where and how the log was stored. */
export const contentOf = ({ log: _log, ...run }) => run;
