import { expect, test } from "vitest";
import { InputError } from "../../src/core/errors.js";
import { noteSecretSettings } from "../../src/core/known-secrets.js";
import * as library from "../../src/index.js";
import { isLibraryCall, libraryCall } from "../../src/privacy/exit.js";
import { appStart, event, logOf } from "../readers/spark/events.js";
import { scratchFile } from "../support/scratch.js";

test("every call of the library leaves through the exit", () => {
  // `sweep` yields lines, each of which it masks. The others build no report.
  const others = ["InputError", "Redaction", "redacted", "refuseBadOptions", "sweep"];
  const unwrapped = Object.entries(library).filter(([, call]) => typeof call === "function" && !isLibraryCall(call));
  expect(unwrapped.map(([name]) => name).filter((name) => !others.includes(name))).toEqual([]);
});

const reading = (password, then) =>
  libraryCall(async () => {
    await Promise.resolve();
    noteSecretSettings([["db.password", password]]);
    return then();
  })();

test.each(["s3cr/et&77", "s3cr%2Fet%2677", "s3cr/et…"])("a secret that a reader met is masked in %s", async (echo) => {
  const { name } = await reading("s3cr/et&77", () => ({ name: `load ${echo}` }));
  expect(name).toMatch(/^load \*{8}…?$/);
});

test("an error is masked, and keeps its class", async () => {
  const error = await reading("hunter2x", () => Promise.reject(new InputError("no file hunter2x"))).catch((e) => e);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message + error.stack).not.toContain("hunter2x");
});

test("calls that run side by side do not share their secrets", async () => {
  const report = () => ({ text: "first-1 second-2" });
  expect(await Promise.all([reading("first-1", report), reading("second-2", report)])).toEqual([
    { text: "******** second-2" },
    { text: "first-1 ********" },
  ]);
});

test("a secret among an event log's Hadoop properties is masked where the log repeats it", async () => {
  const environment = event("EnvironmentUpdate", {
    "Hadoop Properties": { "fs.azure.account.key.lake": "made-up-key-71" },
  });
  const log = scratchFile(logOf(environment, appStart("app-1", { "App Name": "load made-up-key-71" })));
  expect((await library.phases(log)).application.name).toBe("load ********");
});

test("texts that differ only in an instant are each masked, and keep their own instant", () => {
  const texts = ["20270102034026101", "20270102034029999"].map((instant) => `at ${instant} with password=hunter2x`);
  expect(libraryCall(() => ({ texts }))().texts).toEqual(texts.map((text) => text.replace("hunter2x", "********")));
});
