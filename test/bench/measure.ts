import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";

/** In kB. Not `maxRSS`, which a child inherits from the process that started it. */
export const PEAK =
  'parseInt(process.getBuiltinModule("fs").readFileSync("/proc/self/status","utf8").split("VmHWM:")[1])';
/** In microseconds, on all threads. */
const PROCESSOR_TIME = "process.cpuUsage().user+process.cpuUsage().system";
const REPORT_USE =
  'data:text/javascript,import{isMainThread}from"node:worker_threads";' +
  `if(isMainThread)process.on("exit",()=>console.error("used",${PEAK},${PROCESSOR_TIME}))`;

/** Runs Node with the arguments, and gives the median run's wall time, processor time and peak memory, start-up included. */
export async function measure(args, { rounds = 3, env = {}, exitCodes = [0] } = {}) {
  const runs = [];
  while (runs.length < rounds) {
    const start = performance.now();
    const child = spawn(process.execPath, ["--import", REPORT_USE, ...args], {
      env: { ...process.env, ...env },
      stdio: ["ignore", "pipe", "pipe"],
    });
    const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
    if (!exitCodes.includes(code)) throw new Error(`exit ${code}: ${stderr}`);
    const seconds = Math.round(performance.now() - start) / 1000;
    const [, peak, processorTime] = /used (\d+) (\d+)/.exec(stderr).map(Number);
    runs.push({
      seconds,
      processorSeconds: Math.round(processorTime / 1e4) / 100,
      megabytes: Math.round(peak / 1024),
      stdout,
    });
  }
  return runs.sort((a, b) => a.seconds - b.seconds)[rounds >> 1];
}

/** The path of a generated input, made by `make(path)` on first use and kept for later runs. */
export async function generated(name, make) {
  const dir = join(tmpdir(), "hudi-rca-bench");
  const path = join(dir, name);
  if (!existsSync(path)) {
    mkdirSync(dir, { recursive: true });
    rmSync(`${path}.partial`, { recursive: true, force: true });
    await make(`${path}.partial`);
    renameSync(`${path}.partial`, path);
  }
  return path;
}
