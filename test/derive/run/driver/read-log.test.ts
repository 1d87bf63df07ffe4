import fc from "fast-check";
import { expect, test } from "vitest";
import { phasesOfAnyLog } from "../../../../src/api/phases.js";
import { driverActivities } from "../../../../src/catalog/workflow.js";
import { InputError } from "../../../../src/core/errors.js";
import { STEP_SIGNS, WAIT_SIGNS } from "../../../../src/readers/text/driver/signs.js";
import { hiveSync, logFile, logText, round, started, stopped, write } from "../../../support/driver-log.js";
import { scratchFile } from "../../../support/scratch.js";

const secondsOf = ({ time }) => Object.fromEntries(time.map(({ activity, ms }) => [activity, ms / 1000]));
const JOB = [...started, ...write(10, { lock: 30 }), ...hiveSync(100, 140), ...stopped(150)];

test("a driver log alone gives the time of each activity, and the writes", async () => {
  const report = await phasesOfAnyLog(logFile(JOB));
  expect(secondsOf(report)).toEqual({ "start-up": 10, write: 60, lock: 30, "catalog-sync": 40, null: 10 });
  expect(report.time[0]).toEqual({ activity: "write", ms: 60_000, inStagesMs: 60_000 });
  expect(report.writes).toMatchObject([{ instant: "20261020090010000", type: "upsert", committed: true }]);
  expect(report.findings.map(({ id }) => id)).toEqual(["slow-catalog-sync", "lock-wait"]);
});

test.each([
  ["CRLF and a byte-order mark", (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`],
  ["a title above it", (text) => `LogType:stderr\n\n${text}`],
  [
    "Glue's layout",
    (text) =>
      text.replace(
        /^(\d\d)\/(\d\d)\/(\d\d) (\S+) INFO (\S+):/gm,
        "20$1-$2-$3 $4,250 INFO [Thread-5] hudi.$5 (Logging.scala:logInfo(61)):",
      ),
  ],
])("a log with %s reads the same", async (_, change) => {
  const [plain, changed] = await Promise.all(
    [logFile(JOB), scratchFile(change(logText(JOB)))].map((file) => phasesOfAnyLog(file)),
  );
  expect(secondsOf(changed)).toEqual(secondsOf(plain));
});

test("a wait that the job got past, and whose end is not logged, is not counted", async () => {
  const lines = [...started, hiveSync(5, 0)[0], ...write(1000), ...stopped(1060)];
  expect(secondsOf(await phasesOfAnyLog(logFile(lines)))).not.toHaveProperty("catalog-sync");
});

test("a wait lasts until the log stops, or until Spark does", async () => {
  const waiting = [...started, ...write(10), hiveSync(70, 0)[0]];
  const [running, killed] = await Promise.all(
    [[[670, "ContextCleaner: Cleaned accumulator 4"]], stopped(670)].map((end) =>
      phasesOfAnyLog(logFile([...waiting, ...end])),
    ),
  );
  expect([running, killed].map((report) => secondsOf(report)["catalog-sync"])).toEqual([600, 600]);
  expect(running.findings.at(-1).title).toBe(
    "The log stops while the driver is syncing the catalog, and has been for at least 10m 00s.",
  );
  expect(killed.findings.map(({ id }) => id)).toEqual(["slow-catalog-sync"]);
});

test("HoodieStreamer's sync is known by the length that it logs afterwards", async () => {
  const line = [100, "StreamSync: [MetaSync] SyncTool class a.Tool completed successfully and took 29 s 0 ms "];
  expect(secondsOf(await phasesOfAnyLog(logFile([...started, ...write(10), line])))["catalog-sync"]).toBe(29);
});

test("commits that resume from one checkpoint are flagged", async () => {
  const rounds = [0, 100, 200, 300].flatMap((at) => [...round(at, "orders,0:7"), ...write(at + 1)]);
  const { findings } = await phasesOfAnyLog(logFile(rounds));
  expect(findings).toMatchObject([{ id: "streamer-rounds", severity: "warning" }]);
});

test("a log at level WARN is refused, with the reason", async () => {
  const file = logFile([[0, "NativeCodeLoader: Unable to load native-hadoop library", "WARN"]]);
  await expect(phasesOfAnyLog(file)).rejects.toThrow(/no lines of a Spark driver at level INFO/);
});

test("every sign names an activity that has words", () => {
  const ids = [...STEP_SIGNS.map(({ begins }) => begins), ...WAIT_SIGNS.map(({ activity }) => activity)];
  expect(ids.filter((id) => id !== null && id !== "resume" && !driverActivities()[id])).toEqual([]);
});

test("lines in any order and at any time give times that add up, or an InputError", async () => {
  const texts = [
    ...JOB.map(([, text]) => text),
    ...WAIT_SIGNS.flatMap(({ opens, closes }) => [...opens, ...closes]),
    ...STEP_SIGNS.flatMap(({ words }) => words),
  ];
  const line = fc.tuple(fc.nat(500), fc.constantFrom(...texts));
  const property = fc.asyncProperty(fc.array(line, { maxLength: 60, size: "max" }), async (lines) => {
    const report = await phasesOfAnyLog(logFile(lines)).catch((error) => error);
    if (report instanceof Error) expect(report).toBeInstanceOf(InputError);
    else expect(report.time.reduce((total, { ms }) => total + ms, 0)).toBe(report.end - report.start);
  });
  await fc.assert(property, { seed: 7, numRuns: 100 });
});
