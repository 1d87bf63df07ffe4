// The time from a parsed run to its JSON report, at three lengths of a streaming job. It should grow in proportion.

import { buildTimeline } from "../../src/derive/run/timeline.js";
import { maskReport } from "../../src/privacy/exit.js";
import { phasesReport } from "../../src/reports/phases/phases.js";
import { repeated } from "../derive/run/repeat.js";
import { runOf } from "../derive/run/truth.js";

function timed(work) {
  const start = performance.now();
  return [work(), performance.now() - start];
}

export async function bench() {
  const recorded = await runOf("streaming-1.2.0");
  return [50, 500, 1250].map((copies) => {
    const run = repeated(recorded, copies);
    const [timeline, timelineMs] = timed(() => buildTimeline(run));
    const analysed = { run, timeline, tables: [], warnings: [] };
    const [json, reportMs] = timed(() =>
      JSON.stringify(maskReport(phasesReport(analysed, { findings: [], checked: [] }))),
    );
    return {
      stages: run.stages.length,
      "timeline µs per stage": Math.round((1000 * timelineMs) / run.stages.length),
      "report µs per stage": Math.round((1000 * reportMs) / run.stages.length),
      "JSON bytes per stage": Math.round(json.length / run.stages.length),
    };
  });
}
