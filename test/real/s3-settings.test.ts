import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { createServer as createTlsServer } from "node:https";
import { connect } from "node:net";
import { join, relative } from "node:path";
import fc from "fast-check";
import { beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { tableHealth } from "../../src/api/table-health.js";
import { open } from "../../src/io/open.js";
import { recording } from "../support/recordings.js";
import { scratch, scratchFile } from "../support/scratch.js";

const LOG = new Map([["logs/driver.log", Buffer.from("a line\n")]]);

beforeEach(() => {
  for (const name of Object.keys(process.env)) if (/^AWS_|_PROXY$/i.test(name)) vi.stubEnv(name, undefined);
  const empty = scratchFile("");
  setEnv({
    AWS_ENDPOINT_URL: "http://127.0.0.1:1",
    AWS_ACCESS_KEY_ID: "reader",
    AWS_SECRET_ACCESS_KEY: "dummy",
    AWS_EC2_METADATA_DISABLED: "true",
    AWS_CONFIG_FILE: empty,
    AWS_SHARED_CREDENTIALS_FILE: empty,
  });
  return () => vi.unstubAllEnvs();
});

function setEnv(variables) {
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
}

async function listen(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return server.address().port;
}

/** Serves objects on loopback. No real server can be made to list as a directory bucket does, or to stall on demand. */
async function serve(objects, { arrange = (keys) => keys.sort(), pageSize = 1000, tls, stallsOnce } = {}) {
  const requests = [];
  const handle = ({ url, headers }, response) => {
    const { pathname, searchParams: query } = new URL(url, "http://127.0.0.1");
    requests.push({ pathname, query, headers });
    if (!query.has("list-type")) {
      const content = objects.get(decodeURIComponent(pathname).replace(/^\/(?:lake\/)?/, ""));
      if (!content) return response.writeHead(404).end("<Error><Code>NoSuchKey</Code></Error>");
      const [from, to] = headers.range.match(/\d+/g).map(Number);
      const range = { "content-range": `bytes ${from}-${to}/${content.length}` };
      return response.writeHead(206, range).end(content.subarray(from, to + 1));
    }
    if (stallsOnce && requests.length === 1) return response.write("<ListBucketResult>");
    const [prefix, start] = [query.get("prefix"), Number(query.get("continuation-token"))];
    const cut = (key) => (query.has("delimiter") && key.slice(0, key.indexOf("/", prefix.length) + 1)) || key;
    const keys = arrange([...new Set([...objects.keys()].filter((key) => key.startsWith(prefix)).map(cut))]);
    const item = (key) =>
      key.endsWith("/")
        ? `<CommonPrefixes><Prefix>${key}</Prefix></CommonPrefixes>`
        : `<Contents><Key>${key}</Key><Size>${objects.get(key).length}</Size><LastModified>2027-01-02T04:00:00Z</LastModified></Contents>`;
    const end = start + pageSize;
    const next = end < keys.length ? `<NextContinuationToken>${end}</NextContinuationToken>` : "";
    response.end(`<ListBucketResult>${keys.slice(start, end).map(item).join("")}${next}</ListBucketResult>`);
  };
  const port = await listen(tls ? createTlsServer(tls, handle) : createServer(handle));
  const endpoint = `${tls ? "https" : "http"}://127.0.0.1:${port}`;
  setEnv({ AWS_ENDPOINT_URL: endpoint });
  return { requests, endpoint, port };
}

const readLog = async (bucket = "lake") => String(await (await open(`s3://${bucket}/logs/driver.log`)).read());

test.each([3, 150, 1000])("a listing in any order, in pages of %i, gives a table the same report", async (pageSize) => {
  const root = recording("mor-compaction-1.0.2").table();
  const files = readdirSync(root, { recursive: true }).map((path) => join(root, path));
  const objects = new Map(
    files.filter((file) => statSync(file).isFile()).map((file) => [`t/${relative(root, file)}`, readFileSync(file)]),
  );
  await serve(objects);
  const ordered = await tableHealth("s3://lake/t", { now: Date.UTC(2027, 0, 3) });
  const arrange = (keys) =>
    fc.sample(fc.shuffledSubarray(keys, { minLength: keys.length }), { seed: pageSize, numRuns: 1 })[0];
  const { requests } = await serve(objects, { arrange, pageSize });
  expect(await tableHealth("s3://lake/t", { now: Date.UTC(2027, 0, 3) })).toEqual(ordered);
  expect(requests.filter(({ query }) => query.has("start-after"))).toEqual([]);
});

test("a listing that loses its order after a long ordered start is refused, and not misread", async () => {
  const keys = Array.from({ length: 300 }, (_, index) => `t/${index % 3}/${index}`).sort();
  const arrange = (listed) => [...listed.slice(1), listed[0]];
  await serve(new Map(keys.map((key) => [key, Buffer.from("x")])), { arrange, pageSize: 200 });
  const walk = async () => {
    for await (const _ of (await open("s3://lake/t/")).walk());
  };
  await expect(walk()).rejects.toThrow("began to list its keys in order, and then did not");
});

test("AWS_DEFAULT_REGION wins over the profile's region, and AWS_REGION over both", async () => {
  const { requests } = await serve(LOG);
  setEnv({ AWS_CONFIG_FILE: scratchFile("[default]\nregion = eu-west-1\n"), AWS_DEFAULT_REGION: "ap-south-1" });
  await readLog();
  expect(requests.at(-1).headers.authorization).toContain("/ap-south-1/s3/");
  setEnv({ AWS_REGION: "us-west-2" });
  await readLog();
  expect(requests.at(-1).headers.authorization).toContain("/us-west-2/s3/");
});

test("a profile's endpoint_url gets the bucket in the path", async () => {
  const { requests, port } = await serve(LOG);
  const profile = scratchFile(`[default]\nendpoint_url = http://localhost:${port}\n`);
  // Were the profile ignored, the dead proxy would keep the request on this machine.
  setEnv({ AWS_ENDPOINT_URL: undefined, AWS_CONFIG_FILE: profile, HTTPS_PROXY: "http://127.0.0.1:1" });
  expect(await readLog()).toBe("a line\n");
  expect(requests[0].pathname).toBe("/lake/logs/driver.log");
});

test("the charges of a Requester Pays bucket are accepted only on request", async () => {
  const { requests } = await serve(LOG);
  const payers = async () => {
    requests.length = 0;
    await open("s3://lake/logs");
    return requests.map(({ headers }) => headers["x-amz-request-payer"]);
  };
  expect(await payers()).toEqual([undefined, undefined]);
  setEnv({ AWS_REQUEST_PAYER: "requester" });
  expect(await payers()).toEqual(["requester", "requester"]);
});

function certificate() {
  const dir = scratch();
  const names = "subjectAltName=IP:127.0.0.1,DNS:localhost,DNS:logs-123456789012.localhost";
  const flags = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key -out cert -subj /CN=test";
  execFileSync("openssl", [...flags.split(" "), "-addext", names], { cwd: dir, stdio: "ignore" });
  return { path: join(dir, "cert"), key: readFileSync(join(dir, "key")), cert: readFileSync(join(dir, "cert")) };
}

/** Leads every tunnel to one port on loopback, and lists the hosts that were asked for. */
async function startProxy(port) {
  const hosts = [];
  const proxy = createServer().on("connect", ({ url }, client) => {
    hosts.push(url);
    const server = connect(port, "127.0.0.1", () => client.write("HTTP/1.1 200 OK\r\n\r\n"));
    client.pipe(server.on("error", () => client.destroy())).pipe(client.on("error", () => server.destroy()));
  });
  setEnv({ HTTPS_PROXY: `http://127.0.0.1:${await listen(proxy)}` });
  return hosts;
}

test("AWS_CA_BUNDLE is trusted, directly and through HTTPS_PROXY, unless NO_PROXY names the server", async () => {
  const tls = certificate();
  const { port } = await serve(LOG, { tls });
  await expect(readLog()).rejects.toThrow(/self.signed certificate.*AWS_CA_BUNDLE/);
  setEnv({ AWS_CA_BUNDLE: `${tls.path}.gone` });
  await expect(readLog()).rejects.toThrow(/AWS_CA_BUNDLE names .*, which cannot be read/);
  setEnv({ AWS_CA_BUNDLE: tls.path });
  const hosts = await startProxy(port);
  setEnv({ NO_PROXY: "127.0.0.1" });
  expect([await readLog(), hosts]).toEqual(["a line\n", []]);
  setEnv({ NO_PROXY: undefined });
  expect([await readLog(), hosts[0]]).toEqual(["a line\n", `127.0.0.1:${port}`]);
});

test("an object of many ranges arrives whole over TLS, whose buffers are freed as they are read", async () => {
  const tls = certificate();
  const content = Buffer.from(Uint32Array.from({ length: 16 << 20 }, (_, at) => at).buffer);
  await serve(new Map([["large", content]]), { tls });
  setEnv({ AWS_CA_BUNDLE: tls.path });
  expect((await (await open("s3://lake/large")).read()).equals(content)).toBe(true);
});

test("an access point's ARN stands for a bucket, in the ARN's own region", async () => {
  const tls = certificate();
  const { port, requests } = await serve(LOG, { tls });
  const hosts = await startProxy(port);
  setEnv({ AWS_CA_BUNDLE: tls.path, AWS_ENDPOINT_URL: `https://localhost:${port}` });
  expect(await readLog("arn:aws:s3:eu-west-1:123456789012:accesspoint/logs")).toBe("a line\n");
  expect(hosts[0]).toBe(`logs-123456789012.localhost:${port}`);
  expect(requests[0].headers.authorization).toContain("/eu-west-1/s3/");
});

test("a listing that stalls in its body is asked for again", { timeout: 20_000 }, async () => {
  const { requests } = await serve(LOG, { stallsOnce: true });
  expect((await open("s3://lake/logs/")).kind).toBe("folder");
  expect(requests).toHaveLength(2);
});
