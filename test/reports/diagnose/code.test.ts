import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { classHistory, indexedReleases, linesIn } from "../../../src/catalog/code/lookup.js";
import { recording } from "../../support/recordings.js";
import { diagnoseTexts, shown } from "./support.js";

const said = (report) => shown(report, 4000).replaceAll("`", "");
const versionOf = (name, release) => classHistory(name)[indexedReleases().indexOf(release)];
const frameAt = (name, method, line, release) => `\tat ${name}.${method}(${versionOf(name, release).file}:${line})`;

/** A frame on the last line that a method has in a release. */
const frame = (name, method, release) =>
  frameAt(name, method, linesIn(versionOf(name, release).methods[method]).at(-1), release);

const framesIn = (run) => [
  ...new Set(readFileSync(recording(run).driverLog, "utf8").match(/^\s+at org\.apache\.hudi\.\S+\(\S+:\d+\)/gm)),
];
const withFrames = (frames) => ["java.lang.IllegalStateException", ...frames].join("\n");

describe("the release", () => {
  test.each(["decimal-scale-0.15.0", "dropped-column-1.2.0", "null-key-1.2.0", "no-lock-provider-0.15.0"])(
    "of %s is told from its frames alone",
    async (run) => {
      const { releases, hudiVersion } = await diagnoseTexts(withFrames(framesIn(run)));
      const release = run.split("-").at(-1);
      expect(releases).toContain(release);
      expect(releases.length).toBeLessThanOrEqual(2);
      expect(hudiVersion.value.slice(0, -1)).toBe(release.slice(0, -1));
    },
  );

  test("is null without line numbers, and the stated one wins over the frames, with a caution", async () => {
    expect((await diagnoseTexts("java.lang.IllegalStateException: no")).releases).toBeNull();
    const report = await diagnoseTexts(withFrames(framesIn("decimal-scale-0.15.0")), { hudiVersion: "0.14.0" });
    expect(report.hudiVersion.value).toBe("0.14.0");
    expect(report.cautions[0]).toContain("those of Hudi 0.15.0, not of 0.14.0");
  });

  test("of a build that moved a few lines is only the closest one", async () => {
    const moved = framesIn("decimal-scale-0.15.0").map((line, index) =>
      index === 2 ? line.replace(/:\d+/, ":99999") : line,
    );
    const { releases, hudiVersion, cautions } = await diagnoseTexts(withFrames(moved));
    expect([releases, hudiVersion]).toEqual([[], null]);
    expect(cautions[0]).toMatch(/closest is 0\.15\.0.*vendor/);
  });

  test("can be two at once", async () => {
    const common = ["getTableConfig", "getActiveTimeline", "getArchivedTimeline", "getCommitActionType", "getMetaPath"];
    const client = ["commitStats", "postWrite", "preWrite", "initTable", "rollback"];
    const frames = [
      ...common.map((method) => frame("org.apache.hudi.common.table.HoodieTableMetaClient", method, "0.12.0")),
      ...client.map((method) => frame("org.apache.hudi.client.BaseHoodieWriteClient", method, "1.2.0")),
    ];
    expect((await diagnoseTexts(withFrames(frames))).cautions[0]).toMatch(/two Hudi releases.*hudi-common fit 0\.12/);
  });
});

