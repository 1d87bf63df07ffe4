// Explains an exception by who threw it: Hudi on purpose, Hudi by accident, or code that Hudi called.
import type { RemedyStep } from "../../../catalog/ladders.js";
import { present } from "../../../core/collections.js";
import { series, truncate } from "../../../core/format.js";
import type { Doing } from "../../../derive/trace/activity.js";
import { mayBeIndexed } from "../../../derive/trace/releases.js";
import { type CodePlace, type LaterCode, simpleName, withoutPassThrough } from "../../../derive/trace/sites.js";
import type { LogEvent, Trace } from "../../../readers/text/model.js";
import { isContentFree } from "../../../readers/text/trace/weigh.js";
import type { DecidingEvidence, Explanation } from "./model.js";

export interface ThrowFacts {
  trace: Trace;
  /** The line that threw on purpose, or else Hudi's innermost line on the stack. */
  place: CodePlace | null;
  doing: Doing | null;
  later: LaterCode | null;
  /** The settings that the check tests, or that its message names. */
  checkedKeys: string[];
  /** The last line at level ERROR before the exception. */
  lastError: LogEvent | null;
}

const LONGEST_QUOTE = 160;
/** The JVM and the collections throw these. Code that meant to fail would have said why. */
const ACCIDENTS: Record<string, string> = {
  NullPointerException: "met a null that it did not expect",
  ClassCastException: "met a value of a type that it did not expect",
  ArrayIndexOutOfBoundsException: "read past the end of an array",
  StringIndexOutOfBoundsException: "read past the end of a text",
  IndexOutOfBoundsException: "read past the end of a list",
  NoSuchElementException: "took a value that was not there",
  MatchError: "met a case that it does not handle",
  ConcurrentModificationException: "changed a collection while it was being read",
  ArithmeticException: "failed in a calculation",
  NegativeArraySizeException: "computed a negative size",
};
const UNSUPPORTED =
  /not (?:yet |currently )?(?:supported|implemented)|unsupported|(?:does not|doesn't|do not|only) support|\bonly\b.{0,80}\bsupported/i;

const SEARCH = "Open the search of Hudi's issues below, and report the trace there if it is new.";
const WHOLE_TRACE: DecidingEvidence = {
  text: "the whole trace, down to its last `Caused by` and the frames under it",
  how: "It is in the driver's log, or under the failed stage in Spark's UI. Give the whole log if in doubt.",
};
const EARLIER_ERRORS: DecidingEvidence = {
  text: "the first error that was logged before it",
  how: "Give the driver's whole log. If that has none, search the executors' logs for `Error writing record`.",
};

/** Who is behind a package, and what to look at when it throws. The first match counts. */
const THROWERS: [packages: RegExp, name: string, step?: string][] = [
  [
    /^io\.trino\.plugin\.hive\.|^io\.prestosql\.plugin\.hive\./,
    "Trino's Hive connector",
    "Query the table through a catalog that uses Trino's Hudi connector, or redirect to one by setting `hive.hudi-catalog-name` in the Hive catalog.",
  ],
  [
    /^io\.trino\.|^io\.prestosql\.|^com\.facebook\.presto\./,
    "The query engine",
    "Check in the engine's documentation that its Hudi connector supports this table's type and version. Run the same query in Spark to tell the table from the engine.",
  ],
  [/hadoop\.hbase\./, "The HBase code that reads the metadata table's files"],
  [/\.avro\./, "Avro", "Compare the batch's schema with the table's, with `hudi-rca schema`."],
  [
    /\.parquet\./,
    "Parquet",
    "Compare the batch's schema with the table's, with `hudi-rca schema`. If the trace names a file, `hudi-rca table find` shows the commit that wrote it.",
  ],
  [
    /hadoop\.hive\.|\.hive\.(?:jdbc|service)|\.thrift\.|datanucleus|\.glue\./,
    "Hive or its metastore",
    "Look for the same moment in the metastore's log, which has its side of the error. Then run the sync's statement by hand as the same user.",
  ],
  [
    /hadoop\.(?:fs|hdfs|ipc|security)\.|amazon|\.google\.cloud\.|\.azure/,
    "The client of the storage or cloud service",
    "Try the same operation with that service's own command line, as the job's user.",
  ],
  [
    /\.kafka\.|^io\.confluent\./,
    "Kafka's client",
    "Read the topic with Kafka's console consumer and the job's own consumer settings.",
  ],
  [
    /\.kryo\./,
    "Kryo",
    "Check that the driver and the executors run the same jars. The `Serialization trace` lines under the message name the field.",
  ],
  [/\.joda\./, "The date parser", "Make the date format in the job's settings or query fit the value in the message."],
  [/\.jackson\./, "Jackson"],
  [/rocksdb/, "RocksDB", "Check the free space and the permissions of the local folder that the message names."],
  [
    /zookeeper|curator/,
    "ZooKeeper's client",
    "Check that the job can reach the ZooKeeper that its lock settings name.",
  ],
  [/^org\.apache\.spark\./, "Spark"],
  [/^org\.apache\.flink\./, "Flink"],
  [/^org\.apache\.hadoop\./, "Hadoop"],
];

const whileDoing = ({ doing }: ThrowFacts): string => (doing ? ` while ${doing.words}` : "");
const quoted = (keys: string[]): string =>
  series(
    keys.map((key) => `\`${key}\``),
    3,
    "or",
  );

function gist({ cause }: Trace): string {
  const firstLine = cause.message.split("\n", 1).join().trim().replaceAll("`", "'");
  return `\`${truncate(firstLine || simpleName(cause.class), LONGEST_QUOTE)}\``;
}

export function explainThrow(facts: ThrowFacts): Explanation {
  const { trace, place } = facts;
  const site = place?.site;
  const [thrower] = withoutPassThrough(trace.cause.frames);
  if (site?.cause === "logged" || site?.kind === "error" || isContentFree(trace)) return loggedEarlier(facts);
  if (site?.cause === "attached" || trace.cutOff) return cutOff(facts);
  if (site) return refusal(facts);
  if (!thrower) return withoutFrames(facts);
  if (!mayBeIndexed(thrower)) return fromLibrary(facts, thrower.class);
  return Object.hasOwn(ACCIDENTS, simpleName(trace.cause.class)) ? bug(facts) : unindexed(facts);
}

function loggedEarlier(facts: ThrowFacts): Explanation {
  const { lastError } = facts;
  return {
    kind: "logged-earlier",
    summary: `${gist(facts.trace)} only says that something failed${whileDoing(facts)}. The cause was logged apart from it.`,
    notes: lastError
      ? [
          `The last error before it, on line ${lastError.line}, is \`${truncate(lastError.text.replaceAll("`", "'"), 2 * LONGEST_QUOTE)}\`.`,
        ]
      : [],
    steps: [],
    wanted: EARLIER_ERRORS,
  };
}

function cutOff(facts: ThrowFacts): Explanation {
  const isWrapper = facts.place?.site?.cause === "attached";
  return {
    kind: "cut-off",
    summary: `The trace is cut off before its cause. ${gist(facts.trace)} is only a wrapper around what failed${whileDoing(facts)}.`,
    notes: [
      isWrapper
        ? "Hudi throws this only around another exception, so a `Caused by` is missing."
        : "The text ends where a further `Caused by` was announced.",
    ],
    steps: [],
    wanted: WHOLE_TRACE,
  };
}

function upgradeStep({ later, place }: ThrowFacts): RemedyStep | null {
  const gone = place?.site && later?.messageGoneIn;
  if (gone)
    return {
      do: `Try Hudi ${gone} or later on a copy of the table, since that release no longer has this message.`,
      before: gone,
    };
  const changed = later?.changed?.release;
  return changed && !place?.site
    ? { do: `Try Hudi ${changed} or later on a copy of the table, since the code that failed changed there. ${SEARCH}` }
    : null;
}

function wayRound({ doing }: ThrowFacts): RemedyStep | null {
  const { setting, without } = doing?.activity ?? {};
  return setting && without
    ? { do: `To get the job running meanwhile, turn this feature off. Then ${without}.`, set: { [setting]: "false" } }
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
    (/^(?:IllegalState|NullPointer|NoSuchElement)Exception$|^AssertionError$/.test(exception) || !trace.cause.message);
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
    summary: `${verb}${whileDoing(facts)}: ${gist(trace)}`,
    notes: [
      `${quoted([place?.class ?? "", ...(place?.alsoIn ?? [])].map(simpleName))} throws this on purpose${checkedKeys.length > 0 ? `, and it concerns ${quoted(checkedKeys)}` : ""}. Running the job again unchanged is unlikely to help.`,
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
  const { class: name, frames } = facts.trace.cause;
  const [thrower] = withoutPassThrough(frames);
  const exception = simpleName(name);
  return {
    kind: "bug",
    summary: `Probably a bug in Hudi: it ${ACCIDENTS[exception]}${whileDoing(facts)}.`,
    notes: [
      `\`${simpleName(thrower?.class ?? "")}\` did not mean to throw this \`${exception}\`. Such a bug is usually set off by one unusual value, column or setting, so look at what is new in the job.`,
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
    summary: `Hudi failed${whileDoing(facts)}: ${gist(facts.trace)}`,
    notes: [
      `\`${simpleName(thrower?.class ?? "")}\` ${isJdks ? `called \`${simpleName(cause.frames[0]?.class ?? "")}\`, which threw` : "threw"} this \`${simpleName(cause.class)}\`.`,
    ],
    steps: [{ do: `Check the value, path or setting that the message names. ${SEARCH}` }, wayRound(facts)].filter(
      present,
    ),
    wanted: null,
  };
}

function fromLibrary(facts: ThrowFacts, thrower: string): Explanation {
  const [, name = `\`${simpleName(thrower)}\``, step] = THROWERS.find(([packages]) => packages.test(thrower)) ?? [];
  const { trace, doing } = facts;
  const caller = trace.firstHudiFrame && simpleName(trace.firstHudiFrame.class);
  const check = doing?.activity.setting
    ? `Check \`${doing.activity.setting}\`, and the values that the message names. `
    : "";
  const fallback = caller ? { do: check + SEARCH } : null;
  return {
    kind: "library",
    summary: `${name} failed${doing ? ` while Hudi was ${doing.words}` : ""}: ${gist(trace)}`,
    notes: [
      `\`${simpleName(thrower)}\` threw this \`${simpleName(trace.cause.class)}\`${caller ? `, under a call from Hudi's \`${caller}\`` : ", and no frame is Hudi's"}.`,
    ],
    steps: [step ? { do: step } : fallback, wayRound(facts)].filter(present),
    wanted: caller || step ? null : WHOLE_TRACE,
  };
}

function withoutFrames(facts: ThrowFacts): Explanation {
  const { chain, cause } = facts.trace;
  // The class of a library's exception tells whose it is, even as a wrapper around one of the JDK's.
  const named =
    chain
      .slice(-2)
      .findLast(
        (thrown) => !/SparkException$/.test(thrown.class) && THROWERS.some(([packages]) => packages.test(thrown.class)),
      ) ?? cause;
  const [, name, step] = THROWERS.find(([packages]) => packages.test(named.class)) ?? [];
  const subject = named.class ? ` \`${simpleName(named.class)}\`` : "";
  const quote = cause.message || named !== cause ? `: ${gist(facts.trace)}` : ".";
  // The JVM stops recording the frames of an exception that it throws often.
  const isFastThrow =
    Object.hasOwn(ACCIDENTS, simpleName(cause.class)) &&
    !cause.message &&
    chain.some(({ frames }) => frames.length > 0);
  const how =
    "Look for its first occurrence in the executor's log, or run once with the JVM option `-XX:-OmitStackTraceInFastThrow`.";
  return {
    kind: "cut-off",
    summary: `${name ?? "The job"} failed${subject && ` with${subject}`}${facts.doing ? ` while Hudi was ${facts.doing.words}` : ""}${quote}`,
    notes: ["The text has no frames under it, so it does not show which code threw it."],
    steps: step && cause.message ? [{ do: step }] : [],
    wanted: isFastThrow ? { text: "the exception with its frames", how } : WHOLE_TRACE,
  };
}
