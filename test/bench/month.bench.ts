// The terminal report and the page of a month of streaming: 50,000 batches, 1.2 million stages, 30 GB unpacked.
import { BIN } from "../support/cli.ts";
import { monthLog } from "./event-logs.ts";
import { measure } from "./measure.ts";

export async function bench() {
  const log = await monthLog();
  const rows = [];
  for (const [output, flags] of Object.entries({ terminal: [], page: ["--html", `${log}.html`] })) {
    const { seconds, megabytes } = await measure([BIN, "phases", log, ...flags], { rounds: 1 });
    rows.push({ output, seconds, "peak MB": megabytes });
  }
  return rows;
}
