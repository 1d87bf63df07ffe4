// The two `private-*` scenarios plant `zq...` wherever a run can carry user data, and `zqsecret...` for secrets.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { extract } from "tar";
import { describe, expect, onTestFinished, test } from "vitest";
import * as api from "../../src/index.js";
import { redacted } from "../../src/privacy/redaction.js";
import { renderHtml } from "../../src/render/html/page.js";
import { renderMarkdown } from "../../src/render/markdown.js";
import { renderTerminal } from "../../src/render/terminal/render.js";
import { cli } from "../support/cli.js";
import { connect } from "../support/mcp.js";
import { recording } from "../support/recordings.js";
import { scratch, scratchFile } from "../support/scratch.js";

const PRIVATE = /(?:zq[a-z]{3}|987650004321|10\.77\.66|7700112233|1987[-/]06).{0,80}/gi;
const SECRET = /zqsecret.{0,80}/i;

const data = recording("private-data-1.2.0");
const failure = recording("private-failure-0.15.0");
const orders = data.table("zqtenant/zqfolder/orders");
const failedOrders = failure.table("zqtenant/orders");
const scenario = (run) => join(run.dir, "scenario");
const dataEvidence = [data.driverLog, data.eventLog, scenario(data), orders];
const failureEvidence = [failure.driverLog, failure.eventLog, scenario(failure), failedOrders];

/** The page carries its data gzipped, in Base64. */
const withPayloads = (html) =>
  html.replace(/H4sI[\w+/]+=*/g, (payload) => String(gunzipSync(Buffer.from(payload, "base64"))));

async function everyFormat(report, viewName) {
  const view = (await import(`../../src/render/views/${viewName}.ts`)).view(report, { stages: true, verbose: true });
  const page = withPayloads(renderHtml(report, view));
  return [
    JSON.stringify(report),
    renderTerminal(view, { width: 10_000, colour: false }),
    renderMarkdown(view),
    page,
  ].join("\n");
}

const { instants } = await api.tableTimeline(orders);
const [fileId] = /[\da-f-]{36}-0/.exec(JSON.stringify(await api.tableShow(orders, instants[0].time)));
const CALLS = [
  ["diagnose", "a run", (options) => api.diagnose(dataEvidence, options)],
  ["diagnose", "a failure", (options) => api.diagnose(failureEvidence, options)],
  ["diagnose", "a driver log", (options) => api.diagnose([failure.driverLog], options)],
  ["diagnose", "an event log", (options) => api.diagnose([failure.eventLog], options)],
  ["phases", "a run", () => api.phases(data.eventLog, { tables: [orders] })],
  ["phases", "a failure", () => api.phases(failure.eventLog, { tables: [failedOrders] })],
  ["compare", "two runs", () => api.compare(data.eventLog, failure.eventLog)],
  ["trend", "a table", () => api.trend(orders)],
  ["config", "a run", (options) => api.checkConfig([data.eventLog, scenario(data), orders], options)],
  ["schema", "two tables", (options) => api.diffSchemas(orders, failedOrders, options)],
  ["repro", "a failure", (options) => api.repro(failureEvidence, options)],
  ["table-health", "a table", () => api.tableHealth(orders, { props: scenario(data), applyAllDefaults: true })],
  ["table-checkpoints", "a table", () => api.tableCheckpoints(orders)],
  ["table-timeline", "a table", () => api.tableTimeline(orders)],
  ["table-layout", "a table", () => api.tableLayout(failedOrders)],
  ["table-find", "a file group", () => api.tableFind(orders, fileId)],
  ...instants.map(({ time, action }) => ["table-show", action, () => api.tableShow(orders, time, { raw: true })]),
];

describe.each(CALLS)("%s of %s", (viewName, _, call) => {
  test("shows no secret", async () => {
    expect((await everyFormat(await call({}), viewName)).match(SECRET)).toBeNull();
  });
  test("shows nothing private once redacted", async () => {
    expect((await everyFormat(await redacted(call), viewName)).match(PRIVATE)).toBeNull();
  });
});

