import { expect, test } from "vitest";
import { findCues } from "../../scripts/cues.js";
import { patterns } from "../../src/catalog/patterns.js";

test.each([
  [String.raw`Field (?<column>\S{1,200}) not found`, [" not found"]],
  ["heap space|GC overhead", ["heap space", "GC overhead"]],
  ["a (?:rather long|very long) b", ["rather long", "very long"]],
  ["(?:an optional part)?colou?r", ["colo"]],
  [String.raw`(?!a long lookahead)a\.b`, ["a.b"]],
  [String.raw`word|\d{1,9}`, ["word", ""]],
  ["", [""]],
])("the cues of %s", (source, cues) => {
  expect(findCues(source)).toEqual(cues);
});

test("no cue keeps a signature from a line of any example that it matches", () => {
  const lines = patterns().flatMap(({ examples }) => [...examples.match, ...examples.miss].join("\n").split("\n"));
  const missed = patterns()
    .flatMap(({ signatures }) => signatures)
    .flatMap(({ message = "", cues }) => {
      const expression = new RegExp(message);
      return lines.filter((line) => expression.test(line) && !cues.some((cue) => line.includes(cue)));
    });
  expect(missed).toEqual([]);
});
