import { expect, test } from "vitest";
import { isSecretKey, maskText } from "../../src/core/secrets.js";

// Every secret here is invented. `Qq` starts each and `Zz` ends each, so a test sees when either end gets through.
const linesOf = (table) =>
  table
    .trim()
    .split("\n")
    .map((line) =>
      line
        .replaceAll("⏎", "\n")
        .replaceAll("§", "Qq7made9upZz")
        .replaceAll("¶", "Qq7made9up0123456789abcdefghijklmnopqrstZz"),
    );

const NAMED = linesOf(String.raw`
OPTIONS (url 'jdbc:mysql://h/db', user 'etl', password '§')
OPTIONS (password "Qq two Zz")
OPTIONS ('password' '§')
WITH ('connector' = 'jdbc', 'password' = 'Qq''s Zz')
CREATE USER etl IDENTIFIED BY 'Qq Zz'
CREATE USER etl IDENTIFIED BY §
ALTER ROLE etl WITH ENCRYPTED PASSWORD 'QqZz'
COPY t FROM 's3://b/p' SECRET_ACCESS_KEY 'Qq/+Zz' SESSION_TOKEN '§'
COPY t CREDENTIALS 'aws_access_key_id=Qq;aws_secret_access_key=Zz'
CREDENTIALS=(AWS_KEY_ID='x' AWS_SECRET_KEY='§')
SET spark.hadoop.fs.s3a.secret.key = §;
job.py --aws_secret_access_key § --x y
job.py --api_key Qqletters --x y
job.py --db-password "Qq two Zz" --x y
job.py --password correct Qq horse Zz --x y
job.py --client-secret=§
job.py --password -Qq7Zz
job.py -password §
job.py --password \⏎  § \⏎  --x y
Args=[--user, etl, --password, §, --x]
--conf "spark.db.password=Qq two Zz" --class Main
--conf spark.executorEnv.DB_PASS=§ --class Main
keytool -storepass § -keypass §
mysql -h db -u etl -p§ shop
beeline -u jdbc:hive2://h:10000 -n etl -p §
curl -s -u etl:§ https://example.org
redis-cli -h cache -a §
sqlplus etl/§@db
export PGPASSWORD=§
export DB_PASSWORD='Qq two Zz'
ENV DB_PASSWORD QqZz
machine example.org login etl password §
aws configure set aws_secret_access_key §
aws_secret_access_key = Qq/7+Zz
[{"name":"DB_PASSWORD","value":"§"}]
[{"Name": "API_TOKEN", "Value": "Qq Zz"}]
{"value": "§", "name": "DB_PASSWORD"}
{\"name\":\"DB_PASSWORD\",\"value\":\"§\"}
EnvVar(name=AWS_SECRET_ACCESS_KEY, value=§, valueFrom=null)
- name: DB_PASSWORD⏎  value: §
ParameterKey=DbPassword,ParameterValue=§
<property name="db.password" value="Qq Zz"/>
<SecretAccessKey>§</SecretAccessKey><SessionToken>§</SessionToken>
<wsse:Password Type="text">Qq Zz</wsse:Password>
<password><![CDATA[Qq<Zz]]></password>
<password>⏎  §⏎</password>
<entry key="password">§</entry>
jdbc:sqlserver://db;user=etl;password={Qq x;y=Zz};encrypt=true
Driver={x};UID=etl;PWD={Qq}}Zz};Port=1
jdbc:sqlserver://db;password=Qq, and=Zz;encrypt=true
jdbc:postgresql://db/shop?user=etl&password=Qq;a,Zz&ssl=true
{'user': 'etl', 'password': b'§'}
{'password': u"Qq's Zz"}
{"password": 1234, "token": "§"}
{"password": "Qq\"Zz"}
{"password": ["Qq", "Zz"]}
{"credentials": {"id": "Qq", "value": "Zz"}}
{\\\"password\\\":\\\"Qq Zz\\\"}
{&quot;password&quot;:&quot;Qq Zz&quot;}
body=%7B%22password%22%3A%22§%22%7D
url=x%3Fpassword%3D§
{"url":"jdbc:x?password\u003d§"}
{user=etl, password=Qq horse Zz, url=x}
{user=etl, password=Qq,Zz, url=x}
{user=etl, password=Qq)'"Zz, url=x}
Map(password -> Qq two Zz, url -> x)
Config(password=Some(§), user=etl)
(spark.db.password,Qq)Zz)
password: Qq two Zz
password:⏎  §
password = """Qq⏎Zz"""
password: str = "§"
password := "§"
db.password=Qq\⏎  Zz
password=“Qq Zz”
password='Qq'"'"'Zz'
os.environ["DB_PASSWORD"] = "§"
builder.setPassword("Qq Zz")
.option("password",⏎    "§")
| spark.db.password | § |
spark.db.password	Qq Zz
spark.db.password,§
Login failed with password §
The password is §.
Invalid API key: §
secret key: §
Invalid token: §
Invalid token §
Bad credentials: user etl §
dbPass=§
pw=§
db_pwd: §
hive_sync.pasword=§
hive_sync.passwrod=§
fs.s3a.secert.key=§
sfPassword=§
pem_private_key=§
basic.auth.user.info=Qq:Zz
sasl.jaas.config=PlainLoginModule required username="Qq" password="Zz";
ssl.keystore.key=§
{"auths":{"r":{"auth":"§"}}}
auth=('Qq', 'Zz')
Authorization: Token §
Authorization: AWS4-HMAC-SHA256 Credential=Qq/s3, SignedHeaders=host, Signature=Zz
Proxy-Authorization: Digest username="Qq", response="Zz"
{Authorization=[Basic §], Accept=[text]}
Cookie: session=Qq; theme=Zz
X-Api-Key: §
Ocp-Apim-Subscription-Key: §
X-Amz-Security-Token: §
Endpoint=sb://x/;SharedAccessKeyName=root;SharedAccessKey=§=
password=********Qq7Zz
<name>fs.s3a.secret.key</name><description>The key</description><value>§</value>
x-amz-server-side-encryption-customer-key: §
CREATE USER x IDENTIFIED WITH mysql_native_password BY 'Qq Zz'
SET PASSWORD FOR 'x'@'%' = '§'
MASTER_SYMMETRIC_KEY '§'
[password, §]
The password is: §
hadoop credential create a -value §
ssl.truststore.pin=§
contraseña=§
db.senha=QqZz
motDePasse: §
пароль=§
数据库密码：§
password＝§
pulsar.auth-params=§
encryptKey=§
clave=QqZz
fernet_key = QqZz
setPassword( "QqZz" )
password..........QqZz
set spark.db.service.token QqZz
props.put(Configs.KEYSTORE_PASSWORD_CONFIG, "QqZz")
PASSWORD = os.getenv("DB_PASSWORD", "QqZz")
{"Name":"/db/password","Type":"SecureString","Value":"QqZz"}
Token [QqZz] has expired
the passphrase for the key is §
.withPassword(§)
passw0rd=QqZz
{"salt": "Qq Zz"}
hash_salt: §
--pepper §
sk=QqZz
-Dsk=QqZz
.option("fs.obs.sk", "QqZz")
`);