describe("an exception that no pattern names", () => {
  test("is traced from its message alone, to a link at the release's tag", async () => {
    const { code, steps } = await diagnoseTexts("Incremental queries are not supported when meta fields are disabled", {
      hudiVersion: "0.15.0",
    });
    expect(code.thrownBy.url).toMatch(
      /blob\/release-0\.15\.0\/hudi-spark-datasource\/hudi-spark-common\/src\/main\/scala\/.*#L\d+$/,
    );
    expect(code.keys).toContain("hoodie.populate.meta.fields");
    expect(steps).not.toEqual([]);
  });

  test("is put down to the caller of a check, and not to the helper that throws", async () => {
    const name = "org.apache.hudi.common.table.timeline.versioning.MetadataMigrator";
    const site = versionOf(name, "0.15.0").sites.find(({ kind }) => kind === "check");
    const { code } = await diagnoseTexts(
      [
        "java.lang.IllegalArgumentException",
        "\tat org.apache.hudi.common.util.ValidationUtils.checkArgument(ValidationUtils.java:33)",
        frameAt(name, site.method, site.line, "0.15.0"),
      ].join("\n"),
    );
    expect(code).toMatchObject({ kind: "refusal", thrownBy: { class: name, line: site.line } });
  });

  test("is probably a bug when it is a null pointer in Hudi, and the search holds only Hudi's names", async () => {
    const name = "org.apache.hudi.table.action.cluster.strategy.BaseConsistentHashingBucketClusteringPlanStrategy";
    const report = await diagnoseTexts(
      `java.lang.NullPointerException: customer_4711\n${frame(name, "buildMergeClusteringGroup", "0.15.0")}`,
    );
    expect(report.code.summary).toMatch(/Probably a bug.*while planning a consistent-hashing clustering/);
    expect(report.code.issueSearch).toMatch(/q=NullPointerException\+BaseConsistent\w+\+buildMergeClusteringGroup$/);
  });

  test("is called cut off when Hudi throws it only around a cause, and one piece of evidence is asked for", async () => {
    const { code, requests } = await diagnoseTexts(
      "org.apache.hudi.exception.HoodieUpsertException: Failed to upsert for commit time 20240101010101000",
    );
    expect(code.kind).toBe("cut-off");
    expect(requests).toMatchObject([{ text: expect.stringContaining("Caused by"), how: expect.any(String) }]);
  });

  test("has the error that was logged before it as its cause, when Hudi throws it with none", async () => {
    const { cause } = await diagnoseTexts(
      [
        "24/01/01 10:00:00 ERROR HoodieWriteHandle: Error writing record HoodieRecord{key=a}",
        "java.lang.ArithmeticException: Rounding necessary",
        "\tat java.math.BigDecimal.setScale(BigDecimal.java:2455)",
        'Exception in thread "main" org.apache.hudi.exception.HoodieException: Failed to write to Hudi',
        "\tat org.apache.hudi.DefaultSource.createRelation(DefaultSource.scala:170)",
      ].join("\n"),
    );
    expect(cause.class).toBe("java.lang.ArithmeticException");
  });

  test("has the first of the records' errors as its cause, however many records fail after it", async () => {
    const recordError = (key, exception) => [
      `24/01/01 10:00:00 ERROR HoodieWriteHandle: Error writing record HoodieRecord{key=${key}}`,
      exception,
      "\tat org.apache.parquet.avro.AvroWriteSupport.write(AvroWriteSupport.java:174)",
    ];
    const wordFor = (number) => String(number).replace(/\d/g, (digit) => "ghijklmnop"[digit]);
    const later = Array.from({ length: 1000 }, (_, number) =>
      recordError(wordFor(number), "java.lang.ArrayIndexOutOfBoundsException: Index 2 out of bounds for length 2"),
    );
    const { cause } = await diagnoseTexts(
      [
        ...recordError("a", "java.lang.ArithmeticException: Rounding necessary"),
        ...later.flat(),
        'Exception in thread "main" org.apache.hudi.exception.HoodieException: Failed to write to Hudi',
        "\tat org.apache.hudi.DefaultSource.createRelation(DefaultSource.scala:170)",
      ].join("\n"),
    );
    expect(cause.class).toBe("java.lang.ArithmeticException");
  });

  test("is not said to be another product's on a few frames of an engine", async () => {
    const { attribution, requests } = await diagnoseTexts(
      "java.lang.IllegalStateException: odd\n\tat org.apache.flink.runtime.taskmanager.Task.doRun(Task.java:741)",
    );
    expect(attribution.origin).toBeNull();
    expect(requests).toHaveLength(1);
  });
});

describe("a linkage error", () => {
  const partitionedFile = "org.apache.spark.sql.execution.datasources.PartitionedFile";
  const hudiFrame = "\n\tat org.apache.hudi.BaseFileOnlyRelation.collectFileSplits(BaseFileOnlyRelation.scala)";

  test.each([
    [
      `NoSuchMethodError: ${partitionedFile}.filePath()Ljava/lang/String;`,
      /Spark 2\.4, 3\.0, 3\.1, 3\.2 and 3\.3 have it/,
    ],
    [`NoSuchMethodError: 'java.lang.String ${partitionedFile}.filePath()'`, /and Spark 3\.4, 3\.5 and 4\.0 do not/],
    [
      "NoSuchMethodError: org.apache.parquet.schema.Types$Builder.x(Lorg/apache/parquet/schema/LogicalTypeAnnotation;)V",
      /Parquet 1\.10 does not/,
    ],
    ["NoClassDefFoundError: org/apache/hadoop/hive/conf/HiveConf", /Add .*hive-/],
    ["NoClassDefFoundError: org/rocksdb/RocksDB", /Add org\.rocksdb:rocksdbjni/],
    ["NoClassDefFoundError: org/apache/hudi/utilities/UtilHelpers", /Add hudi-utilities-bundle/],
    [
      "NoClassDefFoundError: org/apache/hudi/org/apache/hadoop/hbase/io/hfile/HFile",
      /renamed copy[\s\S]*0\.11\.1 to 1\.0\.2/,
    ],
    [
      "ClassCastException: org.apache.hudi.org.apache.avro.Schema cannot be cast to org.apache.avro.Schema",
      /two kinds of Hudi jar/,
    ],
    [
      "UnsupportedClassVersionError: a/B (class file version 55.0), this only recognizes class file versions up to 52.0",
      /built for Java 11, and the job runs Java 8/,
    ],
  ])("%s", async (error, answer) => {
    expect(said(await diagnoseTexts(`java.lang.${error}${hudiFrame}`))).toMatch(answer);
  });

  test("gets the bundle for the Spark that the event log shows", async () => {
    const paths = [recording("cow-simple-0.14.0").eventLog];
    const report = await diagnoseTexts(
      `java.lang.NoSuchMethodError: ${partitionedFile}.filePath()Ljava/lang/String;${hudiFrame}`,
      { paths },
    );
    expect(report.steps[0].text).toContain("has a bundle for Spark 3.4");
    expect(report.code.notes.join(" ")).toMatch(/class path has `spark-sql_2\.12-3\.4/);
  });
});

test("a pasted warning is explained, and one that matters comes before a harmless one", async () => {
  const { lead, findings } = await diagnoseTexts(
    [
      "24/01/01 10:00:00 WARN DFSPropertiesConfiguration: Cannot find HUDI_CONF_DIR, please set it as the dir of hudi-defaults.conf",
      "24/01/01 10:00:01 WARN RunsTableService: Table services are disabled. Set `hoodie.table.services.enabled` to enable.",
    ].join("\n"),
  );
  expect(lead.title).toMatch(/^This warning matters/);
  expect(findings.map(({ severity }) => severity)).toEqual(["warning", "info"]);
});
