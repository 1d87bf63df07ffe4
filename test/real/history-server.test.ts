import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { diagnose, phases } from "../../src/index.js";
import { cli } from "../support/cli.js";
import { recording } from "../support/recordings.js";

const healthy = recording("cow-bloom-1.2.0").eventLog;
const failed = recording("null-key-1.2.0").eventLog;
const logs = mkdtempSync(join(tmpdir(), "hudi-rca-history-"));
let base = "";

async function listening(handler) {
  const http = createServer(handler).listen(0, "127.0.0.1");
  await once(http, "listening");
  return { http, port: http.address().port };
}

beforeAll(async () => {
  const install = fileURLToPath(new URL("../../fixtures/lab/install", import.meta.url));
  const { sparkHome } = JSON.parse(execFileSync(install, ["1.2.0"], { encoding: "utf8" }));
  for (const log of [healthy, failed]) copyFileSync(log, join(logs, basename(log)));
  for (const [attempt, log] of [failed, healthy].entries()) {
    const ids = `"App ID":"application_1_7","App Attempt ID":"${attempt + 1}"`;
    writeFileSync(
      join(logs, `application_1_7_${attempt + 1}`),
      readFileSync(log, "utf8").replace(/"App ID":"[^"]+"/, ids),
    );
  }
  const { http, port } = await listening();
  await once(http.close(), "close");
  base = `http://127.0.0.1:${port}`;
  const settings = `-XX:TieredStopAtLevel=1 -Dspark.history.fs.logDirectory=${logs} -Dspark.history.ui.port=${port}`;
  const server = spawn(join(sparkHome, "bin/spark-class"), ["org.apache.spark.deploy.history.HistoryServer"], {
    env: { PATH: process.env.PATH, SPARK_HOME: sparkHome, SPARK_LOCAL_IP: "127.0.0.1", SPARK_HISTORY_OPTS: settings },
    stdio: "ignore",
  });
  const attempts = async () =>
    (await (await fetch(`${base}/api/v1/applications`)).json()).flatMap((app) => app.attempts);
  const stop = () => {
    server.kill();
    rmSync(logs, { recursive: true });
  };
  const hasReadAll = async () => expect(await attempts()).toHaveLength(4);
  await vi.waitFor(hasReadAll, { timeout: 120_000, interval: 500 }).catch((error) => {
    stop();
    throw error;
  });
  return stop;
});

test.each([
  "history/ID",
  "history/ID/stages/stage/?id=3&attempt=0",
  "api/v1/applications/ID",
  "api/v1/applications/ID/logs",
])("%s gives the same stages as the file, and so does the source that the report names", async (path) => {
  const report = await phases(`${base}/${path.replace("ID", basename(healthy))}`);
  expect(report.stages).toEqual((await phases(healthy)).stages);
  expect((await phases(report.source)).stages).toEqual(report.stages);
});

test("a failed application is diagnosed from its page", async () => {
  const { stdout } = await cli(["diagnose", `${base}/history/${basename(failed)}/jobs/`, "--json"]);
  const { id } = (await diagnose([failed])).attribution;
  expect(id).toMatch(/^HUDI-RCA/);
  expect(JSON.parse(stdout).attribution.id).toBe(id);
});

test("an address with an attempt gives that attempt, and one without gives the last", async () => {
  const stagesAt = async (location) => (await phases(location)).stages.length;
  expect(await stagesAt(`${base}/history/application_1_7/1/jobs/`)).toBe(await stagesAt(failed));
  expect(await stagesAt(`${base}/history/application_1_7`)).toBe(await stagesAt(healthy));
});

test("an unknown application, another page and a call with roots are each refused in words", async () => {
  await expect(phases(`${base}/history/application_9_9`)).rejects.toThrow(/does not know this application/);
  await expect(phases(`${base}/static/webui.css`)).rejects.toThrow(/not the URL of an application/);
  await expect(phases(`${base}/history/application_1_7`, { roots: [logs] })).rejects.toThrow(/URL cannot be read here/);
});

test("a password goes to the named server alone and is not printed, and a redirect is not followed", async () => {
  const requests = [];
  const { http, port } = await listening(({ url, headers }, response) => {
    requests.push([url, headers.authorization]);
    response.writeHead(302, { location: "/sign-in?next=1" }).end();
  });
  onTestFinished(() => http.close());
  const { stderr } = await cli(["phases", `http://ops:p%40ss-w0rd@127.0.0.1:${port}/spark/history/app-1/jobs/`]);
  expect(requests).toEqual([["/spark/api/v1/applications/app-1/logs", `Basic ${btoa("ops:p@ss-w0rd")}`]]);
  expect(stderr).toContain("redirects to /sign-in, which was not fetched");
  expect(stderr).not.toContain("w0rd");
});
