import { describe, expect, test } from "vitest";
import { countAttempts } from "../../scripts/backtracking.js";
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
