// The regression cases of Apache Hudi's failure catalog. Each is cut from the apache/hudi issue whose number it bears.
import { expect, test } from "vitest";
import { diagnoseTexts, properties, shown, trace } from "./support.js";

const HUDI = "org.apache.hudi";
const EXCEPTION = `${HUDI}.exception`;
const WRITE = "hoodie.datasource.write";
const [CONFIG, SCALE, ENVIRONMENT, DEFECT] = ["input/config", "sizing/scale", "environment", "defect"];
const decimal = (has, fits) =>
  `org.apache.avro.AvroTypeException: Cannot encode decimal with precision ${has} as max precision ${fits}`;
const nullKey = (field) =>
  `${EXCEPTION}.HoodieKeyException: recordKey value: "null" for field: "${field}" cannot be null or empty.`;
const rollback = (instant) => `${EXCEPTION}.HoodieRollbackException: Failed to rollback <base-path> commits ${instant}`;

const CASES = [
  {
    issue: 11335,
    input: trace(
      `Caused by: ${decimal(14, 13)}`,
      "@org.apache.avro.Conversions$DecimalConversion.validate",
      `@${HUDI}.avro.HoodieAvroUtils.rewritePrimaryTypeWithDiffSchemaType`,
    ),
    verdict: ["001", CONFIG],
  },
  {
    issue: 8040,
    input: trace(
      "org.apache.parquet.io.InvalidRecordException: Parquet/Avro schema mismatch: Avro field 'deleted_column_name' not found",
      "@org.apache.parquet.avro.AvroRecordConverter.getAvroField",
    ),
    verdict: ["003", CONFIG],
    says: /deleted_column_name/,
  },
  {
    issue: 8040,
    input: trace(
      `${EXCEPTION}.HoodieException: Exception when reading log file`,
      `@${HUDI}.common.table.log.AbstractHoodieLogRecordReader.scanInternal`,
      `@${HUDI}.common.table.log.HoodieMergedLogRecordScanner.performScan`,
      `@${HUDI}.table.action.compact.HoodieCompactor.compact`,
    ),
    verdict: ["001", CONFIG],
    says: /committed earlier, perhaps in another job/,
  },
  { issue: 8020, input: decimal(4, 2), verdict: ["001", CONFIG] },
  { issue: 3759, input: `Caused by: ${nullKey("my_primary_key_column_here")}`, verdict: ["002", CONFIG] },
  { issue: 11776, input: nullKey("ID"), verdict: ["002", CONFIG], says: /letter case, or a row has none/ },
  {
    issue: 10233,
    input: trace(
      `${EXCEPTION}.HoodieException: ts(Part -ts) field not found in record. Acceptable fields were :[c1, c2, c3, c4, c5]`,
      `@${HUDI}.avro.HoodieAvroUtils.getNestedFieldVal`,
    ),
    verdict: ["002", CONFIG],
    says: /never have configured it/,
  },
  {
    issue: 2408,
    input: trace(
      ": java.lang.OutOfMemoryError",
      "@java.io.ByteArrayOutputStream.hugeCapacity",
      `@${HUDI}.common.table.log.block.HoodieAvroDataBlock.serializeRecords`,
      `@${HUDI}.table.HoodieTimelineArchiveLog.writeToFile`,
    ),
    verdict: ["015", SCALE],
    says: /upsert is not at fault/,
  },
  {
    issue: 1491,
    input: trace(
      "- java.lang.OutOfMemoryError: Java heap space",
      "- The java.lang.OutOfMemoryError: GC overhead limit exceeded error",
      "- java.util.concurrent.TimeoutException: Cannot receive any reply from <host>:41498 in 10000 milliseconds",
    ),
    verdict: ["015", SCALE],
    says: /Possibly/,
  },
  {
    issue: 1977,
    input: trace(
      "py4j.protocol.Py4JJavaError: An error occurred while calling o155.save.",
      ": java.lang.NoSuchMethodError: scala.Some.value()Ljava/lang/Object;",
      `@${HUDI}.HoodieSparkSqlWriter$.write`,
    ),
    verdict: ["035", ENVIRONMENT],
    says: /another Scala version.*exactly one Hudi bundle/,
  },
  {
    issue: 7653,
    input: trace(
      `Exception in thread "main" ${EXCEPTION}.HoodieWriteConflictException: java.util.ConcurrentModificationException: Cannot resolve conflicts for overlapping writes`,
      `@${HUDI}.client.utils.TransactionUtils.resolveWriteConflictIfAny`,
      `@${HUDI}.client.SparkRDDWriteClient.preCommit`,
    ),
    verdict: ["006", CONFIG],
    says: /Run again with the writer's config/,
  },
  {
    issue: 3731,
    input: trace(
      `: ${EXCEPTION}.HoodieLockException: Unable to acquire lock, lock object LockResponse(lockid:255, state:WAITING)`,
      `@${HUDI}.client.transaction.lock.LockManager.lock`,
    ),
    verdict: ["006", CONFIG],
  },
  {
    issue: 3731,
    input: trace(
      `@${HUDI}.common.table.timeline.HoodieActiveTimeline.createImmutableFileInPath`,
      "Caused by: org.apache.hadoop.fs.FileAlreadyExistsException: File already exists: file:/tmp/test_table/.hoodie/20210921151138.commit.requested",
    ),
    verdict: ["006", CONFIG],
    says: /20210921151138/,
  },
  {
    issue: 9213,
    input: trace(
      `Caused by: ${rollback("20230716231210452")}`,
      `@${HUDI}.client.BaseHoodieWriteClient.rollback`,
      `@${HUDI}.client.BaseHoodieWriteClient.rollbackFailedWrites`,
    ),
    verdict: ["027", DEFECT],
  },
  {
    issue: 9213,
    input: trace(
      "java.lang.IllegalArgumentException: ALREADY_ACQUIRED",
      `@${HUDI}.common.util.ValidationUtils.checkArgument`,
      `@${HUDI}.hive.HiveMetastoreBasedLockProvider.acquireLock`,
    ),
    verdict: ["006", ENVIRONMENT],
  },
  {
    issue: 4230,
    input: trace(
      `java.lang.RuntimeException: ${EXCEPTION}.HoodieException: java.util.concurrent.ExecutionException: ${EXCEPTION}.HoodieRemoteException: Failed to create marker file /<fileId>-0_0-7-15_20211206094243657.parquet.marker.CREATE`,
      `@${HUDI}.client.utils.LazyIterableIterator.next`,
    ),
    verdict: ["031", ENVIRONMENT],
    says: /Cause HoodieRemoteException/,
  },
  {
    issue: 5484,
    input: trace(
      "java.lang.RuntimeException: Unable to instantiate org.apache.hadoop.hive.ql.metadata.SessionHiveMetaStoreClient",
      `@${HUDI}.hive.ddl.HMSDDLExecutor.<init>`,
    ),
    verdict: ["007", CONFIG],
  },
  {
    issue: 11202,
    input: trace(
      "Caused by: java.util.NoSuchElementException: FileID 1b88b26f-94b1-4bd1-94ad-e919e17183ee-0 of partition path datatype=xxxx/year=2024/month=05/day=07 does not exist.",
      `@${HUDI}.io.HoodieMergeHandle.getLatestBaseFile`,
    ),
    verdict: ["025", DEFECT],
    says: /no mistake of yours.*only a human.*L3/,
  },
  {
    issue: 2515,
    input: trace(
      `java.lang.NullPointerException: null of string of map of union in field extraMetadata of ${HUDI}.avro.model.HoodieCommitMetadata of union in field hoodieCommitMetadata`,
      "@org.apache.avro.generic.GenericDatumWriter.npe",
      `@${HUDI}.table.HoodieTimelineArchiveLog.writeToFile`,
    ),
    verdict: ["015", CONFIG],
    says: /HUDI-RCA-010/,
  },
  {
    issue: 5540,
    input: trace(
      `${EXCEPTION}.HoodieException: Commit 20220509105215 failed and rolled-back !`,
      `@${HUDI}.utilities.deltastreamer.DeltaSync.writeToSink`,
    ),
    verdict: [null, "unclassified"],
    says: /first error that was logged before it. Give the driver's whole log/,
  },
  {
    issue: 8519,
    input: trace(
      "Caused by: org.apache.spark.SparkException: Job aborted due to stage failure: Task 0 in stage 5.0 failed 4 times, most recent failure: Lost task 0.3 in stage 5.0 (TID 14) (<host> executor 1): java.lang.NullPointerException",
      "@org.apache.spark.scheduler.DAGScheduler.failJobAndIndependentStages",
    ),
    verdict: [null, "unclassified"],
    says: /explicit\.exceptions.*OmitStackTraceInFastThrow/,
  },
  {
    issue: 2020,
    input: trace(
      "java.io.FileNotFoundException: File does not exist: hdfs://lake/t/a/7ea734bb-0_1-22-33_20200821153748.parquet",
      `@${HUDI}.common.util.ParquetUtils.readMetadata`,
      `@${HUDI}.table.action.compact.HoodieMergeOnReadTableCompactor.compact`,
    ),
    verdict: ["025", DEFECT],
    says: /incr\.timeline\.sync\.enable/,
  },
  {
    issue: 7657,
    input: trace(
      `java.util.concurrent.ExecutionException: ${rollback("20230112132517252")}`,
      `@${HUDI}.async.AsyncCleanerService.waitForCompletion`,
      `@${HUDI}.client.BaseHoodieWriteClient.autoCleanOnCommit`,
      "Invalid number of file groups for partition:column_stats",
    ),
    verdict: ["026", DEFECT],
  },
  {
    issue: 5777,
    input: properties({ [`${WRITE}.operation`]: "insert", [`${WRITE}.recordkey.field`]: "id" }),
    options: { symptom: "duplicates" },
    // Settings only allow duplicates, so the answer is what they allow and the query that decides.
    verdict: [null, "unclassified"],
    says: /insert looks no key up.*The query that decides/,
  },
  {
    issue: 10508,
    input: properties({
      [`${WRITE}.operation`]: "upsert",
      [`${WRITE}.recordkey.field`]: "id",
      [`${WRITE}.partitionpath.field`]: "day",
      [`${WRITE}.keygenerator.class`]: `${HUDI}.keygen.ComplexKeyGenerator`,
    }),
    options: { symptom: "duplicates", hudiVersion: "0.14.1" },
    verdict: [null, "unclassified"],
    says: /encode a complex key of one field differently.*partition value day changes/,
  },
  {
    issue: 4154,
    input: properties({ [`${WRITE}.operation`]: "insert_overwrite", [`${WRITE}.recordkey.field`]: "id" }),
    options: { symptom: "stale-reads" },
    // The writer's config shows nothing of the query, so the pattern is only a candidate.
    verdict: [null, "unclassified"],
    says: /convertMetastoreParquet.*HUDI-RCA-009/,
  },
  {
    issue: 2123,
    input: properties({ "hoodie.datasource.hive_sync.enable": "true", "hoodie.table.name": "events" }),
    options: { symptom: "wrong-timestamps" },
    verdict: ["009", CONFIG],
    says: /support_timestamp=true/,
  },
];

test.each(CASES.map((one, index) => ({ number: index + 1, ...one })))(
  "case $number, from issue $issue",
  async (one) => {
    const report = await diagnoseTexts(one.input, one.options);
    const [id, category] = one.verdict;
    expect(report.attribution).toMatchObject({ id: id && `HUDI-RCA-${id}`, category });
    expect(report.rung).toBe(one.options ? 1 : 0);
    if (one.says) expect(shown(report).replace(/\s+/g, " ").replaceAll("`", "")).toMatch(one.says);
  },
);
