// `phases --json` as a whole process, against baselines on the same input. `LOGS=2,000 FORMS=zstd` runs only the rows
// whose log and form match those patterns.
import { rmSync, statSync } from "node:fs";
import { basename } from "node:path";
import { fileURLToPath } from "node:url";
import { BIN } from "../support/cli.ts";
import { startS3 } from "../support/s3.ts";
import {
  clusterLog,
  jobHeavyLog,
  manyStagesLog,
  PACKINGS,
  packedLog,
  streamingLog,
  taskHeavyLog,
} from "./event-logs.ts";
import { measure } from "./measure.ts";

const BASELINE = fileURLToPath(new URL("parse-lines.mjs", import.meta.url));
const SCALE_OF_5_GB = 1600;
const ALL = ["plain", ...Object.keys(PACKINGS), "plain on S3", "zstd on S3"];

const LOGS = [
  { log: "task-heavy", make: taskHeavyLog, forms: ALL, rounds: 5 },
  { log: "task-heavy, 300 executors", make: clusterLog, rounds: 5 },
  { log: "2,000 batches", make: streamingLog, forms: ALL },
  { log: "5,000 batches, one task a stage", make: jobHeavyLog, forms: ALL },
  { log: "5 GB, more stages", make: manyStagesLog, isRemoved: true },
  { log: "5 GB, larger stages", make: () => taskHeavyLog(SCALE_OF_5_GB), isRemoved: true },
];

const isWanted = (variable, name) => new RegExp(process.env[variable] ?? "").test(name);

export async function bench() {
  const rows = [];
  for (const { log, make, forms = ["plain"], rounds = 1, isRemoved } of LOGS.filter(({ log }) =>
    isWanted("LOGS", log),
  )) {
    const plain = await make();
    for (const form of forms.filter((each) => isWanted("FORMS", each))) {
      rows.push({ log, form, "plain MB": Math.round(statSync(plain).size / 1e6), ...(await row(plain, form, rounds)) });
    }
    if (isRemoved) rmSync(plain);
  }
  return rows;
}

async function row(plain, form, rounds) {
  const [packing, place] = form.split(" on ");
  const path = packing === "plain" ? plain : await packedLog(plain, packing);
  if (!place) return race(path, { rounds }, packing === "plain" ? null : "unpacking");
  const s3 = await startS3();
  try {
    const options = { rounds, env: { ...s3.env, AWS_ENDPOINT_URL: s3.direct } };
    return await race(
      await s3.upload(path, basename(path)),
      options,
      packing === "plain" ? "downloading" : "unpacking",
    );
  } finally {
    await s3.stop();
  }
}

/** `floor` names the work that no reader can avoid, which is timed alone. */
async function race(location, options, floor) {
  const ours = await measure([BIN, "phases", location, "--json"], { ...options, rounds: Math.max(options.rounds, 3) });
  const parsing = await measure([BASELINE, location], options);
  const alone = floor && (await measure([BASELINE, location, "--no-parse"], options));
  return {
    tasks: JSON.parse(ours.stdout).stages.reduce((sum, stage) => sum + stage.metrics.numCompleteTasks, 0),
    seconds: ours.seconds,
    "processor seconds": ours.processorSeconds,
    "peak MB": ours.megabytes,
    "x baseline": Math.round((10 * parsing.seconds) / ours.seconds) / 10,
    ...(alone && {
      [`${floor} alone`]: alone.seconds,
      "ours over that": Math.round((100 * ours.seconds) / alone.seconds) / 100,
    }),
  };
}
