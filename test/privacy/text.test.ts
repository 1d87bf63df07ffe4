import fc from "fast-check";
import { expect, test } from "vitest";
import { Names } from "../../src/privacy/names.js";
import { redactPath } from "../../src/privacy/paths.js";
import { redactSetting } from "../../src/privacy/settings.js";
import { redactSql, redactText } from "../../src/privacy/text.js";

const shapeOf = (text) => text.replace(/\b([a-z]+)[_-][\da-f]{10}/g, "<$1>");
const redact = (text) => redactText(new Names(), text);

// Wherever it can be, the private value is a word that Spark's messages use too, so only its place gives it away.
test.each([
  ["File s3a://finance/daily/report/a.parquet does not exist", /finance|daily|report/],
  ["abfss://finance@billing.dfs.core.windows.net/gold", /finance|billing|gold/],
  ["Connection refused: worker.billing.internal/10.2.3.4:7077", /worker|billing|10\.2/],
  ["Lost executor 3 on ip-10-2-3-4.ec2.internal: killed", /10-2|ec2/],
  ["cannot reach [2001:db8:0:1::7]:9083 or fe80:0:0:0:1:2:3:4", /2001|db8|fe80/],
  ["User: arn:aws:sts::123456789012:assumed-role/admin/session is not authorized", /1234|admin|session/],
  ["Permission denied: user=admin, access=WRITE", /admin/],
  ["mail support@example.com", /support|example/],
  ["The value 'pending' of the type \"STRING\" cannot be cast", /pending/],
  ["Filter (isnotnull(a#3) AND (a#3 = pending)) OR (b#4L > 4711) OR c#5 IN (open,17)", /pending|4711|open|17/],
  ["Pushed Filters: Not(EqualTo(state,pending)),In(id, [4711,17])", /pending|4711|17/],
  ["found scala.Some(pending Okonkwo)", /Okon/],
  ["Failed to merge old record into new file for key 4711 from old file", /4711/],
  ["HoodieKey { recordKey=4711 partitionPath=2024/06/05}", /4711|2024|06/],
  ["Duplicate key found for insert statement, key is: open account", /open|account/],
  ['for record {"id": 4711, "state": "pending", "type": "primary", "cost": -3.5}', /4711|pending|primary|3\.5/],
  ['for record {\\"id\\": 4711, \\"state\\": \\"pending\\"}', /4711|pending/],
  ["Error while encoding [4711,pending,3.5]", /4711|pending|3\.5/],
  ["Row(id=4711, state='pending')", /4711|pending/],
  ["partition state=pending/year=2024 is empty", /pending|2024/],
  ["Zoë Okonkwo, 山田, born 1987-06-05, card 4111111111111111, 555-867-5309", /Zo|Okon|山|1987|4111|867/],
  ["failed for card 4111 1111 1111 1111 or 078 05 1120", /\d/],
  ["call (415) 555-0134, +44 20 7946 0958, 555-0134 or to:555.867.5309", /\d/],
  ["card:4111-1111-1111-1111, 12345678D, 1985-03-12 00:00:00", /4111|1234|1985|03/],
  ["Invalid PIN 4821 for customer 77123, order #55123, id: 4412, $4,500.25 at 37.77493,-122.41942", /\d/],
  ["Added on worker-20261020091502-10.2.3.4-41234 (BP-17-10.2.3.4-1712000000000, ::ffff:10.2.3.4)", /2\.3/],
  ["Failed for Mark Long, Customer Will Page and Okonkwo White.", /Mark|Long|Will|Page|White/],
  ["Record write count decreased, Partition Path: pending (2:5)", /pending/],
  ["Building file system view for partition (pending)", /pending/],
  ["Building file system view for partition (7)", /7/],
  ["Total file groups for partition finance is 3", /finance/],
  ["For partitionPath : pending Small Files => []", /pending/],
  ["Cleaning partitions [finance, pending, 17]", /finance|pending|17/],
  ["intersecting file ids [(48,052da397-bff5-4b05-9674-9d03aaead870-0)]", /48/],
  ["84250.75 cannot be represented as Decimal(6, 2).", /84250/],
  ["Key (patient_id)=(48213) already exists.", /48213/],
  ["Bucket internal-data-archive does not exist", /internal|archive/],
  ["data-warehouse-primary: Name or service not known", /warehouse|primary/],
  ["Connection to warehouse:5432 or data.warehouse.primary refused", /warehouse|primary/],
  ["customer lives in Berlin or Madrid or Auckland, as PENDING says", /Berlin|Madrid|Auckland/],
  ["Expected one of finance, billing, orange but got purple", /finance|billing|orange|purple/],
  ["java.lang.IllegalStateException: the table does not exist\n\tat com.initech.Job.run(Job.java:1)", /table|exist/],
  ["com.initech.QuotaException: the table does not exist", /table|exist/],
  ['  File "/job.py", line 3, in run\n    raise ValueError(why)\nValueError: the table does not exist', /table|exist/],
  ["26/10/20 09:15:02 INFO InitechJob: the table does not exist", /table|exist/],
  ["Changing modify acls to: root", /root/],
  ["CreateHandle for partitionPath in fileID 7", /\bin\b/],
  ["key 3f2b8c1e-1111-4222-8333-abcdefabcdef", /3f2b|1111/],
  ["at com.initech.tps.Reports.run(Reports.scala:12)", /initech|tps/],
  ['File "/home/admin/jobs/daily.py", line 3', /admin|daily/],
  ["Building file system view for partition (files) of /lake/t/default/ and day=default", /files|default/],
  ["/lake/t/.hoodie/.temp/20261020091502113/history/20240301120000/files/MARKERS0", /history|2024|files/],
  ["No row for key 1 or with key 1.2.3, for key true, for key upsert", /1|true|upsert/],
  ['for record {"active": true, "plan": "main", "at": "20240301120000"}', /true|main|2024/],
  ["The value 'string' is not in (a#3 = 1) or b#4 IN (long,0)", /string|= 1|long|0/],
  ["Unexpected 20240301120000 or 4.1.7 at 2024-03-01 12:00:00", /\d/],
  ["Unexpected 052da397-bff5-4b05-9674-9d03aaead870-0", /052d/],
  ["Got OrderState, NEW_ORDER and acc74cd4c8d9", /Order|ORDER|acc74/],
  ["Failed to retrieve files in partition default from metadata", /default/],
  ["for key default from old file, key not found: pending", /default|pending/],
  ['Not in union ["null","long"]: 1.4.2', /1\.4/],
  ["scala.MatchError: pending (of class java.lang.String)", /pending/],
  ["PARTITION (`day` = pending) has orange+blue and 2024-finance", /pending|orange|blue|finance/],
  ["Okonkwo 47, Lima 12", /\d/],
  ['For input string: "d880d4ea"', /d880/],
])("hides what is private in %s", (text, leak) => expect(shapeOf(redact(text))).not.toMatch(leak));

