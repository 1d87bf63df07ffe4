// Each command on a small and a large input: as a new process, as a library call, and as a call to a running MCP server.
// ROUNDS sets how often a small input is timed. A large one is timed once on each front.
// ONLY is a regular expression that chooses rows by their input and command, such as "keys table".
import assert from "node:assert/strict";
import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import * as library from "../../dist/index.js";
import { BIN } from "../support/cli.ts";
import { thread } from "../support/driver-log.ts";
import { wideSchema } from "../support/generated-table.ts";
import { connect } from "../support/mcp.ts";
import { recording } from "../support/recordings.ts";
import { storedStates } from "../support/row-tables.ts";
import { startS3 } from "../support/s3.ts";
import { tablesOfKeys } from "./duplicates.bench.ts";
import { taskHeavyLog } from "./event-logs.ts";
import { generated, measure } from "./measure.ts";
import { benchTable } from "./table.bench.ts";

const ROUNDS = Number(process.env.ROUNDS ?? 5);
/** In characters of JSON: about 5,000 tokens. */
const LARGEST_ANSWER = 20_000;

const file = (name, text) => generated(name, (path) => writeFileSync(path, text));
const repeated = (length, line) => Array.from({ length }, (_, at) => line(at)).join("\n");

/** The commands that open data files. The last item of a case says what its command line or tool does differently. */
function keyCases(size, table) {
  const [symptom, to] = ["not-updated", "1.2.1"];
  const diagnose = (paths) => library.diagnose(paths, { symptom });
  return [
    ["table duplicates", library.tableDuplicates, { table }],
    ["table record", library.tableRecord, { table, key: "1" }],
    ["diagnose", diagnose, { paths: [table], symptom }, { args: [table, "--symptom", symptom] }],
    ["upgrade", library.checkUpgrade, { table, to }, { args: [table, "--to", to], tool: "upgrade_check" }],
  ].map((each) => [size, ...each]);
}

async function smallCases() {
  const { driverLog } = recording("dropped-column-1.2.0");
  const { eventLog } = recording("cow-simple-1.2.0");
  const after = recording("cow-bloom-1.2.0").eventLog;
  const table = recording("cow-simple-1.2.0").table();
  const config = await file("small.properties", "hoodie.table.name=trips\nhoodie.clean.automatik=true\n");
  const incoming = await file("small.sql", "create table trips (id string, fare double)");
  // The command, its library call, and its arguments by the names that its tool gives them.
  return [
    ["diagnose", library.diagnose, { paths: [driverLog] }],
    ["phases", library.phases, { eventLog }],
    ["compare", library.compare, { before: eventLog, after }],
    ["config check", library.checkConfig, { paths: [config] }],
    ["schema diff", library.diffSchemas, { table, incoming }],
    ["explain", library.explain, { topic: "HUDI-RCA-003" }],
    ["table health", library.tableHealth, { table }],
    ["table timeline", library.tableTimeline, { table }],
    ["table show", library.tableShow, { table, instant: "latest" }],
    ["table find", library.tableFind, { table, file: "00000000" }],
    ["table layout", library.tableLayout, { table }],
    ["table checkpoints", library.tableCheckpoints, { table }],
  ].map((each) => ["small", ...each]);
}

