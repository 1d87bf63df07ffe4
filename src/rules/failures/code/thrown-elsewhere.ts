import { present } from "../../../core/collections.js";
import { simpleName } from "../../../derive/trace/sites.js";
import type { Explanation } from "./model.js";
import { ACCIDENTS, quotedMessage, SEARCH, type ThrowFacts, WHOLE_TRACE, wayRound } from "./throw-facts.js";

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
  [/\.avro\./, "Avro", "Compare the batch's schema with the table's, with `hudi-rca schema diff`."],
  [
    /\.parquet\./,
    "Parquet",
    "Compare the batch's schema with the table's, with `hudi-rca schema diff`. If the trace names a file, `hudi-rca table find` shows the commit that wrote it.",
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

export function fromLibrary(facts: ThrowFacts, thrower: string): Explanation {
  const [, name = `\`${simpleName(thrower)}\``, step] = THROWERS.find(([packages]) => packages.test(thrower)) ?? [];
  const { trace, doing } = facts;
  const caller = facts.caller && simpleName(facts.caller.class);
  const check = doing?.activity.setting
    ? `Check \`${doing.activity.setting}\`, and the values that the message names. `
    : "";
  const fallback = caller ? { do: check + SEARCH } : null;
  return {
    kind: "library",
    summary: `${name} failed${doing ? ` while Hudi was ${doing.words}` : ""}: ${quotedMessage(trace)}`,
    notes: [
      `\`${simpleName(thrower)}\` threw this \`${simpleName(trace.cause.class)}\`${caller ? `, under a call from Hudi's \`${caller}\`` : ", and no frame is Hudi's"}.`,
    ],
    steps: [step ? { do: step } : fallback, wayRound(facts)].filter(present),
    wanted: caller || step ? null : WHOLE_TRACE,
  };
}

export function withoutFrames(facts: ThrowFacts): Explanation {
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
  const quote = cause.message || named !== cause ? `: ${quotedMessage(facts.trace)}` : ".";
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
