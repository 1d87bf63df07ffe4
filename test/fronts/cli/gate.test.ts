import { Command } from "commander";
import { afterEach, expect, test, vi } from "vitest";
import { gate, withGate } from "../../../src/fronts/cli/gate.ts";
import { cli } from "../../support/cli.ts";
import { recording } from "../../support/recordings.ts";

afterEach(() => {
  process.exitCode = undefined;
  vi.restoreAllMocks();
});

const REPORT = {
  findings: [{ id: "spill", severity: "warning", gainMs: 30_000 }],
  checked: [
    { id: "spill", status: "found" },
    { id: "gc-pressure", status: "clear" },
    { id: "retention", status: "missing-evidence", why: "needs the tables", notGiven: true },
  ],
};

function flagsOf(...args) {
  const command = withGate(new Command().exitOverride().configureOutput({ writeErr() {} }));
  return command.parse(args, { from: "user" }).opts();
}

function exitCodeOf(conditions, report = REPORT) {
  vi.spyOn(process.stderr, "write").mockReturnValue(true);
  const facts = { failed: false, durationMs: 120_000, attribution: "HUDI-RCA-015", ids: ["HUDI-RCA-014"] };
  gate(report, flagsOf("--fail-on", conditions), facts);
  return process.exitCode ?? 0;
}

test.each([
  ["warning", 3],
  ["info", 3],
  ["critical", 0],
  ["Spill", 3],
  ["gc-pressure", 0],
  ["failed", 0],
  ["hudi-rca-015", 3],
  ["HUDI-RCA-014", 0],
  ["duration=119s", 3],
  ["duration=2m", 0],
  ["gain>24%", 3],
  ["gain=25%", 0],
  ["critical, gain=10s", 3],
])("--fail-on %s exits %i", (conditions, code) => {
  expect(exitCodeOf(conditions)).toBe(code);
});

test.each([
  ["spil", "no such condition"],
  ["retention", "cannot be tested"],
  ["duration=5", "with its unit"],
  ["duration=5%", "with its unit"],
  ["gain", "with its unit"],
  ["slower=5%", "can limit duration and gain"],
  ["warning,", "empty"],
])("--fail-on %s is refused", (conditions, message) => {
  expect(() => exitCodeOf(conditions)).toThrow(message);
});

test.each([
  ["duration=1h", { isUnfinished: true }],
  ["critical", { whyUnsettled: "no answer" }],
])("--fail-on %s does not pass on %o", (condition, doubt) => {
  const facts = { failed: null, durationMs: 120_000, ...doubt };
  expect(() => gate(REPORT, flagsOf("--fail-on", condition), facts)).toThrow("cannot be tested");
});

test("a severity does not pass while a rule is undecided about what was given, unless another condition holds", () => {
  const report = {
    ...REPORT,
    checked: [...REPORT.checked, { id: "cleaner", status: "missing-evidence", why: "needs a key" }],
  };
  expect(() => exitCodeOf("critical", report)).toThrow("cleaner (needs a key)");
  expect(exitCodeOf("critical,spill", report)).toBe(3);
});

test("a run that failed is as grave as a critical finding", async () => {
  const { code, stderr } = await cli(["diagnose", recording("changed-key-1.2.0").driverLog, "--fail-on", "critical"]);
  expect([code, stderr]).toEqual([3, expect.stringContaining("the run failed")]);
});

test("a rule that failed is exit 4, whatever else holds", () => {
  expect(exitCodeOf("warning", { ...REPORT, checked: [{ id: "spill", status: "rule-error", why: "broke" }] })).toBe(4);
});

test("thresholds add up, and take percentages", () => {
  expect(flagsOf("--threshold", "a.b=2.5", "--threshold", "c.d=20%").threshold).toEqual({ "a.b": 2.5, "c.d": 0.2 });
  expect(() => flagsOf("--threshold", "a.b=fast")).toThrow("rule.name=number");
});

test("the commands print their report and then exit 3", async () => {
  const [fast, slow] = [recording("cow-simple-0.14.0"), recording("cow-bloom-1.2.0")];
  const runs = await Promise.all([
    cli(["compare", fast.eventLog, slow.eventLog, "--fail-on", "slower=10%"]),
    cli(["compare", slow.eventLog, fast.eventLog, "--fail-on", "slower=10%,slower-work=1s"]),
    cli(["phases", slow.eventLog, "--fail-on", "bloom-on-random-keys"]),
    cli(["phases", slow.eventLog, "--fail-on", "warning", "--threshold", "bloom-on-random-keys.filesPerKey=50"]),
    cli(["compare", slow.eventLog]),
  ]);
  expect(runs.map(({ code }) => code)).toEqual([3, 0, 3, 0, 2]);
  expect(runs[0].stdout).toContain("Slower by");
  expect(runs[0].stderr).toContain("--fail-on slower=10%: the time grew");
  expect(runs[3].stdout).toContain("Nothing worth changing");
});

test.each([
  ["too few commits", ["compare", recording("cow-bloom-1.2.0").table(), "--fail-on", "slower=10%"]],
  ["a driver log's timeline", ["phases", recording("lock-wait-0.15.0").driverLog, "--fail-on", "failed"]],
  ["a table, on how a job ended,", ["diagnose", recording("cow-bloom-1.2.0").table(), "--fail-on", "failed"]],
  [
    "a log at level WARN, on a severity,",
    ["diagnose", recording("cow-bloom-1.2.0").driverLog, "--fail-on", "critical"],
  ],
  ["a log, on a savepoint,", ["diagnose", recording("lock-wait-0.15.0").driverLog, "--fail-on", "HUDI-RCA-020"]],
])("%s cannot pass a gate", async (_, args) => {
  expect(await cli(args)).toMatchObject({ code: 2, stderr: expect.stringContaining("cannot be tested") });
});
