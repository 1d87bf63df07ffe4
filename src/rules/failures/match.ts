// Matches a stack trace against the signatures of the catalog's failure patterns.
import { type Pattern, patterns, type Signature } from "../../catalog/patterns.js";
import { groupBy, minBy, present } from "../../core/collections.js";
import { lazy } from "../../core/data.js";
import { truncate } from "../../core/format.js";
import type { Phase } from "../../core/phase.js";
import type { Thrown } from "../../readers/text/model.js";
import { claim, type LocatedTrace, type PatternMatch } from "./facts.js";
import {
  allFrames,
  exceptionHeader,
  isAnonymous,
  isOtherFormat,
  mentionsHudi,
  qualifiedMethod,
  userCodeIn,
  wholeText,
} from "./origin.js";

/** What is known of a trace from other evidence. */
export interface Circumstances {
  phase: Phase | null;
  /** Whether it happened in Hudi's work, although it may not say so. */
  inHudi: boolean;
}

export interface Matches {
  /** The matches that are strong enough to decide the diagnosis. More than one means a tie. */
  best: PatternMatch[];
  /** The matches that more evidence could confirm. */
  candidates: PatternMatch[];
}

interface Subject extends Circumstances, LocatedTrace {
  /** The whole trace and its surroundings. */
  text: string;
  anonymous: boolean;
  /** Thrown by the user's own code, or by another table format. */
  foreign: boolean;
}

interface Match {
  suspect: PatternMatch;
  rank: Signature["rank"];
  /** 0 for the innermost cause. */
  depth: number;
}

const LONGEST_DETAIL = 300;
const PROSE = /[a-z]:? [a-z]{1,30}:? [a-z]/i;
/** How Glue's console introduces the message of an exception. */
const CONSOLE_PREFIX = /^.{0,200}?An error occurred while calling \S{1,200}\. /;

const expressions = lazy(() => new Map<string, RegExp>());

function find(source: string, text: string, flags = ""): RegExpExecArray | null {
  const expression = expressions().get(flags + source) ?? new RegExp(source, flags);
  expressions().set(flags + source, expression);
  return expression.exec(text);
}

export function matchTrace(sighting: LocatedTrace, circumstances: Circumstances): Matches {
  const subject = buildSubject(sighting, circumstances);
  const matches = patterns().flatMap((pattern) =>
    pattern.signatures.flatMap((signature) => matchSignature(pattern, signature, subject) ?? []),
  );
  const ranked = groupBy(matches, ({ rank }) => rank);
  const deciding = ranked.get(undefined) ?? ranked.get("fallback") ?? [];
  const depth = minBy(deciding, (match) => match.depth)?.depth;
  return {
    best: firstMatchOfEachPattern(deciding.filter((match) => match.depth === depth)),
    candidates: firstMatchOfEachPattern(ranked.get("candidate") ?? []),
  };
}

/** Keeps one match for each pattern, which is that of its first matching signature. */
function firstMatchOfEachPattern(matches: Match[]): PatternMatch[] {
  return [...groupBy(matches, ({ suspect }) => suspect.id).values()].flatMap(([first]) => first?.suspect ?? []);
}

const simpleName = (name: string): string => name.slice(Math.max(name.lastIndexOf("."), name.lastIndexOf("$")) + 1);

/** HDFS reports its server's exception as `RemoteException(java.io.FileNotFoundException): ...`, which counts as both. */
function exceptionClassNames({ class: name, message }: Thrown): string[] {
  const remote = name.endsWith(".RemoteException") && /^\(([\w.$]{1,200})\)/.exec(message)?.[1];
  return [name, remote].filter(present).map(simpleName);
}

function buildSubject(sighting: LocatedTrace, { phase, inHudi }: Circumstances): Subject {
  const { trace } = sighting;
  const text = wholeText(sighting);
  return {
    ...sighting,
    text,
    phase,
    inHudi: inHudi || mentionsHudi(text),
    anonymous: isAnonymous(trace),
    foreign: userCodeIn(trace) !== null || isOtherFormat(trace),
  };
}

function matchSignature(pattern: Pattern, signature: Signature, subject: Subject): Match | null {
  const ours = !subject.foreign && (subject.inHudi || (signature.alone && subject.anonymous));
  if (!ours && !pattern.generic) return null;
  if (signature.phases && !signature.phases.includes(subject.phase ?? "unknown")) return null;

  const { chain, cause } = subject.trace;
  // Cheap substring tests come first, because compiling all of the catalog's regular expressions would take longer than
  // the rest of a diagnosis.
  if (!signature.cues.some((cue) => chain.some(({ message }) => message.includes(cue)))) return null;
  const looksOutward =
    signature.causedBy !== undefined && chain.length > 1 && find(signature.causedBy, exceptionHeader(cause));
  for (const [depth, thrown] of (looksOutward ? chain.toReversed() : [cause]).entries()) {
    const own = matchThrown(signature, thrown, subject);
    if (!own) continue;
    const context = signature.context === undefined ? { groups: {} } : find(signature.context, subject.text, "m");
    if (!context || (signature.unless !== undefined && find(signature.unless, subject.text, "m"))) return null;
    const suspect = buildPatternMatch(pattern, signature, { ...own, ...context.groups }, subject);
    return { suspect, rank: signature.rank, depth };
  }
  return null;
}

/** The message's named groups, or `null` when the exception does not fit. */
function matchThrown(signature: Signature, thrown: Thrown, { trace }: Subject): Record<string, string> | null {
  const { class: name, message, frame } = signature;
  const named = name === undefined || exceptionClassNames(thrown).some((own) => name.split("|").includes(own));
  const text = named ? thrown.message : message && borrowedMessage(thrown, name);
  if (typeof text !== "string") return null;
  const said = find(message ?? "", text);
  if (!said) return null;
  // With no class to go by, a path or a name alone could come from any line.
  if (!named && !signature.alone && !PROSE.test(said[0] ?? "")) return null;
  // A cause is printed without the frames that it shares with its wrappers, so theirs count as its own.
  if (frame !== undefined && !allFrames(trace).some((candidate) => find(frame, qualifiedMethod(candidate))))
    return null;
  return { ...said.groups };
}

/** The message of an exception of one of these classes, where a console shows it alone or a job's own exception quotes it. */
function borrowedMessage({ class: name, message }: Thrown, classes: string): string | null {
  if (name === "") return message.replace(CONSOLE_PREFIX, "");
  const quotation = message.includes(".hudi.") && find(`\\.hudi\\.[\\w.]{1,100}\\.(?:${classes}): `, message);
  return quotation ? message.slice(quotation.index + quotation[0].length) : null;
}

function buildPatternMatch(
  pattern: Pattern,
  signature: Signature,
  groups: Record<string, string>,
  subject: Subject,
): PatternMatch {
  const found = Object.entries(groups).filter(([, value]) => value !== undefined);
  const details = Object.fromEntries(found.map(([name, value]) => [name, truncate(value, LONGEST_DETAIL)]));
  const says = filled(signature.says, details);
  return {
    id: pattern.id,
    variant: signature.variant,
    category: signature.category,
    confidence: signature.confidence ?? (subject.inHudi || pattern.generic ? "high" : "medium"),
    reasons: [says && claim(says, subject.at)].filter(present),
    details,
  };
}

/** `null` when a slot has no value. */
function filled(template: string | undefined, details: Record<string, string>): string | null {
  const parts = template?.split(/\{(\w+)\}/).map((part, index) => (index % 2 === 0 ? part : details[part]));
  return parts?.every((part) => part !== undefined) ? parts.join("") : null;
}