test.each([
  "\tat org.apache.hudi.io.HoodieMergeHandle.write(HoodieMergeHandle.java:347)",
  "\tat java.base/java.lang.Thread.run(Thread.java:840)",
  "java.lang.NoSuchMethodError: 'void org.apache.hudi.Foo.bar(int)'",
  "Job aborted due to stage failure: Task 3 in stage 19.0 failed 4 times (TID 88)",
  "26/10/20 09:15:02 ERROR HoodieWriteClient: Failed to upsert for commit time 20261020091502113",
  "ced9f869-435a-4a91-991d-91345b4a7907-0_2-38-58_20261020091502113.parquet",
  "Container killed by YARN for exceeding memory limits. 12.4 GB of 11.1 GB physical memory used",
  "Set hoodie.index.type=RECORD_INDEX on Hudi 0.14.0-amzn-0 in application_1712000000000_0042",
  "Creating a new instant [==>20261020091502113__deltacommit__REQUESTED]",
  "Job 3 finished: collect at HoodieSparkEngineContext.java:191, took 0.123456 s",
  "2026-10-20 09:15:02,113 INFO Lost task 1024.3 in stage 2048.0 (TID 12031): Access Denied, exit code 137",
  "dates before 1582-10-15 or timestamps before 1900-01-01T00:00:00Z",
  "Initialized BlockManager: BlockManagerId(driver, localhost, 12, None)",
  "Cannot allocate 1073741824 bytes",
  "/.hoodie/metadata/files/.files-0000-0_20261020091502113.log.1_0-34-52",
  "Exit code: 137. [2026-10-20 09:15:02.113]Container killed on request",
])("keeps %s", (text) => expect(redact(text)).toBe(text));

