// Estimates how often a regular expression can backtrack, so that the build refuses one that a long line could stall.
//
// A repetition such as `\S{1,200}` leaves the engine a choice only when what follows can start with a character that the
// repetition also matches. The choices of such repetitions multiply, and their product bounds the attempts at one position.
import { type AST, parseRegExpLiteral } from "@eslint-community/regexpp";

/** The part of an expression that is still to be matched. */
interface Rest {
  /** The characters that it can start with, one bit for each ASCII code. */
  starts: bigint;
  attempts: number;
}

const END: Rest = { starts: 0n, attempts: 1 };
const ASCII = Array.from({ length: 128 }, (_, code) => String.fromCharCode(code));
const ANY_CHARACTER = (1n << 128n) - 1n;

/** The most ways in which the expression can fail at one position. Infinite when it has an unbounded repetition or repeats a group. */
export function countAttempts(source: string): number {
  return eitherOf(parseRegExpLiteral(new RegExp(source)).pattern.alternatives, END).attempts;
}

function eitherOf(alternatives: AST.Alternative[], rest: Rest): Rest {
  return alternatives.map(({ elements }) => elements.reduceRight(precede, rest)).reduce(merge);
}

function merge(one: Rest, other: Rest): Rest {
  return { starts: one.starts | other.starts, attempts: Math.max(one.attempts, other.attempts) };
}

function precede(rest: Rest, element: AST.Element): Rest {
  switch (element.type) {
    case "Group":
    case "CapturingGroup":
      return eitherOf(element.alternatives, rest);
    case "Assertion":
      if (!("alternatives" in element)) return rest;
      return { ...rest, attempts: rest.attempts + eitherOf(element.alternatives, END).attempts };
    case "Backreference":
      return { ...rest, starts: ANY_CHARACTER };
    case "Quantifier":
      return repeat(rest, element);
    case "Character":
      return { ...rest, starts: 1n << BigInt(element.value) };
    default:
      return { ...rest, starts: charactersMatching(element.raw) };
  }
}

function repeat(rest: Rest, { element, min, max }: AST.Quantifier): Rest {
  const once = precede(rest, element);
  const repeatsGroup = max > 1 && "alternatives" in element;
  if (max === Infinity || repeatsGroup) return { ...once, attempts: Infinity };
  const choices = max > 1 && once.starts & rest.starts ? max - min + 1 : 1;
  const repeated = { ...once, attempts: once.attempts * choices };
  return min === 0 ? merge(repeated, rest) : repeated;
}

const characterSets = new Map<string, bigint>();

function charactersMatching(set: string): bigint {
  const bits =
    characterSets.get(set) ??
    ASCII.reduce((found, character, code) => (RegExp(set).test(character) ? found | (1n << BigInt(code)) : found), 0n);
  characterSets.set(set, bits);
  return bits;
}
