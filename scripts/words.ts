// Writes the checked-in lists of this program's own words, and of their pairs. Only this command changes them, so no
// edit in src/ changes what redaction hides. Read the difference before you commit it: each new word becomes public.
import { writeFileSync } from "node:fs";
import { pairsIn, storedPairs } from "../src/privacy/word-pairs.js";
import { printableText, readTextFiles, wordsIn } from "./own-text.js";

const said = printableText(readTextFiles("src"));
writeFileSync("catalog/own-words.txt", `${wordsIn(said).join("\n")}\n`);
writeFileSync("catalog/own-pairs.txt", storedPairs(pairsIn(said)));
