// The upgrades that fixtures/lab/upgrade has run on real Hudi, and the tables that they began from.
import { appendFileSync, cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { unpackedOnce } from "./recordings.js";
import { scratch } from "./scratch.js";

const SAMPLES = fileURLToPath(new URL("../../fixtures/samples/upgrade", import.meta.url));
const tables = () => unpackedOnce(join(SAMPLES, "tables.tar.br"));

export const TRIALS = readFileSync(join(SAMPLES, "outcomes.jsonl"), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

export const trial = (from, table, to, change = "unchanged") =>
  TRIALS.find((one) => one.from === from && one.table === table && one.to === to && one.change === change);

export const seedsOf = (release) => join(tables(), "seeds", release);

/** A table as a release left it. With `properties` it is a copy, whose hoodie.properties ends in those lines. */
export function seeded(release, name, properties = {}) {
  const original = join(seedsOf(release), name, "table");
  if (Object.keys(properties).length === 0) return original;
  const copy = scratch();
  cpSync(original, copy, { recursive: true });
  appendFileSync(join(copy, ".hoodie/hoodie.properties"), `${pairs(properties).join("\n")}\n`);
  return copy;
}

/** The table of 0.15.0 with a complex key, after 1.1.1 has refused to write it. */
export const refusedTable = () => join(tables(), "trials/0.15.0_complex_1.1.1_unchanged/table");

export const pairs = (settings) => Object.entries(settings).map(([key, value]) => `${key}=${value}`);
