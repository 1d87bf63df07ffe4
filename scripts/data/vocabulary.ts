// Compiles the words that redaction keeps: catalog/words.txt, and all that this program itself can say.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { StoredVocabulary } from "../../src/privacy/vocabulary.js";

/** Comments, the examples of a pattern and those of a command's help have invented names, which are never printed. */
const NEVER_SAID = /^\s*(?:\/\/|\/?\*|# ).*$|^examples:\n(?:[ \n].*\n)*/gm;
const INVENTED_PLACE = /^(?:s3a?|gs|hdfs|file):/;

function textsIn(folder: string): string[] {
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((file) => /\.(?:ts|yaml|json)$/.test(file))
    .map((file) => readFileSync(join(folder, file), "utf8").replace(NEVER_SAID, ""));
}

export function compile(): Record<string, StoredVocabulary> {
  const said = ["src", "catalog", "workflow"].flatMap(textsIn).join("\n");
  // In a signature, `\bfile\.txt` stands for `file.txt`.
  const text = said.replace(/\\[a-z]/gi, " ").replace(/\\(?=\W)/g, "");
  const all = (pattern: RegExp): string[] => [...new Set(text.match(pattern))];
  const words = [...all(/\b[a-z_]\w*/gi), ...all(/[A-Z]?[a-z]+|[A-Z]{2,}(?![a-z])/g), ...all(/\b\d{4,}\b/g)];
  const phrases = all(/\w[\w.:-]{0,80}(?:[/=]{1,2}[\w.*-]{1,80}){1,9}\/?/g);
  return {
    vocabulary: {
      own: [...new Set(words.map((word) => word.toLowerCase()))].join(" "),
      others: readFileSync("catalog/words.txt", "utf8").trim().replace(/\s+/g, " "),
      phrases: phrases
        .map((phrase) => phrase.replace(/\.+$/, ""))
        .filter((phrase) => !INVENTED_PLACE.test(phrase) && !phrase.endsWith(".js"))
        .join(" "),
    },
  };
}
