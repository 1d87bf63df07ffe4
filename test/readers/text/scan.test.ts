import { readFileSync } from "node:fs";
import { Readable } from "node:stream";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { gatherEntries } from "../../../src/evidence/gather.js";
import { LocalFile } from "../../../src/io/local.js";
import { pipeFile } from "../../../src/io/pipe.js";
import { parseLogTime } from "../../../src/readers/text/log/line.js";
import { LineIndex, lineEnd, lineStart } from "../../../src/readers/text/plain/lines.js";
import { WordFinder } from "../../../src/readers/text/plain/words.js";
import { diagnoseEvidence } from "../../../src/reports/diagnose/diagnose.js";
import { recording } from "../../support/recordings.js";
import { gather } from "./samples.js";

const WORDS = ["ERROR", "Pause ", "new instant", "Creating a new instant", "No new data", "No new data, source"];
const textsOf = (...pieces) => fc.array(fc.constantFrom(...pieces), { maxLength: 30 }).map((parts) => parts.join(""));

test("words are found as a plain search finds them, at any alignment and inside one another", () => {
  const finder = new WordFinder(WORDS);
  const property = fc.property(textsOf(...WORDS, " ", "\n", "\r", "x", "é", "…", "ERRO", "No new"), (text) => {
    const found = [];
    finder.search(text, (word, at) => found.push([at, word]));
    const expected = [...text.matchAll(/(?<![^ \n\r])/g)].flatMap(({ index }) =>
      WORDS.filter((word) => text.startsWith(word, index)).map((word) => [index, word]),
    );
    expect(found.map(([at]) => at)).toEqual(expected.map(([at]) => at));
    expect(found.toSorted()).toEqual(expected.toSorted());
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});

test("an index of lines answers as a search does, in any order of questions", () => {
  const texts = fc.oneof(textsOf("\n", "a", "bc"), textsOf("\n", "\r", "a"));
  const property = fc.property(texts, fc.array(fc.nat()), (text, picks) => {
    const lines = new LineIndex(text);
    for (const at of picks.map((pick) => pick % (text.length + 1))) {
      const expected = [text.slice(0, at).split("\n").length, lineStart(text, at), lineEnd(text, at)];
      expect([lines.lineAt(at), lines.startAt(at), lines.endAt(at)]).toEqual(expected);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test.each([
  ["26/10/20 09:15:02 INFO", "2026-10-20T09:15:02Z"],
  ["[main] 1999-12-31 23:59:59,5 WARN", "1999-12-31T23:59:59.500Z"],
  ["2026-10-20T09:15:02.123456-03:30 INFO", "2026-10-20T09:15:02.123-03:30"],
  ["2026-10-20T09:15:02+0100", "2026-10-20T09:15:02+01:00"],
])("the time of %s", (line, iso) => expect(parseLogTime(line)).toBe(Date.parse(iso)));

test("repeats of a trace are counted, and one that goes on to another cause is kept apart", async () => {
  const retry = (task, more = "") =>
    `26/10/20 09:15:02 WARN TaskSetManager: Lost task ${task}.0: java.io.IOException: Timeout\n\tat a.B.c(B.java:1)\n${more}`;
  const caused = retry(3, "Caused by: java.net.SocketException: Reset\n\tat d.E.f(E.java:2)\n");
  const { logs } = await gather([retry(1), retry(2), caused, retry(4), retry(5), retry(6)].join(""));
  expect(logs[0].traces.map(({ cause, count, line }) => [cause.class, count, line])).toEqual([
    ["java.net.SocketException", 1, 5],
    ["java.io.IOException", 5, 13],
  ]);
});

test("a driver log with no failure is read once", async () => {
  const file = new LocalFile(recording("lock-wait-0.15.0").driverLog);
  const stream = vi.spyOn(file, "stream");
  const { findings } = await diagnoseEvidence(await gatherEntries([file]));
  expect(findings[0].id).toBe("lock-wait");
  expect(stream.mock.calls.filter(([range]) => !range)).toHaveLength(1);
});

test("so its steps are followed on stdin too, past what is kept of a pipe", async () => {
  const filler = Buffer.alloc(33 << 20, `${"-".repeat(999)}\n`);
  const log = readFileSync(recording("lock-wait-0.15.0").driverLog);
  const { findings } = await diagnoseEvidence(await gatherEntries([pipeFile("stdin", Readable.from([log, filler]))]));
  expect(findings[0].id).toBe("lock-wait");
});
