// What a setting is called in an engine other than Spark. Remedies are written with the names that Spark jobs use.
import type { Constraint } from "./constraint.js";
import type { TargetJob } from "./job.js";

const HADOOP_PREFIX = "spark.hadoop.";

const isOtherEngine = ({ engine }: TargetJob): boolean => Boolean(engine) && engine !== "spark";

export const ENGINE_CONSTRAINTS: readonly Constraint[] = [
  // Spark hands these keys to Hadoop without the prefix. Other engines read them from `core-site.xml`.
  {
    keys: /^spark\.hadoop\./,
    rule: (job, proposed, key) => isOtherEngine(job) && { instead: { [key.slice(HADOOP_PREFIX.length)]: proposed } },
  },
  {
    keys: /^spark\.|^hoodie\.streamer\./,
    rule: (job) => isOtherEngine(job) && { inert: "Only a Spark job reads this key." },
  },
];
