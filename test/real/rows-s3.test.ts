import { afterAll, beforeAll, expect, test } from "vitest";
import { cli } from "../support/cli.js";
import { storedStates } from "../support/row-tables.js";
import { startS3 } from "../support/s3.js";

const { table, spark } = storedStates("causes")["insert-of-stored-keys-0.14.0"];
let s3 = {};
let url = "";

beforeAll(async () => {
  s3 = await startS3();
  url = await s3.upload(table, "rows");
}, 120_000);
afterAll(() => s3.stop());

const report = async (...args) => JSON.parse((await cli(["table", ...args, "--json"], { env: s3.env })).stdout);

test("a table on S3 gives Spark's counts and a record's rows, by reading alone", async () => {
  expect(await report("duplicates", url)).toMatchObject({ ...spark.counts, causes: [{ cause: "no-lookup" }] });
  expect((await report("record", url, "25")).liveRows).toBe(2);
  expect(new Set(s3.requests.map(({ method }) => method))).toEqual(new Set(["GET"]));
});

const diagnosis = async () =>
  JSON.parse((await cli(["diagnose", url, "--symptom", "duplicates", "--json"], { env: s3.env })).stdout);

test("a diagnosis settles duplicates on S3", async () => {
  expect(await diagnosis()).toMatchObject({ lead: { id: "keys-inserted-again" }, rows: { verdict: "cause" } });
});

test("data files that are denied are named, and no figure is given", async () => {
  s3.proxy.intercept = (request, response, forward) =>
    request.url.includes(".parquet")
      ? response.writeHead(403).end("<Error><Code>AccessDenied</Code></Error>")
      : forward();
  const { verdict, rows, unread } = await report("duplicates", url);
  expect({ verdict, rows }).toEqual({ verdict: "unknown", rows: null });
  expect(unread[0].why).toMatch(/denied/i);
  const { rows: examined } = await diagnosis();
  expect(examined).toMatchObject({
    counted: null,
    ledgers: expect.arrayContaining([expect.objectContaining({ operation: "insert" })]),
  });
  expect(examined.notes.join(" ")).toMatch(/No keys were counted.*denied/i);
});
