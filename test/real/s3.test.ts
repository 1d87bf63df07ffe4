import { randomBytes } from "node:crypto";
import { afterAll, afterEach, beforeAll, beforeEach, expect, test, vi } from "vitest";
import { CutOffError, NotFoundError } from "../../src/io/entry.js";
import { concatChunks } from "../../src/io/memory.js";
import { open } from "../../src/io/open.js";
import { cli } from "../support/cli.js";
import { recording } from "../support/recordings.js";
import { startS3 } from "../support/s3.js";
import { scratch } from "../support/scratch.js";

const content = randomBytes(26 << 20);
let s3: Awaited<ReturnType<typeof startS3>>;
let large: string;

beforeAll(async () => {
  s3 = await startS3();
  large = await s3.put("large", content);
});
afterAll(() => s3?.stop());
beforeEach(() => {
  for (const [name, value] of Object.entries(s3.env)) vi.stubEnv(name, value);
  s3.requests.length = 0;
});
afterEach(() => {
  s3.proxy.intercept = null;
  vi.unstubAllEnvs();
});

const readsWhole = async (url) => (await concatChunks((await open(url)).stream())).equals(content);

/** Lets `fault` answer the request with this number, counted from 1. */
function onRequest(number, fault) {
  let seen = 0;
  s3.proxy.intercept = (request, response, forward) =>
    ++seen === number ? fault(response, forward, request) : forward();
}

const refuse = (response, status, code, headers = {}) =>
  response.writeHead(status, headers).end(`<Error><Code>${code}</Code><Message>no</Message></Error>`);

test.each(["s3", "s3a", "s3n"])("reads an object in ranges through %s://, and only reads", async (scheme) => {
  expect(await readsWhole(large.replace("s3", scheme))).toBe(true);
  expect(s3.requests.map(({ method }) => method)).toEqual(Array(5).fill("GET"));
});

test("reads an object of more ranges than it has buffers, each within one part of an upload", async () => {
  const long = Buffer.concat([content, content, content]);
  const url = await s3.put("long", long);
  expect((await concatChunks((await open(url)).stream())).equals(long)).toBe(true);
  const partsOf = ({ range }) => new Set(range.match(/\d+/g).map((at) => at >> 23)).size;
  expect(s3.requests.map(partsOf)).toEqual(Array(11).fill(1));
});

test("reads a range, an empty object and an awkward key", async () => {
  const range = { start: 5_000_000, end: 11_000_000 };
  expect((await (await open(large)).read(range)).equals(content.subarray(range.start, range.end))).toBe(true);
  expect(await (await open(await s3.put("empty", ""))).read()).toHaveLength(0);
  expect(String(await (await open(await s3.put("a b/day=1%2F2+é", "text"))).read())).toBe("text");
});

test("lists past 1,000 keys, and jumps over a skipped folder", async () => {
  const names = Array.from({ length: 2100 }, (_, index) => `.hoodie/${index}`);
  const folder = await open(
    await s3.upload(scratch(Object.fromEntries([...names, "p/a"].map((name) => [name, "x"]))), "many"),
  );
  expect(await folder.folder(".hoodie").list()).toHaveLength(2100);
  s3.requests.length = 0;
  const paths = [];
  for await (const batch of folder.walk({ skip: ".hoodie" })) paths.push(...batch.map(({ path }) => path));
  expect(paths).toEqual(["p/a"]);
  expect(s3.requests).toHaveLength(2);
});

test("goes on past an empty page that has a continuation token", async () => {
  await s3.put("paged/file", "x");
  const folder = await open("s3://lake/paged/");
  s3.proxy.intercept = (request, response, forward) => {
    if (request.url.includes("continuation-token")) return forward();
    response.end(
      "<ListBucketResult><IsTruncated>true</IsTruncated><NextContinuationToken>paged/a</NextContinuationToken></ListBucketResult>",
    );
  };
  expect((await folder.list()).map(({ name }) => name)).toEqual(["file"]);
});

test.each([
  ["throttling", (response) => refuse(response, 503, "SlowDown")],
  ["a server error", (response) => refuse(response, 500, "InternalError")],
  ["a reset before the headers", (response) => response.destroy()],
  ["a response that never starts", () => {}],
])("rides out %s", async (_, fault) => {
  onRequest(3, fault);
  expect(await readsWhole(large)).toBe(true);
});

test.each([
  ["is reset", (response) => response.destroy()],
  ["stalls", () => {}],
])("resumes a body that %s", async (_, then) => {
  onRequest(3, (response, forward) =>
    forward((answer) =>
      answer.once("data", (chunk) => {
        answer.destroy();
        response.writeHead(answer.statusCode, answer.headers).write(chunk, () => setTimeout(then, 200, response));
      }),
    ),
  );
  expect(await readsWhole(large)).toBe(true);
  expect(new Set(s3.requests.map(({ range }) => range)).size).toBe(6);
});

test("never mixes two contents of an object that is replaced", async () => {
  const file = await open(await s3.put("replaced", content));
  await s3.put("replaced", randomBytes(content.length));
  await expect(concatChunks(file.stream())).rejects.toThrow(
    new CutOffError(`${file.location} was replaced while it was being read. Run this again.`),
  );
  await expect(file.read({ start: 1 << 20, end: 2 << 20 })).rejects.toThrow("was replaced");
});

test("follows a bucket to its region, once", async () => {
  vi.stubEnv("AWS_REGION", "us-west-1");
  s3.proxy.intercept = (request, response, forward) =>
    request.headers.authorization.includes("/eu-west-1/")
      ? forward()
      : refuse(response, 301, "PermanentRedirect", { "x-amz-bucket-region": "eu-west-1" });
  expect(await readsWhole(large)).toBe(true);
  expect(s3.requests).toHaveLength(6);
});

test("a file that is not there is not found", async () => {
  await expect((await open("s3://lake")).file("absent").read()).rejects.toThrow(NotFoundError);
});

const NO_KEYS = { AWS_ACCESS_KEY_ID: "", AWS_SECRET_ACCESS_KEY: "" };

test.each([
  ["s3://lake/large", NO_KEYS, "found no usable AWS credentials"],
  ["s3://lake/large", { AWS_ACCESS_KEY_ID: "stranger" }, "access denied"],
  ["s3://lake/large", { AWS_ACCESS_KEY_ID: "nobody" }, "does not accept these credentials"],
  ["s3://lake/absent", {}, "no such key"],
  ["s3://absent/log", {}, "no such bucket"],
])("%s with %o gets one line", async (url, env, message) => {
  const { code, stdout, stderr } = await cli(["phases", url], { env: { ...env, HOME: scratch() } });
  expect({ code, stdout }).toEqual({ code: 2, stdout: "" });
  expect(stderr).toMatch(new RegExp(`^hudi-rca: .*${message}.*\n$`));
});

test("gives the same phases as on disk, with a profile", async () => {
  const { eventLog } = recording("codec-zstd-1.2.0");
  const url = await s3.upload(eventLog, "logs/app.zstd");
  const HOME = scratch({ ".aws/credentials": "[lake]\naws_access_key_id=reader\naws_secret_access_key=dummy\n" });
  const remote = await cli(["phases", url, "--json", "--profile", "lake"], { env: { ...NO_KEYS, HOME } });
  const local = await cli(["phases", eventLog, "--json"]);
  expect(remote.stderr).toBe(local.stderr);
  expect(JSON.parse(remote.stdout).stages).toEqual(JSON.parse(local.stdout).stages);
});
