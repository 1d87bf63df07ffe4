// Validates one step of a pattern or a ladder.
import { readdirSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import { z } from "zod";
import { findHazard } from "../src/catalog/hazards.js";
import { CONDITIONS, type Condition, ENGINES, type RemedyStep, settingsInWords } from "../src/catalog/ladders.js";
import type { LabOutcomes } from "../src/catalog/proofs.js";
import { lazy } from "../src/core/data.js";

const text = z.string().min(1);
const version = z.string().regex(/^\d+\.\d+\.\d+$/);

const fields = z.strictObject({
  do: text,
  set: z.record(z.string(), z.coerce.string()).optional(),
  otherJob: z.enum(["query", "writers"]).optional(),
  proof: text.optional(),
  loss: text.optional(),
  precondition: text.optional(),
  counterIntuitive: text.optional(),
  gate: z.enum(["decision", "destructive"]).optional(),
  when: z.enum(Object.keys(CONDITIONS) as Condition[]).optional(),
  engines: z.array(z.enum(ENGINES)).min(1).optional(),
  variants: z.array(text).optional(),
  since: version.optional(),
  before: version.optional(),
});

/** Ways to put into words a step that can change rows or drop history, with no setting to show it. */
const RISKY_WORDS =
  /\b(?:(?:to|use|with) a global index|downgrade the table|restore to|rolled back through|(?:table|it|index) rebuilt|unschedule|move the checkpoint|pass [^.]{0,40}--checkpoint|loosen validation)/i;
/** Other engines have no use for these keys. Those under `spark.hadoop.` they know without the prefix. */
const SPARK_KEY_IN_TEXT = /`spark\.(?!hadoop\.)/;

/** Names what makes a step able to change rows or drop history, or returns `null`. */
function findRisk({ do: words, set = {}, gate }: RemedyStep): string | null {
  const [key] =
    [...Object.entries(set), ...settingsInWords(words)].find(([name, value]) =>
      findHazard(name, value, null, [name]),
    ) ?? [];
  if (key) return `sets ${key}`;
  if (gate === "destructive") return "is destructive";
  const [risky] = RISKY_WORDS.exec(words) ?? [];
  return risky ? `says "${risky}"` : null;
}

const labOutcomes = lazy(() =>
  readdirSync("catalog/proofs").map((name) => ({
    release: basename(name, ".json"),
    ...(JSON.parse(readFileSync(`catalog/proofs/${name}`, "utf8")) as LabOutcomes),
  })),
);

/** A scenario that has not run, or has a claim that failed, proves nothing on that release. */
function withOutcome(given: RemedyStep): RemedyStep {
  const passed = labOutcomes().flatMap(({ release, scenarios }) => {
    const claims = scenarios[given.proof ?? ""]?.claims ?? [];
    return claims.length > 0 && claims.every(({ holds }) => holds) ? { release, claims } : [];
  });
  if (passed.length === 0) return given;
  const shows = [...new Set(passed.flatMap(({ claims }) => claims.map(({ claim }) => `${claim}.`)))];
  return { ...given, proven: { releases: passed.map(({ release }) => release), shows } };
}

export const step = fields
  .superRefine((given, context) => {
    const risk = findRisk(given);
    if ((risk || given.loss || given.precondition) && !(given.loss && given.precondition)) {
      context.addIssue(`the step ${risk ?? "can lose something"}, so give both its \`loss\` and its \`precondition\``);
    }
    if (given.loss && !given.proof) {
      context.addIssue("the step can lose something, so name as its `proof` the scenario that takes it in the lab");
    }
    if (SPARK_KEY_IN_TEXT.test(given.do) && !given.engines) {
      context.addIssue("the step names a key of Spark, so give its `engines`");
    }
  })
  .transform(withOutcome);
