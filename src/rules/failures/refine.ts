// Applies the patterns' own code to the matches that a trace gave.
import { claim, type Facts, type PatternMatch } from "./facts.js";
import type { PatternCode, Refinement } from "./pattern-code.js";
import * as files from "./patterns/index.js";

export const PATTERN_CODE: readonly PatternCode[] = Object.values(files);

export const codeFor = (id: string): PatternCode | undefined => PATTERN_CODE.find(({ ids }) => ids.includes(id));

/**
 * Refines a match with all the other evidence. That can add the column, key, file or instant, and sometimes changes the
 * pattern.
 */
export async function refine(facts: Facts, match: PatternMatch): Promise<PatternMatch> {
  const faultsOf = (ids: string[] = []) => (facts.faults ?? []).filter(({ pattern }) => ids.includes(pattern ?? ""));
  const code = codeFor(match.id);
  const { restates, ...refinement }: Refinement =
    (await code?.refine?.(facts, match, faultsOf(code.followsFrom))) ?? {};
  const faults = faultsOf([refinement.id ?? match.id]);
  return {
    ...match,
    ...refinement,
    reasons: [
      ...(restates ? [] : match.reasons),
      ...(refinement.reasons ?? []),
      ...faults.map((fault) => claim(fault.finding.title, ...fault.finding.evidence)),
    ],
    settled: refinement.settled || faults.length > 0,
  };
}

/** The pattern that the evidence shows to be behind all of these matches, if there is one. */
export async function commonCause(facts: Facts, matches: PatternMatch[]): Promise<PatternMatch | null> {
  for (const { ids, takeOver } of PATTERN_CODE) {
    const explainsAll = matches.every(({ id }) => codeFor(id)?.followsFrom?.some((cause) => ids.includes(cause)));
    const cause = explainsAll && (await takeOver?.(facts));
    if (cause) return refine(facts, cause);
  }
  return null;
}
