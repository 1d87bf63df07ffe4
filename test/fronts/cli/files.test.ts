import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { writeOutput } from "../../../src/fronts/cli/files.js";
import { scratch } from "../../support/scratch.js";

test("writes a file and leaves nothing else", () => {
  const dir = scratch({ "page.html": "old" });
  writeOutput(join(dir, "page.html"), "new", []);
  expect(readdirSync(dir)).toEqual(["page.html"]);
  expect(readFileSync(join(dir, "page.html"), "utf8")).toBe("new");
});

test.each([
  ["logs/driver.log", "logs/driver.log", "one of the inputs"],
  ["logs/driver.log", "logs", "one of the inputs"],
  ["link", "logs/driver.log", "one of the inputs"],
  ["table/p/page.html", "logs", "inside the table"],
  ["shortcut/page.html", "logs", "inside the table"],
  ["absent/page.html", "logs", "does not exist"],
  ["logs", "table", "not a regular file"],
])("refuses to write %s when reading %s", (output, input, message) => {
  const dir = scratch({ "logs/driver.log": "kept", "table/.hoodie/hoodie.properties": "", "table/p/a": "" });
  symlinkSync(join(dir, "logs/driver.log"), join(dir, "link"));
  symlinkSync(join(dir, "table/p"), join(dir, "shortcut"));
  expect(() => writeOutput(join(dir, output), "new", [join(dir, input)])).toThrow(message);
  expect(readFileSync(join(dir, "logs/driver.log"), "utf8")).toBe("kept");
});
