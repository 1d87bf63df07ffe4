// What is public: the words, names and shapes that belong to Hudi, Spark and this program, and so to no user.

import { lazy, readData } from "../core/data.js";
import { type PairTest, pairTest } from "./word-pairs.js";

/** The lists have one item on each line, and `word-pairs.ts` tells how pairs are stored. */
export interface StoredVocabulary {
  /** The words, constants and phrases of this program and its catalog. */
  own: string;
  /** The words of Hudi's, Spark's and Hadoop's messages. */
  others: string;
  ownPairs: string;
  otherPairs: string;
  /**
   * The word pairs in the current `src/`. They keep this program's new sentences readable, and are never used to judge
   * text from an input.
   */
  saidPairs: string;
  /** The texts that this program and its catalog put in backticks. They serve the same purpose as `saidPairs`. */
  saidCode: string;
  /** `field=value` for each value that a report's type spells out. */
  choices: string;
}

const stored = lazy(() => readData<StoredVocabulary>("vocabulary"));
const lazyWordSet = (name: keyof StoredVocabulary): (() => Set<string>) =>
  lazy(() => new Set(stored()[name].split("\n")));
const lazyPairTest = (name: keyof StoredVocabulary): (() => PairTest) => lazy(() => pairTest(stored()[name]));
const own = lazyWordSet("own");
const others = lazyWordSet("others");
const saidCode = lazyWordSet("saidCode");
const choices = lazyWordSet("choices");
const ownPairs = lazyPairTest("ownPairs");
const otherPairs = lazyPairTest("otherPairs");
const saidPairs = lazyPairTest("saidPairs");

export const isOwnWord = (word: string): boolean => own().has(word.toLowerCase());
/** A constant in capitals, or what looks like a path or a setting, exactly as this program spells it. */
export const isOwnPhrase = (phrase: string): boolean => !/^[a-z\d_-]*$/.test(phrase) && own().has(phrase);
export const isSaidCode = (code: string): boolean => saidCode().has(code);
export const isChoice = (field: string, value: string): boolean => choices().has(`${field}=${value}`);
export const isOwnPair: PairTest = (first, second) => ownPairs()(first, second);
export const isSaidPair: PairTest = (first, second) => saidPairs()(first, second);
export const isPublicPair: PairTest = (first, second) => isOwnPair(first, second) || otherPairs()(first, second);
const isListed = (word: string): boolean => isOwnWord(word) || others().has(word.toLowerCase());

/** The names of blocks, task attempts and Py4J's objects, and SQL's error states. */
const SPARKS_OWN =
  /^(?:(?:broadcast|rdd|shuffle|taskresult|attempt)_(?:[\dm_]|piece){1,60}|o\d{1,6}|int(?:32|64|96)|TID|SQLSTATE|XX\w{3})$/;

/** A listed word, or an identifier made of them. */
export const isPublicWord = (word: string): boolean =>
  isListed(word) || SPARKS_OWN.test(word) || isMadeOfListedWords(word);

/** An identifier that is in no list, though its words are. It may be Spark's `mapToPair` or a user's `OrderState`. */
export const isUnlistedIdentifier = (word: string): boolean =>
  !isListed(word) && !SPARKS_OWN.test(word) && isMadeOfListedWords(word);

function isMadeOfListedWords(word: string): boolean {
  // A word with several numbers in it, or with no capital, is more likely a hash or a password.
  if (!/^(?=.*[A-Z])[A-Za-z]{1,120}(?:\d\d?[A-Za-z]{0,120})?$|^[A-Z_]{1,120}$/.test(word)) return false;
  const parts = word.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g) ?? [];
  return parts.length > 1 && parts.some(({ length }) => length > 2) && parts.every(isListed);
}

