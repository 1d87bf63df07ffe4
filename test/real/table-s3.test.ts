import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import { cli } from "../support/cli.js";
import { generateTable } from "../support/generated-table.js";
import { recording } from "../support/recordings.js";
import { startS3 } from "../support/s3.js";
import { scratch } from "../support/scratch.js";

const NAMES = ["services-1.2.0", "healthy-archived-0.15.0", "deleted-base-file-1.2.0", "streaming-1.2.0"];
const urls = {};
let s3: Awaited<ReturnType<typeof startS3>>;

beforeAll(async () => {
  s3 = await startS3();
  for (const name of NAMES) urls[name] = await s3.upload(recording(name).table(), name);
}, 180_000);
afterEach(() => {
  s3.proxy.intercept = null;
  s3.requests.length = 0;
});
afterAll(() => s3?.stop());

const report = async (...args) => JSON.parse((await cli(["table", ...args, "--json"], { env: s3.env })).stdout);

/** An upload loses modification times, so only what does not rest on them is compared. */
const COMPARED = {
  health: ({ checks, coverage, errors, warnings }) => [
    checks.filter(({ name }) => name !== "abandoned-write").map(({ name, status, facts }) => [name, status, facts]),
    coverage,
    errors,
    warnings,
  ],
  checkpoints: ({ rounds }) => rounds.map(({ start: _, ...round }) => round),
  timeline: ({ instants }) => instants.map(({ time, action, state, writes }) => [time, action, state, writes]),
  layout: ({ fileGroups, baseFiles, logFiles }) => [fileGroups, baseFiles, logFiles],
};

test.each(NAMES)(
  "%s gives the same answers as on disk, from reads alone",
  async (name) => {
    for (const [command, ...flags] of [
      ["health"],
      ["health", "--full-scan"],
      ["checkpoints"],
      ["timeline", "--archived"],
      ["layout"],
    ]) {
      const [remote, local] = [
        await report(command, urls[name], ...flags),
        await report(command, recording(name).table(), ...flags),
      ];
      expect(COMPARED[command](remote)).toEqual(COMPARED[command](local));
    }
    expect(s3.requests.length).toBeGreaterThan(0);
    expect(s3.requests.filter(({ method }) => method !== "GET" && method !== "HEAD")).toEqual([]);
    expect(s3.requests.filter(({ url }) => /\.parquet/.test(url) && !url.includes(".hoodie/"))).toEqual([]);
  },
  120_000,
);

function refuse(pattern) {
  s3.proxy.intercept = ({ url }, response, forward) =>
    pattern.test(decodeURIComponent(url))
      ? response.writeHead(403).end("<Error><Code>AccessDenied</Code></Error>")
      : forward();
}

test("a file that S3 refuses is not taken for a damaged one", async () => {
  refuse(/^[^?]*(metadata\/files\/|\.commit)/);
  const { checks, blocker } = await report("health", urls["healthy-archived-0.15.0"]);
  expect(blocker).toBeNull();
  expect(checks.filter(({ needs }) => needs).map(({ name }) => name)).toEqual(
    expect.arrayContaining(["mdt-sync", "instant-files"]),
  );
}, 60_000);

test("with access to .hoodie alone, the timeline is still judged", async () => {
  refuse(/prefix=(?![^&]*\.hoodie)/);
  const { checks, errors } = await report("health", `${urls["services-1.2.0"]}/.hoodie`);
  expect(checks[0]).toMatchObject({ name: "compaction", status: "HEALTHY" });
  expect(errors).toContainEqual(expect.stringMatching(/^committed-files: /));
}, 60_000);

test("a listing that S3 refuses fails its check with exit code 4, and the others still report", async () => {
  refuse(/prefix=[^&]*\.temp/);
  const { code, stdout } = await cli(["table", "health", urls["healthy-archived-0.15.0"], "--json"], { env: s3.env });
  expect(code).toBe(4);
  expect(JSON.parse(stdout)).toMatchObject({ overallStatus: "SKIPPED", errors: [expect.stringMatching(/^markers: /)] });
}, 60_000);

test("with read-only credentials, the table commands make few requests, all of them reads", async () => {
  const local = scratch();
  generateTable(local, { instants: 50, files: 2000, partitions: 1000, mostBytes: 100 });
  const url = await s3.upload(local, "trips");
  const run = async (command, ...rest) => {
    s3.requests.length = 0;
    const { stdout, stderr } = await cli(["table", command, url, ...rest, "--json"], { env: s3.env });
    expect(stderr).toBe("");
    expect(s3.requests.filter(({ method }) => method !== "GET" && method !== "HEAD")).toEqual([]);
    return { ...JSON.parse(stdout), requests: s3.requests.length };
  };

  const timeline = await run("timeline");
  expect(timeline.instants.map(({ writes, durationMs }) => [writes.files, durationMs])).toEqual(
    Array(50).fill([40, 20_000]),
  );
  expect(timeline.requests).toBeLessThan(50 + 8);
  expect((await run("timeline", "--last", "5")).requests).toBeLessThan(5 + 8);

  const layout = await run("layout");
  expect(layout).toMatchObject({ fileGroups: 1000, partitions: { count: 1000 } });
  expect(layout.requests).toBeLessThan(50 + 15);

  const found = await run("find", "00000007");
  expect(found.fate).toBe("live");
  expect(found.requests).toBeLessThan(50 + 10);
});
