// Concurrency modes and locks that fail at once, or that protect nothing.

import { booleanOf, enumOf, stringOf } from "../../catalog/config.js";
import { isAtLeast } from "../../catalog/version.js";
import { present } from "../../core/collections.js";
import { isFlinkJob, tableType } from "../remedies/job.js";
import { quoteSetting } from "../remedies/sentences.js";
import { defineRule, INDEX, isSet, REFUSED, shown, TABLE_TYPE } from "./facts.js";

const MODE = "hoodie.write.concurrency.mode";
const PROVIDER = "hoodie.write.lock.provider";

export const concurrencyMode = defineRule({
  id: "concurrency-mode",
  about: "a concurrency mode that the table or another setting rules out",
  check(facts) {
    const mode = enumOf(facts.settings, MODE);
    const early = "hoodie.write.concurrency.early.conflict.detection.enable";
    const unfit = tableType(facts) === "COPY_ON_WRITE" || (enumOf(facts.settings, INDEX) ?? "BUCKET") !== "BUCKET";
    const isOtherMode = mode === null ? !isSet(facts, MODE) : mode !== "OPTIMISTIC_CONCURRENCY_CONTROL";
    const faults = [
      booleanOf(facts.settings, early) &&
        isOtherMode &&
        `Early conflict detection needs ${quoteSetting(MODE, "OPTIMISTIC_CONCURRENCY_CONTROL")}.`,
      mode === "NON_BLOCKING_CONCURRENCY_CONTROL" &&
        unfit &&
        "Non-blocking concurrency needs a Merge-on-Read table with the simple bucket index.",
    ];
    const evidence = shown(facts, MODE, early, TABLE_TYPE, INDEX);
    return faults.filter(present).map((title) => ({ severity: "critical", title, detail: REFUSED, evidence }));
  },
});

export const ineffectiveLock = defineRule({
  id: "ineffective-lock",
  about: "a lock that does not keep two writers apart",
  check(facts) {
    const mode = enumOf(facts.settings, MODE);
    const provider = stringOf(facts.settings, PROVIDER)?.split(".").at(-1);
    const isShared = mode?.endsWith("_CONCURRENCY_CONTROL");
    const inProcess = provider === "InProcessLockProvider";
    // Before 1.0 the ZooKeeper provider is the default.
    const zooKeeper = isSet(facts, "hoodie.write.lock.zookeeper.url") && !isAtLeast(facts.version, "1.0.0");
    const onS3 = /^s3[an]?:/.test(
      stringOf(facts.settings, "path") ?? stringOf(facts.settings, "hoodie.base.path") ?? "",
    );
    const faults = [
      isShared &&
        !isSet(facts, PROVIDER) &&
        !zooKeeper &&
        // Flink falls back on a lock in the table's folder (FlinkWriteClients).
        !(isFlinkJob(facts) && isAtLeast(facts.version, "0.14.0") !== false) &&
        "Concurrency control is on, and the write fails unless a lock provider is set elsewhere.",
      isShared && inProcess && "InProcessLockProvider keeps threads of one job apart, and never two jobs.",
      mode === "SINGLE_WRITER" &&
        provider &&
        !inProcess &&
        "A lock provider is set, but the mode is SINGLE_WRITER, so conflicts with other writers go unseen.",
      provider === "FileSystemBasedLockProvider" && onS3 && "FileSystemBasedLockProvider does not work on S3.",
    ];
    return faults.filter(present).map((title) => ({
      severity: "warning",
      title,
      evidence: shown(facts, MODE, PROVIDER),
      action: "Give all jobs that write the table concurrency control and the same external lock provider.",
    }));
  },
});
