// The terminal report and the page of a month of streaming: 50,000 batches, 1.2 million stages, 30 GB unpacked. Then
// `bundle`, on a tenth of that month, on the month, and on two months, which it refuses.
import { linkSync, mkdirSync } from "node:fs";
import { BIN } from "../support/cli.ts";
import { jobHeavyLog, monthLog } from "./event-logs.ts";
import { generated, measure } from "./measure.ts";

export async function bench() {
  const month = await monthLog();
  const twoMonths = await generated("two-months", (path) => {
    mkdirSync(path);
    for (const part of [1, 2]) linkSync(month, `${path}/events_${part}_app.zstd`);
  });
  const bundleOf = (log) => ["bundle", log, "-o", `${log}.tgz`];
  const cases = [
    ["terminal", ["phases", month]],
    ["page", ["phases", month, "--html", `${month}.html`]],
    ["bundle of a tenth", bundleOf(await jobHeavyLog())],
    ["bundle", bundleOf(month)],
    ["bundle of two months", bundleOf(twoMonths), 2],
  ];
  const rows = [];
  for (const [output, args, exitCode = 0] of cases) {
    const { seconds, megabytes } = await measure([BIN, ...args], { rounds: 1, exitCodes: [exitCode] });
    rows.push({ output, seconds, "peak MB": megabytes });
  }
  return rows;
}
