// Large event logs, made by playing a recording again and again with its ids and times moved on.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, createReadStream, openSync, readFileSync, rmSync, writeSync } from "node:fs";
import { basename } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { recording } from "../support/recordings.ts";
import { generated } from "./measure.ts";

const ID = String.raw`(?<="(?:Job ID|Stage ID|RDD ID|ID|executionId|rootExecutionId)":|\\"id\\":\\"|execution\.(?:root\.)?id":")`;
const ID_IN_LIST = String.raw`(?<="(?:Stage|Parent) IDs":\[[\d,]{0,200})`;

/** The numbers that change, each by what stands before it. */
const NUMBERS = {
  id: String.raw`(?:${ID}|${ID_IN_LIST})\d+`,
  task: String.raw`(?<="(?:Task ID|Index|Partition ID)":)\d+`,
  slots: String.raw`(?<="(?:Number of Tasks|Total Cores)":)\d+`,
  batch: String.raw`(?<=batchId":"?|batch = )\d+`,
  time: String.raw`(?<=(?:Time|"time|"Timestamp)":)\d{13}\b`,
  date: String.raw`(?<="timestamp":")[\d:.T-]+Z`,
  instant: String.raw`\b20\d{15}\b`,
  metric: String.raw`(?<=(?:Run Time|CPU Time|Bytes Read|Records Read|Bytes Written|Write Time|"Update)":)[1-9]\d*`,
};
const NUMBER = new RegExp(
  `(?=\\d)(?:${Object.entries(NUMBERS)
    .map(([kind, pattern]) => `(?<${kind}>${pattern})`)
    .join("|")})`,
  "g",
);
const ONLY_FIRST = /^\{"Event":"[^"]*(?:LogStart|Added|EnvironmentUpdate|ApplicationStart|QueryStartedEvent)"/;
const ONLY_LAST = /^\{"Event":"[^"]*(?:ApplicationEnd|QueryTerminatedEvent)"/;
const TASK = /^\{"Event":"SparkListenerTask/;

/**
 * Writes a recording's log `plays` times over, as one application. Each task becomes `tasks` tasks with slightly
 * different metrics, on as many times the cores. With `firstTaskOnly`, each stage keeps one task.
 */
export function writeReplay(path, name, { plays = 1, tasks = 1, firstTaskOnly = false } = {}) {
  const lines = readFileSync(recording(name).eventLog, "utf8")
    .split("\n")
    .filter((line) => line && !(firstTaskOnly && TASK.test(line) && !line.includes('"Index":0,')))
    .map(takeApart);
  const moves = movesFor(lines, tasks);
  const file = openSync(path, "w");
  for (let play = 0; play < plays; play++) {
    for (const { texts, numbers, isTask, isFirstOnly, isLastOnly } of lines) {
      if ((isFirstOnly && play > 0) || (isLastOnly && play < plays - 1)) continue;
      let out = "";
      for (let twin = 0; twin < (isTask ? tasks : 1); twin++) {
        for (const [at, { kind, value }] of numbers.entries()) out += texts[at] + moves[kind](value, play, twin);
        out += `${texts.at(-1)}\n`;
      }
      writeSync(file, out);
    }
  }
  closeSync(file);
}

/** A batch job of 72 stages, nearly all of its bytes in task events. Each step of `scale` adds 703 tasks and 3.2 MB. */
export const taskHeavyLog = (scale = 150) =>
  generated(`task-heavy-${scale}`, (path) => writeReplay(path, "cow-bloom-1.2.0", { tasks: scale }));

/** The same job eleven times in one application: 5 GB, in stages that are no larger. */
export const manyStagesLog = () =>
  generated("many-stages", (path) => writeReplay(path, "cow-bloom-1.2.0", { tasks: 150, plays: 11 }));

/** The same job on 300 executors, so that ids, hosts and localities differ from task to task. */
export const clusterLog = () =>
  generated("cluster", async (path) => {
    const file = openSync(path, "w");
    for await (const line of createInterface({ input: createReadStream(await taskHeavyLog()) })) {
      const task = Number(/"Task ID":(\d+)/.exec(line)?.[1]);
      const id = 1 + ((task * 7919) % 300);
      const locality = ["PROCESS_LOCAL", "NODE_LOCAL", "RACK_LOCAL"][task % 3];
      const place = `"Executor ID":"${id}","Host":"ip-10-20-0-${id >> 1}.ec2.internal","Locality":"${locality}"`;
      writeSync(file, `${line.replace(/"Executor ID":"\w+","Host":"\w+","Locality":"\w+"/, place)}\n`);
    }
    closeSync(file);
  });

/** A streaming job with one task in each stage. A batch has 24 stages and 600 kB. */
export const jobHeavyLog = (batches = 5000) =>
  generated(`job-heavy-${batches}`, (path) =>
    writeReplay(path, "streaming-1.2.0", { plays: Math.ceil(batches / 4), firstTaskOnly: true }),
  );

/** The same job with all its tasks, six to a stage. Job and stage events are then 43% of a batch's 1.1 MB. */
export const streamingLog = (batches = 2000) =>
  generated(`streaming-${batches}`, (path) => writeReplay(path, "streaming-1.2.0", { plays: Math.ceil(batches / 4) }));

/** A month of that job, with one task in each stage. Its 30 GB are never stored: the `zstd` command packs them as they come. */
export const monthLog = () =>
  generated("month.zstd", async (path) => {
    const pipe = `${path}.pipe`;
    execFileSync("mkfifo", [pipe]);
    const packer = spawn("bash", ["-c", 'split -b 16M --filter="zstd -1 -q" "$0" > "$1"', pipe, path]);
    writeReplay(pipe, "streaming-1.2.0", { plays: 50_000 / 4, firstTaskOnly: true });
    await once(packer, "exit");
    rmSync(pipe);
  });

const pathTo = (file) => fileURLToPath(new URL(file, import.meta.url));

/** Spark 4 writes rolling parts in zstd by default. Spark 3.5 writes one file, in the codec that it is given. */
export const PACKINGS = { "zstd, rolling": ["zstd", true], zstd: ["zstd", false], lz4: ["lz4", false] };

/** A copy of a generated log as Spark's own writer packs it. It takes Java, and the Spark that the lab installs. */
export function packedLog(plain, packing) {
  const [codec, isRolling] = PACKINGS[packing];
  return generated(`${basename(plain)}${isRolling ? "-rolling-spark4" : "-spark"}.${codec}`, (path) => {
    // The lab runs these two releases of Hudi on Spark 4.0 and 3.5.
    const hudi = isRolling ? "1.2.1" : "1.2.0";
    const { sparkHome } = JSON.parse(execFileSync("bash", [pathTo("../../fixtures/lab/install"), hudi]));
    const java = ["-cp", `${sparkHome}/jars/*`, pathTo("EventLogPacker.java")];
    execFileSync("java", [...java, plain, codec, `${isRolling}`, path], { stdio: "pipe" });
  });
}

function takeApart(line) {
  const texts = [];
  const numbers = [];
  let from = 0;
  for (const { 0: text, index, groups } of line.matchAll(NUMBER)) {
    const kind = Object.keys(groups).find((name) => groups[name] !== undefined);
    texts.push(line.slice(from, index));
    numbers.push({ kind, value: kind === "date" ? Date.parse(text) : kind === "instant" ? timeOf(text) : +text });
    from = index + text.length;
  }
  texts.push(line.slice(from));
  const [isTask, isFirstOnly, isLastOnly] = [TASK, ONLY_FIRST, ONLY_LAST].map((kind) => kind.test(line));
  return { texts, numbers, isTask, isFirstOnly, isLastOnly };
}

function movesFor(lines, tasks) {
  const all = (kind) => lines.flatMap(({ numbers }) => numbers.filter((n) => n.kind === kind).map((n) => n.value));
  const [ids, batches, last] = ["id", "batch", "time"].map((kind) => all(kind).reduce((a, b) => Math.max(a, b), 0) + 1);
  const period = last - all("time").reduce((a, b) => Math.min(a, b));
  const iso = (time, play) => new Date(time + play * period).toISOString();
  return {
    id: (id, play) => id + play * ids,
    task: (id, _play, twin) => id * tasks + twin,
    slots: (slots) => slots * tasks,
    batch: (batch, play) => batch + play * batches,
    time: (time, play) => time + play * period,
    date: iso,
    instant: (time, play) => iso(time, play).replace(/\D/g, ""),
    metric: (value, play, twin) => value + Math.floor((value * (((play + twin) * 7919) % 101)) / 1000),
  };
}

const timeOf = (instant) => Date.parse(instant.replace(/(....)(..)(..)(..)(..)(..)(...)/, "$1-$2-$3T$4:$5:$6.$7Z"));
