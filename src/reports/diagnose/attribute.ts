// Decides which failure pattern the evidence establishes, if any, and which others remain candidates.

import { CONFIDENCES, type Confidence, pattern, patterns } from "../../catalog/patterns.js";
import { groupBy, minBy, present, unique } from "../../core/collections.js";
import { besidePattern, type CodeAnswer, readCode } from "../../rules/failures/code/read-code.js";
import { describeJob } from "../../rules/failures/conditions.js";
import { type Claim, claim, type Facts, type Failure, type PatternMatch } from "../../rules/failures/facts.js";
import { matchTrace } from "../../rules/failures/match.js";
import { matchLoggedMessages } from "../../rules/failures/messages.js";
import {
  isAnonymous,
  isInQuery,
  mentionsHudi,
  showsItsProgram,
  userCodeIn,
  wholeText,
} from "../../rules/failures/origin.js";
import { commonCause, refine } from "../../rules/failures/refine.js";
import { proposeInWords } from "../../rules/remedies/sentences.js";
import type { Attribution, Candidate } from "./report.js";

export interface Conclusion {
  attribution: Attribution;
  candidates: Candidate[];
  code: CodeAnswer | null;
}

/**
 * `answers` holds the matches of the rules that explain the symptom.
 * `ruledOut` holds the ids of patterns that other evidence contradicts.
 */
export async function attribute(
  facts: Facts,
  answers: PatternMatch[],
  ruledOut: readonly string[],
): Promise<Conclusion> {
  const { failure, symptom, evidence } = facts;
  if (failure) return attributeFailure(facts, failure);
  if (symptom) return attributeSymptom(facts, answers, ruledOut);
  // Someone who pastes only a few lines of a log is asking about those lines, so they are matched even without a
  // failure.
  const [pasted, ...others] = evidence.logs
    .filter(({ kind }) => kind === "trace")
    .flatMap(matchLoggedMessages)
    .filter(({ id }) => !ruledOut.includes(id));
  return buildConclusion(pasted && (await refine(facts, pasted)), others);
}

async function attributeFailure(facts: Facts, failure: Failure): Promise<Conclusion> {
  const { behind, phase, stage } = failure;
  const read = readCode(facts, behind ?? failure);
  const inHudi = stage ? stage.call.phase !== "non-hudi" : read.isHudis || isHudis(facts, failure);
  const matches = matchTrace(behind ?? failure, { phase, inHudi });
  const refined = (suspects: PatternMatch[]) => Promise.all(suspects.map((suspect) => refine(facts, suspect)));
  const [best, candidates] = await Promise.all([refined(matches.best), refined(matches.candidates)]);

  const borneOut = (best.length > 0 ? best : candidates).filter(({ settled }) => settled);
  const [matched] = [best, borneOut].find((suspects) => suspects.length === 1) ?? [];
  const chosen = (await commonCause(facts, best)) ?? matched;
  const open = chosen?.settled ? [] : [...best, ...candidates];
  const origin = findOutsideOrigin(failure, inHudi, chosen);
  const { attribution, ...rest } = buildConclusion(chosen, origin?.kind === "user-code" ? [] : open);
  const reasons = [
    origin?.claim,
    ...attribution.reasons,
    !chosen && !origin && hiddenByStreamer(failure, facts),
  ].filter(present);
  const code = origin ? null : chosen ? besidePattern(read, chosen.id) : read;
  return { ...rest, code, attribution: { ...attribution, origin: origin?.kind ?? null, reasons } };
}

/** HoodieStreamer's row sources hide the real error behind a null pointer, unless they are told not to. */
function hiddenByStreamer({ trace, at }: Failure, facts: Facts): Claim | null {
  if (!trace.cause.class.endsWith("NullPointerException") || trace.firstHudiFrame) return null;
  const rerun = proposeInWords(
    describeJob(facts),
    { "hoodie.streamer.row.throw.explicit.exceptions": "true" },
    (setting) => ` With HoodieStreamer, one run with ${setting} shows the real error.`,
  );
  return claim(`No frame is Hudi's or yours.${rerun}`, at);
}

