// A setting that is spelled out in prose would skip the review.
import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { ladders, settingsInWords } from "../../../src/catalog/ladders.js";
import { patterns } from "../../../src/catalog/patterns.js";
import { findingRows } from "../../../src/render/findings.js";
import { configRules } from "../../../src/rules/config/index.js";
import { otherJob, proposeInWords } from "../../../src/rules/remedies/sentences.js";
import { runRules } from "../../../src/rules/rule.js";
import { History } from "../../support/history.js";

/** `hoodie.x=y` or `spark.x=y` anywhere, and in backticks any dotted key or a key that is filled in. */
const SETTING = /\b(?:hoodie|spark)\.[\w.]+=|\\`\$\{[\w.()" ]+\}=|`[a-z]+(?:\.[\w-]+)+=/;
const COMMENT = /^\s*(?:\/\/|\/?\*)/;

const linesBelow = (folder, ending) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => name.endsWith(ending))
    .flatMap((name) =>
      readFileSync(`${folder}/${name}`, "utf8")
        .split("\n")
        .map((line) => [name, line]),
    );

test("no rule, report or note on Hudi's code spells out a setting by itself", () => {
  const lines = [
    ...linesBelow("src/rules", ".ts"),
    ...linesBelow("src/reports", ".ts"),
    ...linesBelow("catalog/code", ".yaml"),
  ];
  const spelled = lines.filter(
    ([name, line]) => !name.endsWith("sentences.ts") && !COMMENT.test(line) && SETTING.test(line),
  );
  expect(spelled).toEqual([]);
});

test("a step spells out a setting only for another job, and in backticks, where the review finds it", () => {
  const faulty = [...patterns(), ...ladders()].filter(({ steps }) =>
    steps.some(
      (step) =>
        SETTING.test(step.do.replace(/`[\w.-]+=[^`]+`/g, "")) ||
        (settingsInWords(step.do).some(([key]) => /^(?:hoodie|spark)\./.test(key)) && !step.otherJob),
    ),
  );
  expect(faulty.map(({ id }) => id)).toEqual([]);
});

test("a setting in a sentence gets its companions and its loss, and is withheld where it would do nothing", () => {
  const say = (job, values) => proposeInWords(job, values, (settings) => `Set ${settings}.`);
  expect(say(otherJob("1.2.0"), { "hoodie.compact.inline": true })).toContain("`hoodie.compact.schedule.inline=false`");
  expect(say(otherJob("1.2.0"), { "hoodie.metadata.enable": false })).toMatch(/Can lose: .* Make sure: /);
  expect(say({ ...otherJob(), engine: "flink" }, { "spark.speculation": false })).toBe("");
});

test("a health check's setting is reviewed against the writer's", async () => {
  const cleanerWith = async (automatic) => {
    const settings = { "clean.automatic": automatic };
    const { checks } = await new History().times(30).health({ settings, applyAllDefaults: true });
    return checks.find(({ name }) => name === "cleaner");
  };
  expect(await cleanerWith("false")).toMatchObject({
    changes: [{ key: "hoodie.clean.automatic", current: "false", proposed: "true" }],
    loss: expect.any(String),
  });
  expect(await cleanerWith("true")).toMatchObject({ changes: [], action: expect.stringContaining("driver log") });
});

test.each([
  ["hoodie.index.typ=GLOBAL_BLOOM", "unknown-key", /global index/],
  ["hoodie.cleaner.commit.retained=1", "unknown-key", /deletes older file versions/],
  ["spark.hoodie.datasource.write.operation=insert_overwrite", "spark-prefix", /removes the rows/],
  ["hoodie.parquet.max.file.sise=1000", "unknown-key", /^nothing$/],
])("putting the key of %s right says what its value can then lose", async (setting, rule, loss) => {
  const [key, value] = setting.split("=");
  const facts = { settings: [{ key, value, origin: "" }], tableProperties: null, version: "0.15.0" };
  const { findings } = await runRules(configRules, facts);
  expect(findings.find(({ id }) => id === rule).loss ?? "nothing").toMatch(loss);
});

test("a direction is shown as a verb, and never as a value to paste", () => {
  const changes = [{ key: "write.tasks", current: "4", proposed: "higher" }];
  expect(findingRows({ changes, evidence: [] })).toEqual([["Raise", "`write.tasks` (now 4)"]]);
});
