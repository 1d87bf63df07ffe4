// `sweep` of 200 tables behind a loopback S3 server that adds 30 ms to each request. Needs `weed` on PATH.
import assert from "node:assert/strict";
import { join } from "node:path";
import { BIN } from "../support/cli.js";
import { generateTable } from "../support/generated-table.js";
import { addMetadataTable } from "../support/metadata-table.js";
import { startS3 } from "../support/s3.js";
import { generated, measure } from "./measure.js";

const TABLES = 200;

export async function bench() {
  const lake = await generated("lake-of-tables", (path) => {
    for (let index = 0; index < TABLES; index++) {
      const table = join(path, `t${index}`);
      generateTable(table, { version: 6, instants: 10, files: 30, partitions: 1 + (index % 30), mostBytes: 100 });
      addMetadataTable(table);
    }
  });
  const s3 = await startS3();
  try {
    const url = await s3.upload(lake, "lake");
    s3.proxy.delayMs = 30;
    s3.requests.length = 0;
    const args = [BIN, "sweep", url, "--summary", "--json"];
    const { seconds, megabytes, stdout } = await measure(args, { rounds: 1, env: s3.env, exitCodes: [0, 3] });
    const { tables, waste } = JSON.parse(stdout);
    assert.deepEqual([tables.total, waste.unjudged.tables], [TABLES, 0]);
    return [{ tables: TABLES, seconds, megabytes, requests: s3.requests.length }];
  } finally {
    await s3.stop();
  }
}