test("the markers are there to be found", async () => {
  const text = await everyFormat(await api.diagnose(failureEvidence), "diagnose");
  for (const marker of ["zqday", "zqapp", "zqtenant"]) expect(text).toContain(marker);
  for (const file of [failure.driverLog, failure.eventLog, scenario(data)])
    expect(readFileSync(file, "utf8")).toMatch(SECRET);
});

/** What the command prints, and each file that it packs. */
async function textsOfBundle(evidence) {
  const [file, cwd] = [join(scratch(), "bundle.tgz"), scratch()];
  const { code, stdout, stderr } = await cli(["bundle", ...evidence, "-o", file]);
  expect(code).toBe(0);
  extract({ file, cwd, sync: true });
  const texts = readdirSync(cwd).map((name) => {
    const bytes = readFileSync(join(cwd, name));
    return name + String(name.endsWith(".gz") ? gunzipSync(bytes) : bytes);
  });
  // The bundle's own folder has a random name, which can look like a marker.
  return [(stdout + stderr).replaceAll(file, ""), ...texts];
}

test.each([
  ["run", dataEvidence],
  ["failure", failureEvidence],
])("no file of the bundle of a %s holds a marker", async (_, evidence) => {
  const texts = await textsOfBundle(evidence);
  expect(texts.length).toBeGreaterThan(8);
  expect(texts.join("\n").match(PRIVATE)).toBeNull();
});

test("a log that Spark did not mask loses its secrets and its command line", async () => {
  const [, flags] = /^# submit: (.*)$/m.exec(readFileSync(scenario(data), "utf8"));
  const unmasked = readFileSync(data.eventLog, "utf8")
    .replace(
      /(?<="sun.java.command":")[^"]*/g,
      `org.apache.spark.deploy.SparkSubmit ${flags} zqjob.py --day 1987-06-05`,
    )
    .replace(/(?<=(?:password|secret\.key|windows\.net|jaas\.config)(?:=|":"))\*{9}\(redacted\)/g, "zqsecretValue");
  const log = scratchFile(unmasked);
  expect(await everyFormat(await api.compare(log, failure.eventLog), "compare")).not.toMatch(SECRET);
  expect(await everyFormat(await api.diagnose([log]), "diagnose")).not.toMatch(SECRET);
  expect((await textsOfBundle([log])).join("\n").match(PRIVATE)).toBeNull();
});

