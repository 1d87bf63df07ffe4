// Explains an exception by who threw it: Hudi on purpose, Hudi by accident, or code that Hudi called.
import type { RemedyStep } from "../../../catalog/ladders.js";
import { present } from "../../../core/collections.js";
import { codeSeries } from "../../../core/format.js";
import { gist } from "../../../core/gist.js";
import { mayBeIndexed } from "../../../derive/trace/releases.js";
import { simpleName, withoutPassThrough } from "../../../derive/trace/sites.js";
import type { Trace } from "../../../readers/text/model.js";
import { isContentFree } from "../../../readers/text/trace/weigh.js";
import type { DecidingEvidence, Explanation } from "./model.js";
import {
  ACCIDENTS,
  LONGEST_QUOTE,
  quotedMessage,
  SEARCH,
  type ThrowFacts,
  WHOLE_TRACE,
  wayRound,
  whileDoing,
} from "./throw-facts.js";
import { fromLibrary, withoutFrames } from "./thrown-elsewhere.js";

const UNSUPPORTED =
  /not (?:yet |currently )?(?:supported|implemented)|unsupported|(?:does not|doesn't|do not|only) support|\bonly\b.{0,80}\bsupported/i;

const EARLIER_ERRORS: DecidingEvidence = {
  text: "the first error that was logged before it",
  how: "Give the driver's whole log. If that has none, search the executors' logs for `Error writing record`.",
};

const quoted = (keys: string[]): string => codeSeries(keys, 3, "or");

export function explainThrow(facts: ThrowFacts): Explanation {
  const { trace, place } = facts;
  const site = place?.site;
  const [thrower] = withoutPassThrough(trace.cause.frames);
  if (site?.cause === "logged" || site?.kind === "error" || isContentFree(trace)) return loggedEarlier(facts);
  if (site?.cause === "attached" || trace.cutOff) return cutOff(facts);
  if (site) return refusal(facts);
  if (!thrower) return withoutFrames(facts);
  if (isMisuse(trace)) return bug(facts);
  if (!mayBeIndexed(thrower)) return fromLibrary(facts, thrower.class);
  return Object.hasOwn(ACCIDENTS, simpleName(trace.cause.class)) ? bug(facts) : unindexed(facts);
}

/**
 * Whether Hudi misused a library. If Hudi called the library directly and it failed with no message, Hudi probably
 * passed it something that it does not expect.
 */
function isMisuse({ cause }: Trace): boolean {
  const [thrower, caller] = withoutPassThrough(cause.frames);
  const isWordless = !cause.message && /\.(?:UnsupportedOperation|NullPointer)Exception$/.test(cause.class);
  return isWordless && thrower !== undefined && caller !== undefined && !mayBeIndexed(thrower) && mayBeIndexed(caller);
}

function loggedEarlier(facts: ThrowFacts): Explanation {
  const { lastError } = facts;
  return {
    kind: "logged-earlier",
    summary: `${quotedMessage(facts.trace)} only says that something failed${whileDoing(facts)}. The cause was logged apart from it.`,
    notes: lastError
      ? [
          `The last error before it, on line ${lastError.line}, is \`${gist(lastError.text.replaceAll("`", "'"), 2 * LONGEST_QUOTE)}\`.`,
        ]
      : [],
    steps: [],
    wanted: EARLIER_ERRORS,
  };
}

function cutOff(facts: ThrowFacts): Explanation {
  const isWrapper = facts.place?.site?.cause === "attached";
  const isIo = isWrapper && facts.place?.site?.exception === "HoodieIOException";
  return {
    kind: "cut-off",
    summary: `The trace is cut off before its cause. ${quotedMessage(facts.trace)} is only a wrapper around what failed${whileDoing(facts)}.`,
    notes: [
      isWrapper
        ? "Hudi throws this only around another exception, so a `Caused by` is missing."
        : "The text ends where a further `Caused by` was announced.",
    ],
    steps: isIo
      ? [
          {
            do: "It wraps an error of reading or writing, so check that what the message names exists and that the job may open it.",
          },
        ]
      : [],
    wanted: WHOLE_TRACE,
  };
}

function upgradeStep({ later, place }: ThrowFacts): RemedyStep | null {
  const gone = place?.site && later?.messageGoneIn;
  if (gone)
    return {
      do: `Try Hudi ${gone} or later on a copy of the table, since that release no longer throws this here.`,
      before: gone,
    };
  const changed = later?.changed?.release;
  return changed && !place?.site
    ? { do: `Try Hudi ${changed} or later on a copy of the table, since the code that failed changed there. ${SEARCH}` }
    : null;
}

function refusal(facts: ThrowFacts): Explanation {
  const { trace, place, checkedKeys } = facts;
  const exception = place?.site?.exception ?? "";
  const isUnsupported =
    /Unsupported|NotSupported|NotImplemented/.test(exception) || UNSUPPORTED.test(trace.cause.message);
  // A failed check of Hudi's own state is not about anything that the user passed in.
  const isInternal =
    !isUnsupported &&
    checkedKeys.length === 0 &&
    (/^(?:IllegalState|NullPointer|NoSuchElement)Exception$/.test(exception) ||
      /^(?:null|(?:assertion|requirement) failed)?$/.test(trace.cause.message));
  const verb = isUnsupported
    ? "Hudi does not support what was asked of it"
    : isInternal
      ? "One of Hudi's checks of its own state failed"
      : "Hudi refused to go on";
  const change =
    checkedKeys.length > 0
      ? `Check ${quoted(checkedKeys)} against the message, and correct it.`
      : isUnsupported
        ? "Change the statement or the setting so that the job avoids what the message names."
        : "Correct the input, statement or setting that the message names. The source line shows the exact condition.";
  const checkTable =
    "Run `hudi-rca table health` on the table, since an unfinished write or service is the usual reason for such a state.";
  return {
    kind: "refusal",
    summary: `${verb}${whileDoing(facts)}: ${quotedMessage(trace)}`,
    notes: [
      `${quoted([place?.class ?? "", ...(place?.alsoIn ?? [])].map(simpleName))} throws this on purpose${checkedKeys.length > 0 ? `, and it concerns ${quoted(checkedKeys)}` : ""}. ${isUnsupported || checkedKeys.length > 0 ? "Running the job again unchanged will not help." : ""}`.trim(),
      place?.site?.cause === "dropped" &&
        "Hudi caught another exception here and did not pass it on, so look in the log just before this one.",
    ].filter(present),
    steps: [{ do: isInternal ? `${checkTable} ${SEARCH}` : change }, upgradeStep(facts), wayRound(facts)].filter(
      present,
    ),
    wanted: null,
  };
}

function bug(facts: ThrowFacts): Explanation {
  const exception = simpleName(facts.trace.cause.class);
  return {
    kind: "bug",
    summary: `Probably a bug in Hudi: it ${ACCIDENTS[exception] ?? "asked a library for something that it cannot do"}${whileDoing(facts)}.`,
    notes: [
      `\`${simpleName(facts.caller?.class ?? "")}\` did not mean to raise this \`${exception}\`. Such a bug is usually set off by one unusual value, column or setting, so look at what is new in the job.`,
    ],
    steps: [upgradeStep(facts) ?? { do: SEARCH }, wayRound(facts)].filter(present),
    wanted: null,
  };
}

/** Hudi's frame is on top, and the index has no throw there: the JDK threw for it, or its module is not indexed. */
function unindexed(facts: ThrowFacts): Explanation {
  const { cause } = facts.trace;
  const [thrower] = withoutPassThrough(cause.frames);
  const isJdks = /^(?:java|jdk|sun)\./.test(cause.frames[0]?.class ?? "");
  return {
    kind: isJdks ? "library" : "refusal",
    summary: `Hudi failed${whileDoing(facts)}: ${quotedMessage(facts.trace)}`,
    notes: [
      `\`${simpleName(thrower?.class ?? "")}\` ${isJdks ? `called \`${simpleName(cause.frames[0]?.class ?? "")}\`, which threw` : "threw"} this \`${simpleName(cause.class)}\`.`,
    ],
    steps: [{ do: `Check the value, path or setting that the message names. ${SEARCH}` }, wayRound(facts)].filter(
      present,
    ),
    wanted: null,
  };
}
