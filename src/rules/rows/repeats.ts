// A sign of duplicates in the commits' counts, for a table whose keys could not be read.
import { capitalised } from "../duplicates/cause.js";
import { guardsInserts, signOfRepeatedKeys, TWIN_PARTITIONS } from "../repeated-inserts.js";
import { notApplicable } from "../rule.js";
import { defineRule, instantPointer } from "./facts.js";

export const insertLooksRepeated = defineRule({
  id: "insert-looks-repeated",
  about: "commits whose counts suggest that an insert stored known keys again",
  symptoms: ["duplicates"],
  thresholds: { partitions: TWIN_PARTITIONS },
  check({ commitsWithoutKeys, job }, limits) {
    if (!commitsWithoutKeys) return notApplicable("The keys themselves were counted, or no table was given.");
    const sign = guardsInserts(job) ? null : signOfRepeatedKeys(commitsWithoutKeys, limits.partitions);
    if (!sign) return [];
    return {
      severity: "warning",
      unconfirmed: true,
      rows: 0,
      title: `Commit ${sign.commits.at(-1)?.time} may have stored keys again. ${capitalised(sign.text)}.`,
      detail: "An insert does not look for stored keys. No key was read, so this is not proved.",
      action: "Run the query below in Spark, save its output to a file, and give that file as one more input.",
      evidence: sign.commits.map(({ time }) => instantPointer(time)),
    };
  },
});
