import { statSync } from "node:fs";
import { expect, test } from "vitest";
import { PatternChecker } from "../../scripts/code-index/check-patterns.js";
import { hasClass } from "../../src/catalog/code/lookup.js";
import { matchedLength } from "../../src/catalog/code/messages.js";
import { GAP, methodKey } from "../../src/catalog/code/model.js";

test("the index is under 5 MB", () => {
  expect(statSync("catalog/code/index.bin").size).toBeLessThan(5e6);
});

test("a class is unknown, and not absent, in a release whose jar for it was not read", () => {
  const releases = ["0.12.2", "0.13.1", "0.15.0", "9.9.9"];
  expect(releases.map((release) => hasClass("org.apache.hudi.DefaultSource", release))).toEqual([
    true,
    null,
    true,
    null,
  ]);
  expect(hasClass("org.apache.hudi.storage.StoragePath", "0.14.0")).toBe(false);
});

test("a lambda or closure belongs to the method that holds it", () => {
  const frames = [
    ["A", "lambda$write$3"],
    ["A$", "$anonfun$write$1"],
    ["A$$anonfun$write$2", "apply"],
    ["A$", "org$apache$hudi$A$$write"],
  ];
  expect(frames.map(([name, method]) => methodKey(name, method))).toEqual(["write", "write", "write", "write"]);
});

test("a text fits a message that it fills in or cuts short, and no other", () => {
  const message = `Cannot take the savepoint ${GAP} because the cleaner has removed its files`;
  expect(matchedLength(message, "Cannot take the savepoint 1 because the cleaner has removed its files")).toBe(67);
  expect(matchedLength(message, "Cannot take the savepoint 1 because the cleaner ha...")).toBe(48);
  expect(matchedLength(message, "Cannot take the savepoint 1 since something quite different has happened")).toBe(0);
});

test("the build refuses a message, a frame or a claim about a release that the jars contradict", () => {
  const faults = (example, rest = {}) =>
    new PatternChecker().faultsIn({ examples: { match: [example] }, fixes: [], steps: [], reproduced: [], ...rest });
  const speculation =
    "org.apache.hudi.exception.HoodieException: Spark speculative execution is enabled (spark.speculation=true).";
  expect(faults(speculation, { reproduced: ["1.2.0"] })).toEqual([]);
  expect(faults(speculation, { reproduced: ["0.15.0"] })).toEqual([expect.stringContaining("reproduced on 0.15.0")]);
  expect(faults("org.apache.hudi.exception.HoodieException: Made up for a test")).toEqual([
    expect.stringContaining("message"),
  ]);
  expect(faults("java.lang.Error\n  at org.apache.hudi.DefaultSource.madeUp(DefaultSource.scala)")).toEqual([
    expect.stringContaining("frame"),
  ]);
  const steps = [{ since: "0.12.0", set: { "hoodie.metadata.record.index.enable": "true" } }];
  expect(faults("", { steps })).toEqual([expect.stringContaining("does not read")]);
});
