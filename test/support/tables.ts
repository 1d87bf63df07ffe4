import { cpSync, readdirSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { open } from "../../src/io/open.js";
import { openTable } from "../../src/readers/hudi/table.js";
import { recording } from "./recordings.js";
import { scratch } from "./scratch.js";

export const TABLE_SAMPLES = fileURLToPath(new URL("../../fixtures/samples/tables", import.meta.url));

export const tableAt = async (path) => openTable(await open(path));
export const recordedTable = (name) => tableAt(recording(name).table());

/** A copy of a recorded table that a test may change. */
export function copyOf(name) {
  const copy = join(scratch(), "trips");
  cpSync(recording(name).table(), copy, { recursive: true, preserveTimestamps: true });
  return copy;
}

export const pathsIn = (dir) => readdirSync(dir, { recursive: true, encoding: "utf8" }).sort();

export function touchAll(dir, epoch) {
  for (const path of pathsIn(dir)) utimesSync(join(dir, path), epoch / 1000, epoch / 1000);
}

/** A table of empty files: `.hoodie` gets the properties and the instants, and the root gets the rest. */
export function sketch({ properties = "", instants = [], files = {} }) {
  return scratch({
    ".hoodie/hoodie.properties": `${properties}\nhoodie.table.name=t\n`,
    ...Object.fromEntries(instants.map((name) => [`.hoodie/${name}`, ""])),
    ...files,
  });
}
