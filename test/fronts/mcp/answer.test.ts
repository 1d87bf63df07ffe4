import fc from "fast-check";
import { expect, test } from "vitest";
import { buildTimeline } from "../../../src/derive/run/timeline.ts";
import { detail, overview } from "../../../src/fronts/mcp/answer.ts";
import { view } from "../../../src/render/views/phases.ts";
import { asPlainData, phasesReport } from "../../../src/reports/phases/phases.ts";
import { repeated } from "../../derive/run/repeat.ts";
import { runOf } from "../../derive/run/truth.ts";

const lengthOf = (answer) => JSON.stringify(answer).length;

test("a run of 50,000 stages is answered in a few kB, in every view of it", async () => {
  const run = repeated(await runOf("streaming-1.2.0"), 540);
  const report = asPlainData(
    phasesReport(
      { run, timeline: buildTimeline(run), writes: [], scans: [], tables: [], warnings: [] },
      { findings: [], checked: [] },
    ),
  );
  for (const focus of [{}, { stages: true }, { since: { afterMs: 1000 } }, { operation: "7" }]) {
    const answer = overview(report, view(report, focus));
    expect(answer.more["/stages"]).toMatch(/^5\d,\d{3} items$/);
    expect(lengthOf(answer)).toBeLessThan(10_000);
  }
  const page = detail(report, "/stages", 49_000);
  expect(page.data).toEqual(report.stages.slice(49_000, page.nextOffset));
  expect(lengthOf(page)).toBeLessThan(13_000);
});

test("what is left out of the lines is said, and a kept item is whole", () => {
  const items = Array.from({ length: 500 }, (_, at) => [`Step ${at}. ${"x".repeat(200)}`, "Only a human does this."]);
  const { lines } = overview({ warnings: [] }, { title: "", blocks: [{ kind: "list", ordered: true, items }] });
  expect(lines.slice(1, -1).filter((line) => line.endsWith("\nOnly a human does this."))).toHaveLength(20);
  expect(lines.at(-1)).toContain("480 more are left out");
});

/** Follows every page and pointer, as an agent would. */
function whole(report, pointer) {
  let value = null;
  for (let offset = 0; offset !== undefined; ) {
    const { data, more, nextOffset } = detail(report, pointer, offset);
    if (typeof data === "string") value = (value ?? "") + data;
    else value = Array.isArray(data) ? [...(value ?? []), ...data] : { ...value, ...data };
    for (const large of Object.keys(more)) {
      value[large.split("/").at(-1).replaceAll("~1", "/").replaceAll("~0", "~")] = whole(report, large);
    }
    offset = nextOffset;
  }
  return value;
}

test("every value of any report can be reached through details", () => {
  const text = fc.nat(20_000).map((length) => "x".repeat(length));
  const key = fc.constantFrom("a", "city=x/day=1", "~1", "hoodie.key", "");
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof({ maxDepth: 3 }, text, fc.nat(), fc.array(tie("value")), fc.dictionary(key, tie("value"))),
  }));
  const reached = (field) => {
    expect(whole({ field }, "")).toEqual({ field });
  };
  fc.assert(fc.property(value, reached), { seed: 1, numRuns: 100 });
});
