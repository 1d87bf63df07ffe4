import { execFile } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { open } from "../../src/io/open.ts";
import { findEventLogs } from "../../src/readers/spark/layout.ts";
import { BIN, cli } from "../support/cli.ts";
import { jsonLines, smallFleet } from "../support/fleet.ts";
import { scratch } from "../support/scratch.ts";

const run = promisify(execFile);
const pathTo = (relative) => fileURLToPath(new URL(relative, import.meta.url));

test("the Spark job gives the lines of one machine from two executors", { timeout: 900_000 }, async () => {
  const lab = JSON.parse((await run("bash", [pathTo("../../fixtures/lab/install"), "1.2.0"])).stdout);
  const fleet = smallFleet();
  const paths = ["logs", "lake/stuck", "missing", "lake/well", "logs/a-good", "logs/b-null-key"];
  const input = paths.map((path) => join(fleet, path)).join("\n");
  const work = scratch({ "paths.txt": input, "events/.keep": "" });
  const settings = {
    "spark.driver.host": "127.0.0.1",
    "spark.ui.enabled": false,
    "spark.eventLog.enabled": true,
    "spark.eventLog.dir": join(work, "events"),
    "spark.scheduler.minRegisteredResourcesRatio": 1,
    "spark.scheduler.maxRegisteredResourcesWaitingTime": "300s",
    "spark.cores.max": 2,
    "spark.local.dir": work,
  };
  const env = {
    // The command is named without its folder, as `hudi-rca` would be.
    PATH: `${dirname(process.execPath)}:${process.env.PATH}`,
    SPARK_HOME: lab.sparkHome,
    SPARK_SCALA_VERSION: "2.12",
    SPARK_LOCAL_IP: "127.0.0.1",
    SPARK_LOCAL_HOSTNAME: "127.0.0.1",
    PYSPARK_PYTHON: lab.python,
    JAVA_TOOL_OPTIONS: "-XX:TieredStopAtLevel=1",
  };
  await run(
    join(lab.sparkHome, "bin/spark-submit"),
    [
      ...["--master", "local-cluster[2,1,1024]"],
      ...Object.entries(settings).flatMap(([key, value]) => ["--conf", `${key}=${value}`]),
      ...[pathTo("../../docs/sweep-on-spark.py"), join(work, "paths.txt"), join(work, "out"), "node", BIN, "sweep"],
    ],
    { cwd: work, env, maxBuffer: 1 << 28 },
  );

  const parts = readdirSync(join(work, "out")).filter((name) => name.startsWith("part-"));
  const lines = parts.flatMap((name) => jsonLines(readFileSync(join(work, "out", name), "utf8")));
  expect(lines).toHaveLength(10);
  expect(lines).toEqual(jsonLines((await cli(["sweep"], { input })).stdout));
  const saved = await cli(["sweep", "--saved", join(work, "out"), "--json"]);
  expect(saved.stdout).toBe((await cli(["sweep", "--summary", "--json"], { input })).stdout);

  const [log] = await findEventLogs(await open(join(work, "events")));
  const events = jsonLines(readFileSync(log.location, "utf8"));
  const piping = events.filter((event) => event.Event === "SparkListenerTaskEnd" && event["Stage ID"] === 1);
  expect(new Set(piping.map((event) => event["Task Info"]["Executor ID"])).size).toBe(2);
});
