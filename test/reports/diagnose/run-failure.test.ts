import { expect, test } from "vitest";
import { failureOfRun } from "../../../src/reports/diagnose/run-failure.js";

const job = (id, description, failure = null) => ({
  id,
  description,
  failure,
  status: failure ? "failed" : "succeeded",
  start: 10 * id,
  end: 10 * id + 5,
  stageIds: [],
  line: id,
});
const causeOf = (...jobs) =>
  failureOfRun({
    source: "log",
    run: { application: {}, environment: { system: {} }, jobs, sqlExecutions: [], streamingQueries: [] },
    timeline: { stages: [] },
  })?.trace.cause.message;
const BOOM = "java.lang.IllegalStateException: boom";

test("a failure that the application tried again with success did not end it", () => {
  expect(causeOf(job(1, "Tagging", BOOM), job(2, "Tagging"))).toBeUndefined();
});

test("other work that finishes later does not undo a failure", () => {
  expect(causeOf(job(1, "Tagging", BOOM), job(2, "Compacting"))).toBe("boom");
});

test("a job that the shutdown cancelled is not the cause", () => {
  expect(
    causeOf(job(1, "Tagging", BOOM), job(2, "Compacting", "Job 2 cancelled because SparkContext was shut down")),
  ).toBe("boom");
});