async function largeCases() {
  const log = readFileSync(recording("lock-wait-0.15.0").driverLog);
  const driverLog = await generated("driver-400-runs.log", (path) => {
    for (let run = 0; run < 400; run++) appendFileSync(path, log);
  });
  const blocked = (at) => thread(`task-${at}`, ["org.apache.hudi.client.transaction.lock.LockManager.lock"]);
  const dump = await file("threads-10000.txt", `Full thread dump OpenJDK:\n\n${repeated(10_000, blocked)}`);
  const config = await file(
    "keys-10000.properties",
    repeated(10_000, (at) => `hoodie.write.key${at}=true`),
  );
  const [stored, incoming] = [
    await file("long-10000.avsc", wideSchema(10_000)),
    await file("int-10000.avsc", wideSchema(10_000, "int")),
  ];
  const [eventLog, table] = [await taskHeavyLog(), await benchTable(9)];
  const ofTable = (name, call, more) => ["10,000 commits", `table ${name}`, call, { table, ...more }];
  return [
    ["a driver log of 210 MB", "diagnose", library.diagnose, { paths: [driverLog] }],
    ["10,000 threads", "diagnose", library.diagnose, { paths: [dump] }],
    ["an event log of 480 MB", "diagnose", library.diagnose, { paths: [eventLog] }],
    ["the same", "phases", library.phases, { eventLog }],
    ["two of the same", "compare", library.compare, { before: eventLog, after: eventLog }],
    ["10,000 keys", "config check", library.checkConfig, { paths: [config] }],
    ["10,000 columns", "schema diff", library.diffSchemas, { table: stored, incoming }],
    ofTable("health", library.tableHealth),
    ofTable("timeline", (table) => library.tableTimeline(table, { last: 30 })),
    ofTable("show", library.tableShow, { instant: "latest" }),
    ofTable("find", library.tableFind, { file: "00000007" }),
    ofTable("layout", library.tableLayout),
    ofTable("checkpoints", library.tableCheckpoints),
  ];
}

/** The cases whose command reads an event log, a driver log or a table, with those inputs uploaded. */
async function onS3(s3, cases) {
  const commands = ["diagnose", "phases", "table health", "table duplicates", "table record"];
  const urls = new Map();
  const paths = cases.flatMap(([, command, , { table, eventLog, paths = [] }]) =>
    commands.includes(command) ? [table, eventLog, ...paths].filter(Boolean) : [],
  );
  for (const path of new Set(paths)) urls.set(path, await s3.upload(path, `input-${urls.size}`));
  const moved = (value) => JSON.parse(JSON.stringify(value ?? {}), (_, each) => urls.get(each) ?? each);
  return cases
    .filter(([, command]) => commands.includes(command))
    .map(([size, command, call, input, more]) => [`${size}, on S3`, command, call, moved(input), moved(more)]);
}

async function medianMs(work, rounds = ROUNDS) {
  const times = [];
  while (times.length < rounds) {
    const start = performance.now();
    await work();
    times.push(performance.now() - start);
  }
  return Math.round(times.sort((a, b) => a - b)[rounds >> 1]);
}

export async function bench() {
  const s3 = await startS3();
  Object.assign(process.env, s3.env, { AWS_ENDPOINT_URL: s3.direct });
  try {
    return await timeAll(s3);
  } finally {
    await s3.stop();
  }
}

async function timeAll(s3) {
  const rows = [
    { command: "(node alone)", "command line ms": 1000 * (await measure(["-e", ""], { rounds: ROUNDS })).seconds },
    { command: "(mcp start)", "MCP ms": await medianMs(async () => (await connect()).client.close()) },
  ];
  const server = await connect([tmpdir(), "s3://lake"]);
  const onDisk = [
    ...(await smallCases()),
    ...keyCases("small, with keys", Object.values(storedStates("causes"))[0].table),
    ...(await largeCases()),
    ...keyCases("10 million keys", `${await tablesOfKeys()}/cow`),
  ];
  // The table of 10,000 commits has too many files to upload. `table-s3` times a table with many.
  const cases = [
    ...onDisk,
    ...(await onS3(
      s3,
      onDisk.filter(([size]) => size !== "10,000 commits"),
    )),
  ];
  for (const [size, command, call, input, { args, tool = command.replace(" ", "_") } = {}] of cases) {
    if (!new RegExp(process.env.ONLY ?? "").test(`${size} ${command}`)) continue;
    const [values, rounds] = [Object.values(input), size.startsWith("small") ? ROUNDS : 1];
    const { seconds, megabytes } = await measure([BIN, ...command.split(" "), ...(args ?? values.flat())], {
      rounds,
      exitCodes: [0, 3],
    });
    let answer = "";
    const ask = async () => {
      answer = JSON.stringify(await server.answer(tool, input));
    };
    rows.push({
      command,
      input: size,
      "command line ms": Math.round(1000 * seconds),
      "peak MB": megabytes,
      "library ms": await medianMs(() => call(...values), rounds),
      "MCP ms": await medianMs(ask, rounds),
      "MCP answer bytes": answer.length,
    });
    assert.ok(answer.length < LARGEST_ANSWER);
  }
  await server.client.close();
  return rows;
}
