import { describe, expect, test } from "vitest";
import { countAttempts } from "../../scripts/backtracking.js";
import { patternSchema } from "../../scripts/data/patterns.js";
import { signature } from "../../scripts/signature.js";
import { CONDITIONS, ladders } from "../../src/catalog/ladders.js";
import { fillSlots, pattern, patterns } from "../../src/catalog/patterns.js";
import { diagnoseTexts } from "../reports/diagnose/support.js";

const allSteps = [...patterns(), ...ladders()].flatMap(({ steps }) => steps);

describe.each(patterns())("$id $title", ({ id, examples }) => {
  test("matches its examples, and not its counter-examples", async () => {
    for (const text of examples.match) expect((await diagnoseTexts(text)).attribution.id, text).toBe(id);
    for (const text of examples.miss) expect((await diagnoseTexts(text)).attribution.id, text).not.toBe(id);
  });
});

test("has the 39 patterns and 14 ladders that it shares with Hudi, and its own from 101", () => {
  const numbers = patterns().map(({ id }) => Number(id.slice(-3)));
  expect(numbers.filter((number) => number <= 100)).toEqual(Array.from({ length: 39 }, (_, index) => index + 1));
  expect(ladders().map(({ id }) => id)).toEqual(Array.from({ length: 14 }, (_, index) => `L${index + 1}`));
});

test("every pattern can be reached by a signature or a symptom", () => {
  expect(patterns().filter(({ signatures, symptoms }) => signatures.length + symptoms.length === 0)).toEqual([]);
});

test("every pattern that the text mentions exists", () => {
  const mentioned = JSON.stringify([patterns(), ladders()]).match(/HUDI-RCA-\d{3}/g);
  expect(mentioned.filter((id) => !pattern(id))).toEqual([]);
});

test("every condition is used by a step", () => {
  expect(Object.keys(CONDITIONS).filter((condition) => !allSteps.some(({ when }) => when === condition))).toEqual([]);
});

describe("the build's check of backtracking", () => {
  test.each([
    ["an unbounded repetition", "\\S+ is gone"],
    ["a repeated group", "(?:\\w{1,20}\\.?){1,20} is gone"],
    ["three repetitions that overlap", "\\S{1,200}/\\S{1,200}/\\S{1,200}\\.parquet"],
    ["the same within a lookahead", "(?!.{0,200}a.{0,200}b.{0,200}c)"],
  ])("refuses %s", (_, message) => {
    expect(signature.safeParse({ message }).error.message).toContain("can backtrack badly");
  });

  test("counts a repetition only when what follows overlaps with it", () => {
    expect(countAttempts("\\S{1,200} \\S{1,200} \\d{1,9}")).toBe(1);
    expect(countAttempts("\\S{1,200}\\.parquet")).toBe(200);
    expect(countAttempts("\\w{1,10} ?\\w{1,10}x")).toBe(100);
  });
});

test("a step's slot takes the trace's value, or else its general words", () => {
  expect(fillSlots("Rename {column|the column}.", { column: "$&" })).toBe("Rename `$&`.");
  expect(fillSlots("Rename {column|the column}.", {})).toBe("Rename the column.");
});

test("a diagnosis names the incident's own column in its step", async () => {
  const { steps } = await diagnoseTexts(pattern("HUDI-RCA-112").examples.match[0]);
  expect(steps[0].text).toMatch(/^Rename `tip-amount` before the write/);
});

describe("the build", () => {
  const sound = {
    id: "HUDI-RCA-999",
    title: "The disk is read-only",
    category: "environment",
    mechanism: "Every write creates a file.",
    signatures: [{ class: "IOException", message: "(?<file>\\S{1,200}) is read-only" }],
    steps: [{ do: "Mount {file|the folder} for writing." }],
    settled: "source",
    sources: ["Hadoop's source, RawLocalFileSystem"],
    examples: { match: ["java.io.IOException: /lake is read-only\n"], miss: ["java.io.IOException: /lake is full\n"] },
  };
  const check = (changes) => patternSchema(["L1"]).safeParse({ ...sound, ...changes });
  const withSignature = (changes) => ({ signatures: [...sound.signatures, { ...sound.signatures[0], ...changes }] });

  test("accepts a pattern that keeps its rules", () => {
    expect(check({}).data).toMatchObject({
      settled: true,
      settledBy: "source",
      steps: [{ do: "Mount the folder for writing." }],
    });
  });

  test.each([
    ["another message", withSignature({ message: "is full" }), "give an example"],
    ["another class", withSignature({ class: "EOFException" }), "give an example"],
    ["a frame that no example has", withSignature({ frame: "Writer\\.close" }), "give an example"],
    ["`settled` without its grounds", { settled: true }, "settled"],
    ["a run on no release", { settled: "run" }, "releases of the run"],
    ["a source that is not named", { sources: ["https://example.org/1"] }, "name the code"],
    ["a maintainer who is not cited", { settled: "maintainer" }, "cite the maintainer"],
    ["a slot without a group", { steps: [{ do: "Mount {disk|the disk}." }] }, "no named group"],
  ])("refuses %s", (_, changes, reason) => {
    expect(check(changes).error.message).toContain(reason);
  });
});

test("a fix is offered only for the variant that it helps", async () => {
  const [decimal, retyped] = pattern("HUDI-RCA-001").examples.match;
  const cautionsFor = async (trace) => (await diagnoseTexts(trace, { hudiVersion: "0.15.0" })).cautions.join();
  expect(await cautionsFor(decimal)).toContain("From Hudi 1.2.0");
  expect(await cautionsFor(retyped)).not.toContain("From Hudi");
});
