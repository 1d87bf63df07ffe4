import { describe, expect, test } from "vitest";
import { CONDITIONS, ladders } from "../../src/catalog/ladders.js";
import { pattern, patterns } from "../../src/catalog/patterns.js";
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
