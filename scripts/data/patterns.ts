// Validates catalog/patterns and catalog/ladders.

import { readdirSync, readFileSync } from "node:fs";
import { parse } from "yaml";
import { z } from "zod";
import type { Ladder } from "../../src/catalog/ladders.js";
import {
  CATEGORIES,
  fillSlots,
  GROUNDS,
  NEEDS,
  type Need,
  type Pattern,
  REPRO_SCRIPTS,
  SLOT,
  SYMPTOMS,
} from "../../src/catalog/patterns.js";
import { PatternChecker } from "../code-index/check-patterns.js";
import { showsSignature } from "../examples.js";
import { namesGroup, signature } from "../signature.js";
import { step } from "../step.js";

const text = z.string().min(1);
const version = z.string().regex(/^\d+\.\d+\.\d+$/);
const listOf = <Item extends z.ZodType>(item: Item) => z.array(item).default([]);
const flag = z.boolean().default(false);

const ladderSchema = z.strictObject({
  id: z.string().regex(/^L\d+$/),
  title: text,
  summary: text,
  steps: z.array(step),
});

const SOURCE_CODE = /^\w+'s source, \w/;
const MAINTAINER = /^A maintainer, https:/;

export const patternSchema = (ladderIds: string[]) =>
  z
    .strictObject({
      id: z.string().regex(/^HUDI-RCA-\d{3}$/),
      title: text,
      category: z.enum(CATEGORIES),
      mechanism: text,
      generic: flag,
      signatures: listOf(signature),
      symptoms: listOf(z.enum(SYMPTOMS)),
      needs: listOf(z.enum(Object.keys(NEEDS) as Need[])),
      questions: listOf(text),
      steps: z.array(step).min(1),
      ladders: listOf(z.enum(ladderIds)),
      settled: z.enum(GROUNDS).optional(),
      explainOnly: flag,
      repro: z.enum(REPRO_SCRIPTS).optional(),
      fixes: listOf(z.strictObject({ version, what: text, variants: z.array(text).optional() })),
      sources: z.array(text).min(1),
      reproduced: listOf(version),
      examples: z.strictObject({ match: listOf(text), miss: z.array(text).min(1) }),
    })
    .refine(({ needs, settled }) => settled || needs.length > 0, "say what evidence it needs, or that it is settled")
    .superRefine(({ signatures, examples }, context) => {
      for (const [index, one] of signatures.entries()) {
        // A candidate never decides, so a trace that shows only it is a counter-example.
        const shown = one.rank === "candidate" ? [...examples.match, ...examples.miss] : examples.match;
        if (shown.some((example) => showsSignature(example, one))) continue;
        context.addIssue({ code: "custom", path: ["signatures", index], message: "give an example of this signature" });
      }
    })
    .refine(
      ({ settled, reproduced }) => settled !== "run" || reproduced.length > 0,
      "list the releases of the run under `reproduced`",
    )
    .refine(
      ({ settled, sources }) => settled !== "source" || sources.some((source) => SOURCE_CODE.test(source)),
      "name the code under `sources`, as in: Hudi's source, HoodieMergeHandle",
    )
    .refine(
      ({ settled, sources }) => settled !== "maintainer" || sources.some((source) => MAINTAINER.test(source)),
      "cite the maintainer under `sources`, as in: A maintainer, https://...",
    )
    .refine(
      ({ steps, signatures }) =>
        steps
          .flatMap((one) => [...one.do.matchAll(SLOT)])
          .every(([, name = ""]) => signatures.some((one) => namesGroup(one, name))),
      "a slot of a step has no named group in any signature",
    )
    .transform(({ settled, steps, ...pattern }) => ({
      ...pattern,
      steps: steps.map(withTemplate),
      settled: settled !== undefined,
      settledBy: settled ?? null,
    }));

/** A step with slots gets its general words as its text, and keeps the slots for a diagnosis to fill. */
function withTemplate<Step extends { do: string }>(given: Step): Step & { template?: string } {
  const general = fillSlots(given.do, {});
  return general === given.do ? given : { ...given, do: general, template: given.do };
}

function readFolder<Item extends { id: string }>(folder: string, schema: z.ZodType<Item>): Item[] {
  const items = readdirSync(folder).map((name) => {
    const result = schema.safeParse(parse(readFileSync(`${folder}/${name}`, "utf8")));
    if (!result.success) throw new Error(`${folder}/${name}\n${z.prettifyError(result.error)}`);
    return result.data;
  });
  const repeated = items.find((item, index) => items.findIndex(({ id }) => id === item.id) < index);
  if (repeated) throw new Error(`${folder}: two files have the id ${repeated.id}`);
  return items.sort((a, b) => a.id.localeCompare(b.id, "en", { numeric: true }));
}

export function compile(): { ladders: Ladder[]; patterns: Pattern[] } {
  const ladders = readFolder("catalog/ladders", ladderSchema);
  const patterns = readFolder("catalog/patterns", patternSchema(ladders.map(({ id }) => id)));
  const checker = new PatternChecker();
  const faults = patterns.flatMap((pattern) => checker.faultsIn(pattern).map((fault) => `${pattern.id}: ${fault}`));
  if (faults.length > 0) throw new Error(`Hudi's jars contradict the catalog:\n${faults.join("\n")}`);
  return { ladders, patterns };
}