const BY_FORM = linesOf(`
['curl', '-u', 'etl:QqlettersZz', 'https://example.org']
aws configure set aws_secret_access_key QqlettersZz
Unrecognized token 'QqlettersZz': was expecting JSON⏎ at [Source: (String)"{"password": QqlettersZz}"]
jdbc:bigquery://x;OAuthPvtKey=QqlettersZz;ProjectId=p
DbConf(jdbc:postgresql://db/o,etl,QqlettersZz)
{'Name': '/prod/db', 'Type': 'SecureString', 'Value': 'Qq letters Zz'}
https_proxy=etl:QqlettersZz@proxy.example.org
lftp -u etl,QqlettersZz files
machine example.org login etl password QqlettersZz
.logon td/etl,QqlettersZz;
s3('https://b/x', 'AKIAMADEUPMADEUPMADE', 'QqmadeupmadeupmadeupmadeupmadeupmadeupZz')
Illegal character in query at index 20: http://h/x?apikey=Qq lettersZz
db2 connect to SALES user etl using QqlettersZz
CONNECT TO SALES USER etl USING QqlettersZz
kadmin -p admin -w QqlettersZz -q listprincs
makedsn failed for etl/QqlettersZz@PROD
NumberFormatException: For input string: "QqlettersZz@db.corp"
invalid literal for int() with base 10: 'Qq@lettersZz@db.corp'
https://§@github.com/acme/repo
https://§:x-oauth-basic@github.com/acme/repo
redis://:§@cache:6379
mongodb+srv://etl:Qq'#?Zz@cluster/db
postgres://etl:12Qq:Zz@db/shop
postgres%3A%2F%2Fetl%3A§%40db
https://hooks.slack.com/services/T0/B0/§
https://acme.webhook.office.com/webhookb2/§
https://discord.com/api/webhooks/1/§
https://api.telegram.org/bot1:§/send
https://app.azurewebsites.net/api/run?code=§
https://b.s3.amazonaws.com/k?X-Amz-Credential=§&X-Amz-Signature=§
-----BEGIN RSA PRIVATE KEY----- Proc-Type: 4,ENCRYPTED DEK-Info: AES-128-CBC,Qq Zz -----END RSA PRIVATE KEY-----
-----BEGIN OPENSSH PRIVATE KEY-----⏎Qq⏎Zz
-----BEGIN PGP PRIVATE KEY BLOCK-----⏎Qq⏎Zz
new BasicAWSCredentials("Qq", "§")
aes_encrypt(card, '§')
etl:§@tcp(db:3306)/shop
proxy=etl:§@proxy.example.org:8080
etl/§@//db:1521/shop
jdbc:as400://host/LIB;ETL;§
addauth digest etl:QqZz
-Dzookeeper.DigestAuthenticationProvider.superDigest=super:§
DigestLoginModule required user_etl="Qq" user_admin="Zz";
ak=abc sk=§
user_admin="QqZz";
aws ssm put-parameter --name a --value QqZz
thrift://etl:Qq Zz@metastore:9083
Invalid value Qq Zz for configuration sasl.jaas.config
/webhdfs/v1/t?op=OPEN&delegation=§
/app;jsessionid=§
echo 'Qq Zz' | kinit etl
kinit etl <<< QqZz
cqlsh db -u etl -p QqZz
smbclient //h/s -U etl%QqZz
kubectl create secret generic db --from-literal=conn=QqZz
mc alias set lake http://localhost:9000 admin QqZz
smtp.login("etl", "QqZz")
pgp_sym_decrypt(card, 'QqZz')
ENC(§)
db:5432:shop:etl:QqZz
hive_sync.password§
WEATHER_KEY=¶
OBS_SK=¶
"QqZz" is not a valid password
("etl", "QqZz") for auth
ldapsearch -D cn=etl -w §
HTTPBasicAuth("etl", "Qq Zz")
DriverManager.getConnection(url, "etl", "§")
signed with Qq7made9up/0123456789+abcdEFGHijklmnopZz today
bad key MIIEvQIBAD¶
sent Bearer QqlettersOnlyZz
sent SharedKey account:¶
${["github_pat_", "ghp_", "ghr_", "glpat-", "xoxb-", "xapp-", "npm_", "hf_", "hvs.", "sk_live_", "sk-", "sk-proj-", "AIza", "ya29.", "GOCSPX-", "IQoJb3JpZ2lu", "eyJ", "abc8Q~", "ATATT", "dckr_pat_"].map((prefix) => `refused ${prefix}¶`).join("\n")}
`);