test("a message that repeats a setting's secret loses it, though the report does not show that setting", async () => {
  const message = "java.sql.SQLException: login refused for zqsecret9";
  const config = scratchFile("hoodie.table.name=orders\nhoodie.datasource.hive_sync.password=zqsecret9\n");
  expect((await api.diagnose([scratchFile(message), config])).cause.message).toBe("login refused for ********");

  const log = scratchFile(
    readFileSync(data.eventLog, "utf8")
      .replace('"Spark Properties":{', '$&"spark.billing.token":"zqsecret9",')
      .replaceAll('"Result":"JobSucceeded"', `"Result":"JobFailed","Exception":{"Message":"${message}"}`),
  );
  for (const command of ["diagnose", "phases", "sweep"]) {
    expect((await cli([command, log, "--json"])).stdout.match(/(?<=refused for )[^"]*/)[0]).toBe("********");
  }
});

test.each([
  "mismatched partition path, record partition: pending but trying to insert into partition: 17",
  "Failed to properly format partition-path (pending)",
  "Partition key parts [day] does not match with partition values [pending, 17]. Check partition strategy.",
  "Kafka topic:pending does not exist",
])("a common word or a short number is hidden where Hudi prints a value: %s", async (message) => {
  const trace = scratchFile(`org.apache.hudi.exception.HoodieException: ${message}`);
  const { cause, attribution } = await redacted((options) => api.diagnose([trace], options));
  expect(attribution.id).not.toBeNull();
  expect(JSON.stringify([cause.message, attribution.details, attribution.reasons])).not.toMatch(/pending|\b17\b/);
});

test("--redact reaches the terminal, the page and the warnings", async () => {
  const page = join(scratch(), "report.html");
  const damaged = scratchFile(`${readFileSync(data.eventLog, "utf8").slice(0, 90_000)}`, "zqcut");
  const { stdout, stderr } = await cli(["diagnose", damaged, ...failureEvidence, "--redact", "--html", page]);
  expect(stdout).toContain("HUDI-RCA-005");
  expect(stderr).toContain("warning:");
  expect([stdout, stderr, withPayloads(readFileSync(page, "utf8"))].join("\n").match(PRIVATE)).toBeNull();
});

test("--redact reaches an error", async () => {
  const { code, stderr } = await cli(["phases", "zqmissing/finance", "--redact"]);
  expect([code, stderr]).toEqual([
    2,
    expect.stringMatching(/^hudi-rca: path_\w+\/path_\w+: no such file or folder\n$/),
  ]);
  await expect(redacted(() => api.phases("zqmissing/finance"))).rejects.toThrow(/^path_\w+\/path_\w+: no such file/);
});

test("a sweep's lines and summaries hold no secret, and no marker once redacted", async () => {
  const inputs = [data.dir, failure.dir, join(data.dir, "zqmissing")];
  const printed = async (args, input) => Object.values(await cli(["sweep", ...args], { input })).join("\n");
  const plain = await cli(["sweep", ...inputs]);
  expect(new Set(plain.stdout.match(/(?<="kind":"sweep-)\w+/g))).toEqual(new Set(["run", "table", "error"]));
  expect(plain.stdout).toMatch(PRIVATE);
  expect(plain.stdout).not.toMatch(SECRET);
  const lines = await printed([...inputs, "--redact"]);
  const summary = await printed([...inputs, "--redact", "--markdown"]);
  const saved = await printed(["--saved", "--redact", "--json"], plain.stdout);
  for (const text of [lines, summary, saved]) {
    expect(text).toContain("HUDI-RCA-005");
    expect(text.match(PRIVATE)).toBeNull();
  }
});

const TOOL_CALLS = {
  diagnose: { paths: failureEvidence },
  phases: { eventLog: data.eventLog, tables: [orders], driverLog: data.driverLog },
  compare: { before: data.eventLog, after: failure.eventLog },
  config_check: { paths: [data.eventLog, orders], texts: [readFileSync(scenario(data), "utf8")] },
  schema_diff: { table: orders, incoming: failedOrders },
  table_health: { table: orders, props: scenario(data) },
  table_timeline: { table: orders },
  table_show: { table: orders, instant: "latest", raw: true },
  table_find: { table: orders, file: fileId },
  table_layout: { table: failedOrders },
  table_checkpoints: { table: orders },
  table_trend: { table: orders },
  table_duplicates: { table: orders },
  table_duplicates_query: { table: orders },
  table_record: { table: orders, key: "zqkey-1" },
  upgrade_check: { table: orders, to: "1.2.1", props: scenario(data) },
};

/** An overview, and every page of everything that it leaves out. */
async function allAnswers(server, tool, input) {
  const answers = [];
  const pending = [{}];
  for (const { detail, offset } of pending) {
    const answer = await server.answer(tool, { ...input, detail, offset });
    answers.push(answer);
    for (const pointer of Object.keys(answer.more)) pending.push({ detail: pointer });
    if (answer.nextOffset) pending.push({ detail, offset: answer.nextOffset });
  }
  return JSON.stringify(answers);
}

test.each([
  ["no secret", [], SECRET],
  ["no marker with --redact", ["--redact"], PRIVATE],
])("MCP's answers and errors hold %s", async (_, flags, marker) => {
  const server = await connect([data.dir, failure.dir, ...flags]);
  onTestFinished(() => server.client.close());
  expect(server.tools.map(({ name }) => name).filter((name) => !TOOL_CALLS[name])).toEqual(["explain"]);
  for (const [tool, input] of Object.entries(TOOL_CALLS)) {
    expect([tool, (await allAnswers(server, tool, input)).match(marker)]).toEqual([tool, null]);
  }
  const error = await server.answer("table_show", { table: join(orders, "zqmissing"), instant: "1" }).catch(String);
  expect([error, error.match(marker)]).toEqual([expect.stringContaining("no such file"), null]);
});
