import { createHash } from "node:crypto";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { extract } from "tar";

const RUNS = fileURLToPath(new URL("../../fixtures/runs", import.meta.url));
const CACHE = join(tmpdir(), "hudi-rca-recordings");

export const recordingNames = () => readdirSync(RUNS).map((file) => file.replace(/\.tar\.br$/, ""));

/** The paths in a recording of `fixtures/runs`, unpacked once for all tests. Copy a file before you change it. */
export function recording(name) {
  const dir = join(unpackedOnce(join(RUNS, `${name}.tar.br`)), name);
  const eventLog = readdirSync(dir).find((file) => /^(local-|app-|eventlog_v2_)/.test(file));
  return {
    dir,
    eventLog: eventLog && join(dir, eventLog),
    driverLog: join(dir, "driver.log"),
    table: (table = "trips") => join(dir, "lake", table),
    has: (file) => existsSync(join(dir, file)),
    json: (file) => JSON.parse(readFileSync(join(dir, file), "utf8")),
  };
}

/** The folder that holds an archive's files. All tests share it. */
export function unpackedOnce(archive) {
  const cached = join(CACHE, createHash("sha1").update(readFileSync(archive)).digest("hex"));
  if (!existsSync(cached)) unpack(archive, cached);
  return cached;
}

function unpack(file, target) {
  mkdirSync(CACHE, { recursive: true });
  const cwd = mkdtempSync(`${target}.`);
  extract({ file, cwd, sync: true, brotli: true, maxDecompressionRatio: Infinity });
  try {
    renameSync(cwd, target);
  } catch {
    // Another test process unpacked it first.
    rmSync(cwd, { recursive: true });
  }
}