test.each([...NAMED, ...BY_FORM])("masks all of the secret in %s", (line) => {
  for (const text of [line, `java.io.IOException: Bad input ${line}`.replace(/Bad input (?=spark\.|\|)/, "\n")]) {
    const masked = maskText(text);
    expect(masked).not.toMatch(/Qq|Zz|made9up/);
  }
});

test.each([
  ["{user=etl, password=two words, fetchsize=5000}", "{user=etl, password=********, fetchsize=5000}"],
  ["jdbc:x://db;password={a;b};encrypt=true", "jdbc:x://db;password=********;encrypt=true"],
  ['{"password": "a", "user": "etl"}', '{"password": ********, "user": "etl"}'],
  ['{"password": "", "user": "etl"}', '{"password": ********, "user": "etl"}'],
  ["run --password a --op UPSERT", "run --password ******** --op UPSERT"],
  ["Set `db.password=a` and retry.", "Set `db.password=********` and retry."],
])("keeps what follows the secret in %s", (text, masked) => {
  expect(maskText(text)).toBe(masked);
  expect(maskText(masked)).toBe(masked);
});

test.each([
  "Unable to load credentials: Profile file is missing",
  "The security token included in the request is expired",
  'FATAL: password authentication failed for user "etl"',
  "Unable to load AWS credentials from environment variables (AWS_ACCESS_KEY_ID (or AWS_ACCESS_KEY) and AWS_SECRET_KEY)",
  "Set hoodie.datasource.hive_sync.password in the job's options.",
  "hoodie.datasource.write.partitionpath.field=author",
  "hadoop.security.authentication=kerberos",
  "at org.apache.hadoop.security.token.Token.renew(Token.java:498)",
  "org.apache.hadoop.security.token.SecretManager$InvalidToken: token has expired",
  "INFO DelegationTokenRenewer: Scheduling renewal in 18 h",
  "class HoodieSparkSqlWriterInternalHelperV2Base is missing",
  "The check did not pass: 3 files are missing",
  "wasbs://a-long-container-name@account.blob.core.windows.net/t",
])("leaves %s", (text) => expect(maskText(text)).toBe(text));

