// Compiles what redaction keeps. What is public comes from catalog/ and workflow/ alone. The sentences of src/ serve
// only to keep this program's own prose readable, and are never applied to the text of an input.
import { readFileSync } from "node:fs";
import type { StoredVocabulary } from "../../src/privacy/vocabulary.js";
import { pairsIn, storedPairs } from "../../src/privacy/word-pairs.js";
import { printableText, readTextFiles, wordsIn } from "../own-text.js";

const listed = (name: string): string => readFileSync(`catalog/${name}.txt`, "utf8").trim();

/** `field=value` for each value that a report's type spells out, and which therefore cannot come from an input. */
function choicesIn(schema: string): string[] {
  const { definitions = {}, ...root } = JSON.parse(schema);
  type Node = { enum?: unknown[]; const?: unknown; $ref?: string; items?: Node | Node[]; anyOf?: Node[] };
  const valuesOf = (node: Node = {}, depth = 0): unknown[] => {
    const named = node.$ref && definitions[decodeURIComponent(node.$ref.replace("#/definitions/", ""))];
    const inner: Node[] = depth > 5 ? [] : [named || [], node.items ?? [], node.anyOf ?? []].flat();
    return [...(node.enum ?? [node.const]), ...inner.flatMap((one) => valuesOf(one, depth + 1))];
  };
  const choices: string[] = [];
  JSON.stringify([root, definitions], (key, fields) => {
    if (key !== "properties") return fields;
    for (const [field, node] of Object.entries<Node>(fields)) {
      for (const value of valuesOf(node)) if (typeof value === "string") choices.push(`${field}=${value}`);
    }
    return fields;
  });
  return choices;
}

export function compile(): Record<string, StoredVocabulary> {
  const catalog = readTextFiles("catalog", "workflow");
  const inCatalog = printableText(catalog);
  const examples = catalog.flatMap((file) => /^examples:\n(?:[ \n].*\n)*/m.exec(file) ?? []).join("\n");
  const inSource = printableText(readTextFiles("src"));
  return {
    vocabulary: {
      own: [listed("own-words"), ...wordsIn(inCatalog)].join("\n"),
      others: `${listed("words")}\n${listed("code/words")}`,
      ownPairs: `${listed("own-pairs")}\n${storedPairs(pairsIn(inCatalog))}`,
      otherPairs: `${listed("word-pairs")}\n${listed("code/word-pairs")}\n${storedPairs(pairsIn(examples))}`,
      saidPairs: storedPairs(pairsIn(inSource)),
      saidCode: [...new Set(`${inCatalog}\n${inSource}`.match(/(?<=[\s("]`)[^`\n]{2,200}(?=`)/g))]
        .filter((code) => !/\$\{|^\w+$/.test(code))
        .join("\n"),
      choices: [...new Set(readTextFiles("docs/schemas").flatMap(choicesIn))].join("\n"),
    },
  };
}
