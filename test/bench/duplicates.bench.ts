// `table duplicates` against Spark's own query on 10 million UUID keys. The lab writes the tables once, and S3 needs `weed` on PATH.
// ONLY=text runs the rows whose names hold that text.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { cpSync, linkSync, mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { BIN } from "../support/cli.js";
import { startS3 } from "../support/s3.js";
import { generated, measure } from "./measure.js";

const LAB = fileURLToPath(new URL("../../fixtures/lab/rows", import.meta.url));
const ROWS = 10_000_000;

/** With the JVM's usual compiler, which the lab leaves out to start sooner. */
const spark = (script, ...args) =>
  promisify(execFile)(join(LAB, "run"), ["1.1.1", join(LAB, script), ...args], {
    env: { ...process.env, LAB_JAVA_OPTIONS: "-XX:+UseParallelGC" },
    maxBuffer: 1 << 28,
  });

/** A folder with the tables `cow` and `mor`. */
export const tablesOfKeys = () => generated("duplicates", (path) => spark("large.py", path, String(ROWS)));

export async function bench() {
  const tables = await tablesOfKeys();
  const [cow, mor] = [join(tables, "cow"), join(tables, "mor")];
  const linked = (name, copies) => generated(`duplicates-${name}`, (path) => linkPartitions(cow, path, copies));
  const cases = {
    "Copy-on-Write": () => againstSpark(cow),
    "Merge-on-Read, 450,000 updates and 50,000 deletes": () => againstSpark(mor),
    "a tenth of the keys twice": async () => timed(await linked("tenth", (partition) => (partition === "p0" ? 2 : 1))),
    "100 million rows, each key ten times": async () => timed(await linked("tenfold", () => 10), { rounds: 1 }),
    "S3 with 30 ms a request": () => onS3(mor),
  };
  const rows = [];
  for (const [name, run] of Object.entries(cases))
    if (name.includes(process.env.ONLY ?? "")) rows.push({ name, ...(await run()) });
  return rows;
}

async function timed(table, options) {
  const { seconds, megabytes, stdout } = await measure([BIN, "table", "duplicates", table, "--json"], options);
  const { rows, keys } = JSON.parse(stdout);
  return { rows, keys, seconds, megabytes };
}

async function againstSpark(table) {
  const row = await timed(table);
  const start = performance.now();
  const { stdout } = await spark("count.py", table);
  const sparkSeconds = Math.round(performance.now() - start) / 1000;
  assert.match(stdout, new RegExp(`=${row.rows},.*=${row.keys},`));
  return { ...row, sparkSeconds, times: Math.round((10 * sparkSeconds) / row.seconds) / 10 };
}

async function onS3(table) {
  const s3 = await startS3();
  try {
    const url = await s3.upload(table, "large");
    s3.proxy.delayMs = 30;
    const row = await timed(url, { rounds: 1, env: s3.env });
    return { ...row, requests: s3.requests.length };
  } finally {
    await s3.stop();
  }
}

/** A table with each partition's files under `copies(partition)` names. Links take no room. */
function linkPartitions(table, path, copies) {
  cpSync(join(table, ".hoodie"), join(path, ".hoodie"), { recursive: true });
  for (const partition of readdirSync(table).filter((name) => name !== ".hoodie")) {
    for (let copy = 0; copy < copies(partition); copy++) {
      const folder = join(path, copy === 0 ? partition : `${partition}-${copy}`);
      mkdirSync(folder);
      for (const name of readdirSync(join(table, partition)))
        linkSync(join(table, partition, name), join(folder, name));
    }
  }
}
