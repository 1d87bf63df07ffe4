// Collects the text that this program can print, from which redaction's lists of public words are made.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** Comments, and the examples of a pattern, hold invented names and are never printed. */
const NEVER_SAID = /^\s*(?:\/\/|\/?\*|# ).*$| \/\/ .*$|^examples:\n(?:[ \n].*\n)*/gm;
/** Time zones are named after cities, which are values elsewhere. */
const TIME_ZONE = /\b(?:Africa|America|Asia|Atlantic|Australia|Europe|Indian|Pacific)\/[\w/]+/g;
/** The words in these files are searched for, and are never printed. */
const FINDS_SECRETS = /\bsecret-\w+\.ts$/;
const INVENTED_PLACE = /^(?:s3a?|gs|hdfs|file):/;

export function readTextFiles(...folders: string[]): string[] {
  return folders.flatMap((folder) =>
    readdirSync(folder, { recursive: true, encoding: "utf8" })
      .filter((file) => /\.(?:ts|yaml|json)$/.test(file) && !FINDS_SECRETS.test(file))
      .map((file) => readFileSync(join(folder, file), "utf8")),
  );
}

/** In a regular expression, `\bfile\.txt` stands for `file.txt`, and `is (?:absent|empty)` for two sentences. */
export function printableText(files: string[]): string {
  return files
    .map((file) => file.replace(NEVER_SAID, "").replace(TIME_ZONE, ""))
    .join("\n")
    .replace(/\\d\S*/g, "0")
    .replace(/\\[a-z]/gi, " ")
    .replace(/\\(?=\W)/g, "")
    .replace(/(\w{1,40} )?\(\?:([\w ,|'-]{1,300})\)\??( ?\w{1,40})?/g, (_, before = "", choices, after = "") =>
      [...choices.split("|"), ""].map((choice) => before + choice + after).join(" | "),
    );
}

/** Words in lower case, constants in capitals, and what looks like a path or a setting: links, `input/config`, `key=value`. */
export function wordsIn(text: string): string[] {
  const all = (pattern: RegExp): string[] => [...new Set(text.match(pattern))];
  const words = [/\b[a-z_]\w*/gi, /[A-Z]?[a-z]+|[A-Z]{2,}(?![a-z])/g, /\b\d{4,}\b/g, /\b[a-z]\w*(?:-[a-z]\w*)+/gi];
  const phrases = [
    /\w[\w.:-]{0,80}(?:[/=]{1,2}[\w.*-]{1,80}){1,9}\/?/g,
    /(?<=[\s`"'])[a-z][a-z-]*(?:\.[a-z]+)+(?=[\s`"])/g,
  ]
    .flatMap(all)
    .map((phrase) => phrase.replace(/\.+$/, ""))
    .filter((phrase) => !INVENTED_PLACE.test(phrase) && !phrase.endsWith(".js"));
  const constants = all(/(?<=["`|\s:[])[A-Z]{2,20}(?=["`|)\],]| [A-Z]{2})/g);
  return [...new Set([...words.flatMap(all).map((word) => word.toLowerCase()), ...constants, ...phrases])].sort();
}
