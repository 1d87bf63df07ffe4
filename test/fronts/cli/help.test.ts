import { afterEach, expect, test, vi } from "vitest";
import { main } from "../../../src/fronts/cli/main.js";
import { scratch } from "../../support/scratch.js";

const TABLE = ["health", "timeline", "show", "find", "layout", "checkpoints"].map((name) => `table ${name}`);
const READERS = ["diagnose", "phases", "compare", "config check", "schema diff", "repro", "bundle", ...TABLE];

async function run(args) {
  const written = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) {
    vi.spyOn(process[name], "on").mockReturnThis();
    vi.spyOn(process[name], "write").mockImplementation((text) => {
      written[name] += text;
      return true;
    });
  }
  await main(args);
  return { ...written, code: process.exitCode };
}

afterEach(() => {
  process.exitCode = 0;
  vi.restoreAllMocks();
});

test.each(READERS)("each example of %s gets as far as its first input", async (command) => {
  const { stdout } = await run([...command.split(" "), "--help"]);
  const examples = stdout.match(/(?<=^ {2}hudi-rca ).*/gm);
  expect(examples.length).toBeGreaterThan(0);
  const absent = `${scratch()}/absent`;
  for (const example of examples) {
    const words = example.replace(/ [<>] .*/, "").split(" ");
    const { code, stderr } = await run(words.map((word) => (/^s3:|^-$/.test(word) ? absent : word)));
    expect([code, stderr], example).toEqual([2, expect.stringMatching(/^hudi-rca: \S+: no such file or folder\n$/)]);
  }
});
