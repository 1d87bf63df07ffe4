// Writes the words of Hudi's messages and keys in all indexed releases, which redaction then keeps.
import { writeFileSync } from "node:fs";
import { GAP, type IndexedMessage } from "../../src/catalog/code/model.js";
import { unique } from "../../src/core/collections.js";
import { pairsIn, storedPairs } from "../../src/privacy/word-pairs.js";

export function writePublicWords(messages: IndexedMessage[], keys: string[]): void {
  const texts = messages.map(([message]) => message.replaceAll(GAP, "{}"));
  // Only words in lower case, which leaves proper nouns out.
  const words = [...texts, ...keys].join(" ").match(/\b[a-z]{2,}\b/g) ?? [];
  writeFileSync("catalog/code/words.txt", `${unique(words).sort().join("\n")}\n`);
  writeFileSync("catalog/code/word-pairs.txt", storedPairs(texts.flatMap(pairsIn)));
}
