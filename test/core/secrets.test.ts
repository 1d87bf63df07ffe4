import { expect, test } from "vitest";
import { noteSecretSettings } from "../../src/core/known-secrets.js";
import { MASK, maskText } from "../../src/core/secrets.js";
import { libraryCall, maskReport } from "../../src/privacy/exit.js";

test.each([
  "fs.s3a.secret.key=hunter2",
  "hoodie.datasource.hive_sync.password -> hunter2, path -> /x",
  '{"db.password": "hunter2 and more"}',
  '{\\"db.password\\": \\"hunter2\\"}',
  ".option('ssl.key.password', 'hunter2')",
  "jdbc:mysql://app:hunter2@db:3306/x",
  "jdbc:sqlserver://db;user=app;password=hunter2;ssl=true",
  "s3a://AKIAIOSFODNN7EXAMPLE:hunter2/abc@bucket/key",
  "https://acct.blob.core.windows.net/c?sv=1&sig=hunter2",
  'PlainLoginModule required username="app" password="hunter2";',
  "Authorization: Bearer hunter2hunter2hunter2",
  "--hive-password hunter2 --op UPSERT",
])("masks %s", (text) => {
  expect(maskText(text)).not.toContain("hunter2");
  expect(maskText(text)).toContain(MASK);
});

test.each([
  "fs.s3a.aws.credentials.provider=org.example.Provider",
  "org.apache.hadoop.security.token.TokenException: expired",
  "at org.example.Tokenizer.next(Tokenizer.java:12)",
  "hoodie.datasource.write.recordkey.field=id",
  "abfss://lake@acct.dfs.core.windows.net/t",
])("leaves %s", (text) => expect(maskText(text)).toBe(text));

test("masks a setting by its key, in either shape", () => {
  const report = { settings: [{ key: "a.password", value: "x" }], map: { "a.secret": "y", plain: "z" } };
  expect(maskReport(report)).toEqual({
    settings: [{ key: "a.password", value: MASK }],
    map: { "a.secret": MASK, plain: "z" },
  });
});

test.each([
  'db.password="hunter2 and the message is cu…',
  'db.password="a \\" hunter2"',
  "No suitable driver for jdbc:mysql://app:hunter2…",
  "jdbc:mysql://app:p@ss/hunter2@db:3306/x",
  "jdbc:oracle:thin:app/hunter2@db:1521/x",
  "DefaultEndpointsProtocol=https;AccountName=a;AccountKey=hunter2==;EndpointSuffix=core.windows.net",
  "fs.azure.sas.lake.acct.blob.core.windows.net=sv=1&se=hunter2",
  "fs.azure.account.key.acct.dfs.core.windows.net   hunter2==",
  "fs.gs.auth.service.account.private.key=-----BEGIN PRIVATE KEY-----\\nhunter2\\n-----END PRIVATE KEY-----",
  '{"private_key_id": "hunter2"}',
  "fs.s3a.encryption.key=hunter2",
  "(spark.hadoop.fs.s3a.secret.key,hunter2)",
  "<name>fs.s3a.secret.key</name>\n  <value>hunter2</value>",
  "db:\n  password: |\n    first line\n    hunter2",
  "db.password=two hunter2 words",
  "['--secret-key', 'hunter2']",
  "--storepass hunter2",
  "-Djavax.net.ssl.keyStorePassword=hunter2 -Xmx4g",
  "`hoodie.datasource.hive_sync.password` is `hunter2`, which",
  "used eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.hunter2hunter2",
])("masks %s", (text) => expect(maskText(text)).not.toContain("hunter2"));

test.each(["http://localhost:8080/a/b@c", "thrift://metastore:9083", "The first pass is over"])("leaves %s", (text) =>
  expect(maskText(text)).toBe(text),
);

test("masks a setting's secret where prose quotes it, and a common word only in quotes", () => {
  const settings = [
    { key: "a.password", value: "hunter2" },
    { key: "b.password", value: "hive" },
  ];
  const { title } = maskReport({ title: "hunter2 and `hive` break hive sync", settings });
  expect(title).toBe(`${MASK} and \`${MASK}\` break hive sync`);
});

test.each([
  ["db.password", "postgres", "load postgres by org.postgres.Driver", `load ${MASK} by org.postgres.Driver`],
  ["db.password", "password", "the password is wrong", "the password is wrong"],
  ["spark.token.mode", "kerberos", "kerberos is on", "kerberos is on"],
])("the plain word in %s=%s, where a report repeats it", (key, value, title, wanted) => {
  const report = libraryCall(() => {
    noteSecretSettings([{ key, value }]);
    return { title };
  })();
  expect(report.title).toBe(wanted);
});
