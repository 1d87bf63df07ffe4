import { gatherEvidence } from "../../../src/evidence/gather.js";
import { scratchFile } from "../../support/scratch.js";

export const TRACE = `org.apache.hudi.exception.HoodieUpsertException: Failed to upsert for commit time 20270102040111417
\tat org.apache.hudi.table.action.commit.BaseWriteHelper.write(BaseWriteHelper.java:75)
\tat org.apache.hudi.client.SparkRDDWriteClient.upsert(SparkRDDWriteClient.java:142)
Caused by: org.apache.hudi.exception.HoodieKeyException: recordKey value: "null" for field: "id"
\tat java.base/java.util.Optional.orElseThrow(Optional.java:403)
\tat org.apache.hudi.keygen.KeyGenUtils.getRecordKey(KeyGenUtils.java:214) ~[hudi-spark3.5-bundle_2.12-0.15.0.jar:0.15.0]
\t... 12 more
`;

export const thrown = (header, frame = "org.apache.hudi.io.HoodieMergeHandle.write(HoodieMergeHandle.java:343)") =>
  `${header}\n\tat ${frame}\n\tat java.lang.Thread.run(Thread.java:840)\n`;
export const logged = (level, message) => `27/01/02 04:01:14 ${level} ${message}\n`;
export const START = logged("INFO", "SparkContext: Running Spark version 3.5.5");

export const gather = (text, name) => gatherEvidence([scratchFile(text, name)]);
export const logOf = async (text) => (await gather(text)).logs[0];
export const simpleNames = (trace) => trace.chain.map((each) => each.class.split(".").at(-1));