test.each(["hive_sync.pasword", "hive_sync.pazzword", "fs.s3a.secrat.key", "db.passowrd"])(
  "%s is a secret's key",
  (key) => expect(isSecretKey(key)).toBe(true),
);

test("a setting of Spark that ends in `key` is a secret, unless it is the key of a row", () => {
  const keys = ["spark.executorEnv.WEATHER_KEY", "spark.job.sort.key", "spark.hoodie.write.lock.zookeeper.lock_key"];
  expect(keys.map(isSecretKey)).toEqual([true, false, false]);
});

// With quadratic time, one of these would pass the test's time limit.
test.each([
  'password="',
  "token ",
  "token:",
  "password={",
  "<password>",
  "://a:",
  "pwd",
  "value=",
  "mysql ",
  "--token ",
  "token,",
  "eyJ-",
  "Credentials(A",
  "identified by '",
  "a:",
  "password='a'b",
  "echo ",
  " -u -p",
  "(token",
  "token for a ",
  "a_key=",
  "a/b@",
  'input string: "',
])("256 kB of %s is masked in one pass", (piece) =>
  expect(maskText(piece.repeat(2 ** 18 / piece.length)).length).toBeGreaterThan(0),
);

test.each([
  "not authorized to perform: secretsmanager:GetSecretValue on resource: arn:aws:secretsmanager:us-east-1:111122223333:secret:prod/db",
  "Unexpected token: END_OBJECT at line 4",
  "image digest: sha256:0a1b2c",
  "spark://CoarseGrainedScheduler@10.0.0.7:40123",
  "akka.tcp://flink@jobmanager:6123/user/rpc",
  "jdbc:oracle:thin:@orders:1521/SALES",
  "Login failed for hive/_HOST@EXAMPLE.COM and kafka/broker1@EXAMPLE.COM",
  "apache/spark@sha256:0a1b2c, actions/checkout@v4",
  'NumberFormatException: For input string: "12.5"',
  "jdbc:as400://host;prompt=false;naming=system",
  "ss_item_sk=7, desenhar=2",
  "docker run -u etl -p 8080:8080 image",
  "Session establishment complete, sessionid=0x100a2b3c4d5e",
  "org.apache.spark.rdd.RDD$$anonfun$1$$anonfun$apply$mcV$sp$1.apply",
  "/lake/t/salt=a/clave=b/file.parquet",
  "struct<clave:string,salt:int>, salt=3, clave: optional binary",
  "MERGE INTO t USING s ON t.clave = s.clave AND (salt = salt#12)",
  "for key clave:abc,sk:def in columns 'clave', 'salt'",
  "_hoodie_record_key=0a1b2c3d4e5f6a7b8c9d, order_key=3f2b8c1e-1111-4222-8333-abcdefabcdef",
])("leaves %s, which only resembles a secret", (line) => {
  expect(maskText(line)).toBe(line);
});

test.each(
  linesOf(`
Command '['beeline', '-u', 'jdbc:hive2://h:10000', '-n', 'hive', '-p', 'QqlettersZz', '-e', 'show tables']' failed
args: ["job.py","--user","etl","-p","QqlettersZz"]
ALTER ROLE etl WITH ENCRYPTED PASSWORD E'QqlettersZz'
props.setProperty("ssl.key.password", "first" + "§")
<SignatureProvided>§</SignatureProvided>
§ was refused at login
some-tool -x § --verbose
Unknown option: -PQq6x!Kd29Zz
Minio("minio:9000", "admin", "Qqfalcon1987")
Login as etl:Qqwinter2026 was refused
java -jar sync.jar jdbc:hive2://h:10000 hive §
`),
)("masks the secret in %s, by its neighbours or its place in a list", (line) => {
  expect(maskText(line)).not.toMatch(/Qq|Zz/);
});

test.each([
  "Access denied for user 'etl'@'10.0.0.1' (using password: YES)",
  "Unrecognized token 'abc': was expecting a number",
  'secrets "db-login" is forbidden',
  "The security token is expired (Service: AmazonS3; Request ID: 8fK3xQ9zLm2P)",
  "Py4JJavaError in S3AFileSystem while user etl read amount#1234L",
  "Login is fine.\nThe row aB3xK9mQ2z is missing.",
  "SASL authentication with PBKDF2WithHmacSHA512 failed in S3AFileSystem@5e9f23b4",
  "User class threw exception in LoadOrders2024Job, on the column authorId2024 of orders2024",
  "https://example.org/issues?q=%22Could%20not%20read%22+JdbcSource",
  "The tables passengers2024 and login_events have the partition winter2026",
  "/lake/tokens holds aB3xK9mQ2z twice",
])("leaves %s, which says what went wrong", (line) => {
  expect(maskText(line)).toBe(line);
});
