// Finds where a job ran from its log: the engine, the vendor, the versions and the application's id.
import type { ProcessLog, Trace } from "../model.js";
import { frameText } from "../trace/frame.js";

type Platform = Pick<ProcessLog, "applicationId" | "hudiVersion" | "sparkVersion" | "engine" | "vendor">;

const VERSION = "(\\d{1,2}\\.\\d{1,2}\\.\\d{1,2}(?:[-.](?:amzn-\\d+|rc\\d+|beta\\d+|SNAPSHOT|incubating))?)";
const HUDI_VERSION = [
  new RegExp(`hudi[\\w.-]{0,60}?-${VERSION}[\\w-]{0,20}\\.jar`),
  new RegExp(`org\\.apache\\.hudi[:#][\\w.-]{1,60}[:;]${VERSION}`),
  new RegExp(`Hudi [Vv]ersion[ :*]{1,8}${VERSION}`),
];
const SPARK_VERSION = [
  new RegExp(`Spark [Vv]ersion[ :*]{1,8}${VERSION}`),
  new RegExp(`spark-(?:core|sql)_2\\.1\\d-${VERSION}`),
];
const APPLICATION_ID = [/\b(application_\d{13}_\d{4,}|app-\d{14}-\d{4}|local-\d{13}|spark-[\da-f]{32})\b/];

/** The first match wins. So engines that embed Hive's classes come before Hive, and Glue, which uses EMR's libraries, before EMR. */
const ENGINES: [RegExp, Platform["engine"]][] = [
  [/org\.apache\.flink\.|org\.apache\.hudi\.sink\./, "flink"],
  [/io\.trino\.|io\.prestosql\.|com\.facebook\.presto\./, "trino"],
  [/org\.apache\.kafka\.connect\.runtime|org\.apache\.hudi\.connect\./, "kafka-connect"],
  [/org\.apache\.spark\.|SparkContext|py4j|pyspark|DAGScheduler|TaskSetManager|HoodieSpark/, "spark"],
  [/org\.apache\.hadoop\.hive\.ql\.exec\.|org\.apache\.hive\.service\.|org\.apache\.tez\./, "hive"],
];
const VENDORS: [RegExp, Platform["vendor"]][] = [
  [
    /services\.glue\.(?:ProcessLauncher|GlueContext)|ProcessLauncher|GlueExceptionAnalysis|\/opt\/amazon\/|awsglue|Error Category: /,
    "glue",
  ],
  [/com\.databricks\.(?:backend|sql|spark\.util|logging)|\/databricks\//, "databricks"],
  [/-amzn-\d|com\.amazon\.ws\.emr\.|\/usr\/share\/aws\/emr/, "emr"],
  [/[Dd]ataproc/, "dataproc"],
];

/** `text` is the part of a log that was kept. */
export function detectPlatform(text: string, failure: Trace | null): Platform {
  const frames = failure?.chain.flatMap((thrown) => thrown.frames) ?? [];
  const stack = frames.map((frame) => `${frameText(frame)} ${frame.jar ?? ""}`).join("\n");
  // The failure's frames are searched first, because a class path may list jars that the job never loaded.
  const find = <T>(look: (text: string) => T | undefined): T | null => look(stack) ?? look(text) ?? null;
  const capture = (patterns: RegExp[]) => find((where) => patterns.map((p) => p.exec(where)?.[1]).find(Boolean));
  const classify = <T>(signs: [RegExp, T][]) => find((where) => signs.find(([sign]) => sign.test(where))?.[1]);
  return {
    applicationId: capture(APPLICATION_ID),
    hudiVersion: capture(HUDI_VERSION),
    sparkVersion: capture(SPARK_VERSION),
    engine: classify(ENGINES),
    vendor: VENDORS.find(([sign]) => sign.test(stack) || sign.test(text))?.[1] ?? null,
  };
}