test("a path keeps its table's name and what is Hudi's", () => {
  const names = new Names();
  names.keepTable("orders");
  const path = "s3://lake/timeline/orders/.hoodie/.temp/20261020091502113/day=5/MARKERS0";
  expect(shapeOf(redactPath(names, path))).toBe(
    "s3://<bucket>/<path>/orders/.hoodie/.temp/20261020091502113/day=<partition>/MARKERS0",
  );
});

test("a value keeps its token beside an empty list of columns", () => {
  const names = new Names();
  names.keep("");
  expect(shapeOf(redactText(names, "found 'pending'"))).toBe("found '<value>'");
});

test("a statement loses its numbers too", () => {
  const sql = "update t set a = 'x' where b between 4711 and 4712";
  expect(shapeOf(redactSql(new Names(), sql))).toBe(
    "update <word> set a = '<value>' where <word> between <number> and <number>",
  );
});

test.each([
  ["hoodie.parquet.max.file.size", "300MB", "300MB"],
  ["hoodie.index.type", "BLOM", "BLOM"],
  ["hoodie.datasource.write.recordkey.field", "zone,iban", "zone,iban"],
  ["hoodie.keygen.timebased.input.dateformat", "yyyy-MM-dd'T'HH:mm", "yyyy-MM-dd'T'HH:mm"],
  ["spark.executor.memory", "8g", "8g"],
  ["spark.yarn.queue", "finance", "<value>"],
  ["spark.billing.customer", "4711", "<value>"],
  ["hoodie.streamer.source.kafka.topic", "events", "<topic>"],
  ["hoodie.datasource.write.partitions.to.delete", "2024", "<value>"],
  ["bootstrap.servers", "one:9092,two:9092", "<host>:9092,<host>:9092"],
  ["deltastreamer.checkpoint.key", "events,0:12,1:34", "<topic>,0:12,1:34"],
  ["hoodie.datasource.hive_sync.password", "hive", "********"],
])("%s=%s", (key, value, expected) => expect(shapeOf(redactSetting(new Names(), key, value))).toBe(expected));

test("a token is the same within one output and differs in the next", () => {
  const [first, second] = redact("s3://lake/a and s3://lake/a").split(" and ");
  expect(second).toBe(first);
  expect(redact("s3://lake/a")).not.toBe(first);
});

test("no punctuation or label around an unknown word lets it through", () => {
  const piece = fc.constantFrom(
    ...`' " \` \\ [ ] ( ) { } , : = / . - _ @ # | < > ; ? * $`.split(" "),
    ...[" ", "\n", "s3://", "key is: ", "partition ", "for key ", " IN (", " -> ", "a", "7", ".py:3", "://", "Error"],
  );
  const around = fc.array(piece, { maxLength: 6 }).map((pieces) => pieces.join(""));
  const hides = (before, after) => expect(redact(`${before}zqmarker${after}`)).not.toContain("zqmarker");
  fc.assert(
    fc.property(around, around, (before, after) => void hides(before, after)),
    { seed: 1, numRuns: 5000 },
  );
});
