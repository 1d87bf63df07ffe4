// Finds plain text without which a regular expression cannot match. A diagnosis looks for that text first,
// which is far cheaper than compiling every expression of the catalog.
import { type AST, parseRegExpLiteral } from "@eslint-community/regexpp";
import { maxBy } from "../src/core/collections.js";

/** Every match contains one of these texts. An expression that demands no fixed text gives the empty text. */
export function findCues(source: string): string[] {
  return cuesOfAlternatives(parseRegExpLiteral(new RegExp(source)).pattern.alternatives);
}

/** Each alternative gives its best choice of cues, which is the one whose shortest text is longest. */
function cuesOfAlternatives(alternatives: AST.Alternative[]): string[] {
  return alternatives.flatMap(({ elements }) => {
    const choices = [...literalRuns(elements).map((run) => [run]), ...elements.flatMap(groupCues)];
    return maxBy(choices, (cues) => Math.min(...cues.map((cue) => cue.length))) ?? [""];
  });
}

function groupCues(element: AST.Element): string[][] {
  return element.type === "Group" || element.type === "CapturingGroup"
    ? [cuesOfAlternatives(element.alternatives)]
    : [];
}

/** The stretches of literal characters between the other elements. */
function literalRuns(elements: AST.Element[]): string[] {
  const BREAK = "\0";
  const characters = elements.map((element) =>
    element.type === "Character" ? String.fromCodePoint(element.value) : BREAK,
  );
  return characters.join("").split(BREAK);
}
