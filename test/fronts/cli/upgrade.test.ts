import { expect, test } from "vitest";
import { cli } from "../../support/cli.js";
import { seeded } from "../../support/upgrades.js";

test("exits with 0 whatever it finds, unless --fail-on holds", async () => {
  const [complex, plain] = [seeded("0.15.0", "complex"), seeded("0.15.0", "plain")];
  const [report, stopped, passed, untested] = await Promise.all([
    cli(["upgrade", complex, "--to", "1.1.1"]),
    cli(["upgrade", complex, "--to", "1.1.1", "--fail-on", "failed"]),
    cli([
      "upgrade",
      plain,
      "--to",
      "1.1.1",
      "--fail-on",
      "failed,critical",
      "--hoodie-conf",
      "hoodie.index.type=SIMPLE",
    ]),
    cli(["upgrade", plain, "--to", "1.1.1", "--fail-on", "failed"]),
  ]);
  expect([report.code, stopped.code, passed.code, untested.code]).toEqual([0, 3, 0, 2]);
  expect(untested.stderr).toMatch(/cannot be tested: it needs the writer/);
  expect(report.stdout).toMatch(/Will fail[\s\S]+Will change silently[\s\S]+Cannot be undone[\s\S]+Not examined/);
});

test("a sweep tells each table's upgrade, and its saved lines give the summary", async () => {
  const tables = ["complex", "plain"].map((name) => seeded("0.15.0", name));
  const { stdout } = await cli(["sweep", ...tables, "--upgrade-to", "1.2", "--jobs", "1"]);
  const lines = stdout.trim().split("\n");
  expect(lines.map((line) => JSON.parse(line).upgrade.findings[0].id)).toEqual([
    "complex-key-encoding",
    "late-updates",
  ]);
  const { upgrades } = JSON.parse((await cli(["sweep", "--saved", "-", "--json"], { input: stdout })).stdout);
  expect(upgrades).toContainEqual(expect.objectContaining({ id: "complex-key-encoding", effect: "fails", tables: 1 }));
  expect(upgrades).toContainEqual(expect.objectContaining({ id: "table-version-raised", tables: 2 }));
});
