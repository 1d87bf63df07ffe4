import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect } from "vitest";
import { tableLayout, tableTimeline } from "../../src/api/table.ts";
import { unpackedOnce } from "./recordings.ts";

export const flinkRecordings = () =>
  unpackedOnce(fileURLToPath(new URL("../../fixtures/samples/flink.tar.br", import.meta.url)));

/** The paths in one recording of `fixtures/lab/flink/record`. */
export function flinkRun(name, folder = flinkRecordings()) {
  const [log, ddl, table] = ["jobmanager.log", "ddl.sql", "lake/orders"].map((file) => join(folder, name, file));
  const json = (file) => JSON.parse(readFileSync(join(folder, name, file), "utf8"));
  return { log, ddl, table, all: [log, ddl, table].filter(existsSync), json };
}

/** `oracle` is what `fixtures/lab/oracle/run` printed for the table. */
export async function expectHudisReading(table, oracle) {
  const { instants } = await tableTimeline(table, { archived: true });
  const { fileGroups, baseFiles, logFiles } = await tableLayout(table);
  const active = instants.filter(({ archived }) => !archived);
  const written = ({ time, state, writes }) =>
    [time, state, writes && [writes.files, writes.bytes, writes.records]].filter(Boolean);
  expect(oracle.unread).toEqual([]);
  expect(active.map(written)).toEqual(oracle.active.toSorted((a, b) => a.time.localeCompare(b.time)).map(written));
  expect(instants.length - active.length).toBe(new Set(oracle.archived.map(({ time }) => time)).size);
  expect({ fileGroups, baseFiles, logFiles }).toEqual(oracle.layout);
}