/**
 * Whether the failure comes from a Hudi job. If the trace does not show which program threw it, it is assumed to come
 * from the Hudi job that the other evidence shows.
 */
function isHudis({ hudiVersion, writers, tableProperties }: Facts, failure: Failure): boolean {
  const otherSigns = Boolean(hudiVersion ?? writers[0] ?? tableProperties);
  return mentionsHudi(wholeText(failure)) || (otherSigns && isAnonymous(failure.trace));
}

function findOutsideOrigin(
  failure: Failure,
  inHudi: boolean,
  chosen: PatternMatch | undefined,
): { kind: Attribution["origin"]; claim: Claim } | null {
  const { trace, at } = failure.behind ?? failure;
  if (chosen && !pattern(chosen.id)?.generic) return null;
  if (!inHudi) {
    const text = "Nothing in this failure shows Hudi at work. If the trace is whole, the fault lies elsewhere.";
    return chosen || !(failure.stage || showsItsProgram(trace)) ? null : { kind: "not-hudi", claim: claim(text, at) };
  }
  const thrower = userCodeIn(trace);
  if (thrower)
    return { kind: "user-code", claim: claim(`It was thrown by ${thrower}, which is no part of Hudi or Spark.`, at) };
  const inQuery = isInQuery(trace) && failure.phase !== "query";
  const text =
    "It was thrown while Spark evaluated your own query. Hudi is in the trace only because its write set that query off.";
  return inQuery ? { kind: "user-code", claim: claim(text, at) } : null;
}

function attributeSymptom(facts: Facts, answers: PatternMatch[], ruledOut: readonly string[]): Conclusion {
  const possible = patterns().filter(
    ({ id, symptoms }) => symptoms.some((one) => one === facts.symptom) && !ruledOut.includes(id),
  );
  const faults = (facts.faults ?? []).flatMap(({ pattern: id, finding: { title, evidence } }): PatternMatch[] =>
    id ? [{ id, confidence: "high", reasons: [claim(title, ...evidence)], details: {}, settled: true }] : [],
  );
  const suspects = [...faults, ...answers, ...facts.evidence.logs.flatMap(matchLoggedMessages)].filter(({ id }) =>
    possible.some((one) => one.id === id),
  );
  const best = minBy(suspects, ({ confidence }) => CONFIDENCES.indexOf(confidence));
  // Several checks can show one pattern, and each has something of its own to say.
  const reasons = unique([best, ...suspects]).flatMap((one) => (one && one.id === best?.id ? one.reasons : []));
  const chosen = !best || best.confidence === "low" ? undefined : { ...best, reasons };
  const unseen = possible.map(({ id }): PatternMatch => ({ id, confidence: "low", reasons: [], details: {} }));
  return buildConclusion(chosen, chosen?.settled ? suspects : [...suspects, ...unseen]);
}

export function buildConclusion(chosen: PatternMatch | undefined, others: PatternMatch[]): Conclusion {
  const entry = chosen && pattern(chosen.id);
  const rivals = groupBy(
    others.filter(({ id }) => id !== chosen?.id),
    ({ id }) => id,
  );
  return {
    code: null,
    attribution: {
      id: entry?.id ?? null,
      title: entry?.title ?? null,
      category: chosen?.category ?? entry?.category ?? "unclassified",
      variant: chosen?.variant ?? null,
      confidence: chosen ? { family: chosen.confidence, specifics: confidenceInSpecifics(chosen) } : null,
      origin: null,
      reasons: chosen?.reasons ?? [],
      mechanism: entry?.mechanism ?? null,
      details: chosen?.details ?? {},
    },
    candidates: [...rivals].map(([id, matches]) => ({
      id,
      title: pattern(id)?.title ?? id,
      reasons: matches.flatMap(({ reasons }) => reasons),
    })),
  };
}

function confidenceInSpecifics({ id, settled, details, reasons }: PatternMatch): Confidence {
  const named = Object.keys(details).length > 0;
  if (settled || (named && pattern(id)?.needs.length === 0)) return "high";
  return named || reasons.length > 1 ? "medium" : "low";
}