const PACKAGES = [
  "javax?|jdk|sun|scala|py4j|pyspark|akka|okhttp3|shaded\\w{0,20}",
  "org[./](?:apache|codehaus|joda|eclipse|datanucleus|xerial|rocksdb|slf4j|json4s|postgresql|sparkproject|spark_project)",
  "com[./](?:sun|amazonaws|amazon[./](?:ws|emr)|google[./](?:cloud|common|api|protobuf)|fasterxml|esotericsoftware|twitter[./]chill)",
  "com[./](?:uber[./]hoodie|microsoft[./](?:azure|sqlserver)|azure|databricks|facebook[./]presto|mysql|codahale|zaxxer|beust)",
  "oracle[./](?:jdbc|net)|net[./]snowflake|com[./](?:mongodb|aliyun|ibm)|org[./](?:glassfish|antlr|mariadb)|io[./](?:delta|grpc)",
  "io[./](?:netty|javalin|confluent|trino|prestosql|prometheus|airlift|debezium|fabric8)|software[./]amazon|net[./]jpountz",
].join("|");

/** The source of a pattern for a class of a public package and its member, with dots or as the JVM spells it. */
export const PUBLIC_CLASS = String.raw`(?:${PACKAGES})[./](?:[a-z_][\w$]{0,60}[./]){0,16}[A-Z][\w$]{0,300}(?:\.(?:[\w$]{1,300}|<(?:cl)?init>)){0,3}`;
const WHOLE_CLASS = new RegExp(`^(?:${PUBLIC_CLASS}|(?:${PACKAGES})\\.[\\w.]{1,200}\\$[\\w$]{0,200})$`);
export const isPublicClass = (name: string): boolean => WHOLE_CLASS.test(name);

export const UUID = String.raw`[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}`;
const INSTANT = String.raw`(?:20[1-4]\d[01]\d[0-3]\d[0-2]\d|0{10})\d{4}(?:\d{3}){0,3}`;
/** A bare UUID is more often a record key than a file id. The others are the metadata table's. */
const FILE_ID = String.raw`${UUID}(?:-\d{1,6}){1,2}|(?:files|col-stats|bloom-filters|record-index|partition-stats)-\d{4}(?:-\d)?`;
const JAR = String.raw`(?:[a-z.]{1,30}_)?(?:hudi|spark|hadoop|parquet|avro|hive|scala|py4j)(?:[-_](?:[a-z]{2,12}[\d.]{0,6}|[\d.]{1,12}|SNAPSHOT)){1,10}\.(?:jar|zip)`;

const APPLICATION_ID = String.raw`(?:application|appattempt|container)_(?:e\d{1,4}_)?\d{13}(?:_\d{1,7}){1,3}|local-\d{13}|app-\d{14}-\d{4}`;
const WHOLE_APPLICATION_ID = new RegExp(`^(?:${APPLICATION_ID})$`);
export const isApplicationId = (text: string): boolean => WHOLE_APPLICATION_ID.test(text);

const SHAPE = new RegExp(
  `^(?:${[
    String.raw`\.?${INSTANT}(?:_${INSTANT})?(?:\.(?:\w{0,7}commit|(?:log)?compaction|clustering|clean|rollback|restore|savepoint|indexing))?(?:\.(?:requested|inflight))?`,
    `${INSTANT}__[a-z]{5,14}__(?:REQUESTED|INFLIGHT|COMPLETED)(?:__${INSTANT})?`,
    FILE_ID,
    APPLICATION_ID,
    String.raw`HUDI-RCA-\d{3}`,
    String.raw`\d{1,2}\.\d{1,2}\.\d{1,3}(?:[-._+](?:amzn|SNAPSHOT|rc|beta|incubating|(?<=[-_+])\d{1,3})[-.]?\d{0,3}){0,2}`,
  ].join("|")})$`,
);
const WHOLE_JAR = new RegExp(`^${JAR}$`);

/** An instant or its file, a file id, an application id, a version, or the jar of a public library. */
export function hasPublicShape(text: string): boolean {
  return SHAPE.test(text) || (WHOLE_JAR.test(text) && (text.match(/[a-z]{2,}/g) ?? []).every(isListed));
}
