// The terminal report and the page of a month of streaming: 50,000 batches, 1.2 million stages, 30 GB unpacked. Then
// `bundle`, which refuses that log and packs one of 5,000 batches.
import { BIN } from "../support/cli.ts";
import { jobHeavyLog, monthLog } from "./event-logs.ts";
import { measure } from "./measure.ts";

export async function bench() {
  const log = await monthLog();
  const rows = [];
  for (const [output, flags] of Object.entries({ terminal: [], page: ["--html", `${log}.html`] })) {
    const { seconds, megabytes } = await measure([BIN, "phases", log, ...flags], { rounds: 1 });
    rows.push({ output, seconds, "peak MB": megabytes });
  }
  for (const [output, input] of Object.entries({ "bundle, refused": log, "bundle of 5,000": await jobHeavyLog() })) {
    const { seconds, megabytes } = await measure([BIN, "bundle", input, "-o", `${input}.tgz`], {
      rounds: 1,
      exitCodes: [input === log ? 2 : 0],
    });
    rows.push({ output, seconds, "peak MB": megabytes });
  }
  return rows;
}
