// A setting that is spelled out in prose would skip the review.
import { readdirSync, readFileSync } from "node:fs";
import { parseAst } from "rolldown/parseAst";
import { expect, test } from "vitest";
import { sourcesWithAdvice } from "../../../fixtures/lab/remedies/cases.js";
import { ladders, settingsInWords } from "../../../src/catalog/ladders.js";
import { patterns } from "../../../src/catalog/patterns.js";
import { findingRows } from "../../../src/render/findings.js";
import { configRules } from "../../../src/rules/config/index.js";
import { remedyForPending } from "../../../src/rules/health/ways-out.js";
import { reviewFinding } from "../../../src/rules/remedies/review.js";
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

const CHANGING_VERBS =
  "set|raise|lower|turn|switch|enable|disable|give|allow|pass|name|point|add|drop|remove|keep|have|use|leave|correct|run less|fewer|more";
/** A verb that opens a sentence or a clause is an order. */
const ORDER = new RegExp(`(?:^\\s*|[;,:] |\\b(?:and|or|then|also) )(?:${CHANGING_VERBS}) .*`, "i");
/** A dotted key, a constant that holds one, or a flag. To ask that writers agree on a key proposes no value. */
const NAMED = /(?<!the same |\bone )`([a-z]+(?:\.[a-z][\w-]*)+|[A-Z_]+_KEY|--[a-z-]+)(?: [^`]*)?`/g;
/** Files, Java's classes, and the flags that are not HoodieStreamer's or that only carry other settings. */
const NO_SETTING = new RegExp(
  [
    String.raw`\.(?:properties|backup|conf|xml|exe|dll)$|^(?:org|java)\.`,
    "^--(?:props|hoodie-conf|conf|jars|packages|add-opens|datalake-formats)$",
    "^--(?:apply-all-defaults|hudi-version|table|log|reader|result|sql|since|until)$",
  ].join("|"),
);

/** The keys and flags that a text orders the user to change. */
const orderedIn = (text) =>
  text
    .split(/\.(?: |$)/)
    .flatMap((sentence) => [...(ORDER.exec(sentence)?.[0] ?? "").matchAll(NAMED)].map(([, name]) => name))
    .filter((name) => !NO_SETTING.test(name));

/** Each text of a source file that may be advice. A constant or a key that is filled in stands as a name in capitals. */
function textsIn(node) {
  if (node === null || typeof node !== "object") return [];
  if (node.type === "Property" && ["about", "why", "title", "detail"].includes(node.key.name)) return [];
  const nested = Object.values(node).flatMap(textsIn);
  if (node.type === "Literal") return typeof node.value === "string" ? [node.value] : [];
  if (node.type !== "TemplateLiteral") return nested;
  const filled = node.expressions.map(({ name, property, callee }) =>
    /^(?:[A-Z_]+|key|option|spellingIn|\w+Option)$/.test(name ?? property?.name ?? callee?.name ?? "")
      ? "SOME_KEY"
      : "x",
  );
  return [node.quasis.map(({ value }, index) => value.cooked + (filled[index] ?? "")).join(""), ...nested];
}

test.each([
  ["If the lag grows, raise `--source-limit` or `hoodie.a.b`.", ["--source-limit", "hoodie.a.b"]],
  ["Turn clustering on. Fewer `write.tasks` also help.", ["write.tasks"]],
  ["Give HoodieStreamer `--checkpoint TOPIC,0:1`.", ["--checkpoint"]],
  ["Keep a copy of `hoodie.properties`. See whether `hoodie.a.b` is set.", []],
])("in %s, the search finds what is ordered", (text, names) => {
  expect(orderedIn(text)).toEqual(names);
});

test("no rule or report orders a change to a key or a flag in its own words", () => {
  const ordered = sourcesWithAdvice().flatMap(([path, source]) =>
    textsIn(parseAst(source, { lang: "ts" }))
      .filter((text) => orderedIn(text).length > 0)
      .map((text) => `${path}: ${text}`),
  );
  expect(ordered).toEqual([]);
});

test("a step that orders a change to a key or a flag has it in `set`, where the review finds it", () => {
  const ordered = [...patterns(), ...ladders()].flatMap(({ id, steps }) =>
    steps.flatMap((step) =>
      orderedIn(step.do)
        .filter((name) => !(name in (step.set ?? {})))
        .map((name) => `${id}: ${name}`),
    ),
  );
  expect(ordered).toEqual([]);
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

/** An order to flip a switch that names no key, such as "turn clustering back on". */
const FLIPS_A_SWITCH = /(?:^\s*|[.;,:] |\b(?:and|or|so|then) )(?:turn|switch) (?:(?!to )[\w-]+ ){0,5}(?:on|off)\b/i;

/** Leaves out the advice that stands beside settings, which the review withholds together with them. */
function withoutReviewed(node) {
  if (node === null || typeof node !== "object") return node;
  const fields = node.type === "ObjectExpression" ? node.properties.map(({ key }) => key?.name) : [];
  if (fields.includes("changes") || fields.includes("set")) return null;
  if (Array.isArray(node)) return node.map(withoutReviewed);
  return Object.fromEntries(Object.entries(node).map(([name, value]) => [name, withoutReviewed(value)]));
}

test("no rule turns something on or off in words alone", () => {
  const flips = sourcesWithAdvice().flatMap(([path, source]) =>
    textsIn(withoutReviewed(parseAst(source, { lang: "ts" })))
      .filter((text) => FLIPS_A_SWITCH.test(text))
      .map((text) => `${path}: ${text}`),
  );
  expect(flips).toEqual([]);
});

test.each([
  ["compaction", "hoodie.compact.inline=false", false, ["hoodie.compact.inline", "hoodie.compact.schedule.inline"]],
  ["compaction", "hoodie.compact.inline=true", false, []],
  ["compaction", "hoodie.compact.inline=false", { continuous: "true" }, []],
  [
    "clustering",
    "hoodie.clustering.schedule.inline=true",
    false,
    ["hoodie.clustering.inline", "hoodie.clustering.schedule.inline"],
  ],
  ["clustering", "hoodie.clustering.async.enabled=true", false, []],
])(
  "a pending %s, for a writer with %s and the flags %j, gets the settings %j",
  (kind, setting, streamerFlags, keys) => {
    const [key, value] = setting.split("=");
    const job = { settings: [{ key, value, origin: "" }], version: "0.15.0", streamerFlags };
    const { action, changes } = reviewFinding(remedyForPending({ kind }, job));
    expect(changes.map((change) => change.key)).toEqual(keys);
    expect(action).toContain(keys.length > 0 ? "Run the plan" : "Look in the driver log");
  },
);
