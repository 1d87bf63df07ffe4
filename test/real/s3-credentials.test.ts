// The build copies the AWS SDK into dist/ and leaves out what seems unused. The SDK loads each source of credentials only
// when it needs it, so these run the built command against a server on loopback that plays S3, STS, SSO and a container.
import { createHash } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { cli } from "../support/cli.js";
import { scratch } from "../support/scratch.js";

const TRACE = "java.lang.OutOfMemoryError: Java heap space\n\tat org.apache.hudi.A.b(A.java:1)\n";
const ROLE = "arn:aws:iam::123456789012:role/reader";
const PORTAL = "https://127.0.0.1/start";
const EXPIRES = "2999-01-01T00:00:00Z";
const GRANTED = { AccessKeyId: "granted", SecretAccessKey: "dummy", SessionToken: "dummy", Expiration: EXPIRES };

function answer({ method, url }, response) {
  const fields = Object.entries(GRANTED).map(([name, value]) => `<${name}>${value}</${name}>`);
  const results = ["AssumeRole", "AssumeRoleWithWebIdentity"].map(
    (action) => `<${action}Result><Credentials>${fields.join("")}</Credentials></${action}Result>`,
  );
  const forSso = { accessKeyId: "granted", secretAccessKey: "dummy", sessionToken: "dummy", expiration: 4e12 };
  if (method === "POST") response.end(`<Response>${results.join("")}</Response>`);
  else if (url.startsWith("/federation")) response.end(JSON.stringify({ roleCredentials: forSso }));
  else if (url === "/container") response.end(JSON.stringify({ ...GRANTED, Token: "dummy" }));
  else response.end(TRACE);
}

const profile = (...lines) => `[default]\n${lines.join("\n")}\n`;
const keys = (id) => `aws_access_key_id = ${id}\naws_secret_access_key = dummy`;

/** For each source: the files of the home folder, and a function that gives the variables. */
const SOURCES = {
  "a profile": [{ config: profile(keys("granted")) }],
  "a process": [
    { config: profile("credential_process = cat keys.json"), "keys.json": JSON.stringify({ Version: 1, ...GRANTED }) },
  ],
  "a role": [{ config: profile(`role_arn = ${ROLE}`, "source_profile = own", "[profile own]", keys("own")) }],
  "web identity": [{ token: "dummy" }, () => ({ AWS_ROLE_ARN: ROLE, AWS_WEB_IDENTITY_TOKEN_FILE: "token" })],
  "a container": [{}, (endpoint) => ({ AWS_CONTAINER_CREDENTIALS_FULL_URI: `${endpoint}/container` })],
  SSO: [
    {
      config: profile(`sso_start_url = ${PORTAL}`, "sso_region = us-east-1", "sso_account_id = 1", "sso_role_name = r"),
      [`.aws/sso/cache/${createHash("sha1").update(PORTAL).digest("hex")}.json`]: JSON.stringify({
        accessToken: "dummy",
        expiresAt: EXPIRES,
      }),
    },
  ],
};

test.each(Object.keys(SOURCES))("the built command signs with the credentials of %s", async (source) => {
  const server = createServer(answer);
  const signatures = [];
  server.on("request", ({ url, headers }) => url.startsWith("/lake/") && signatures.push(headers.authorization));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  const endpoint = `http://127.0.0.1:${server.address().port}`;
  const [files, variables] = SOURCES[source];
  const home = scratch({ config: "", ...files });
  const inherited = Object.keys(process.env).filter((name) => name.startsWith("AWS_"));
  const env = {
    ...Object.fromEntries(inherited.map((name) => [name, undefined])),
    HOME: home,
    AWS_CONFIG_FILE: join(home, "config"),
    AWS_REGION: "us-east-1",
    AWS_ENDPOINT_URL: endpoint,
    AWS_EC2_METADATA_DISABLED: "true",
    ...variables?.(endpoint),
  };
  const { stdout, stderr } = await cli(["diagnose", "s3://lake/trace.txt"], { env, cwd: home });
  expect(stderr).toBe("");
  expect(stdout).toContain("OutOfMemoryError");
  expect(signatures[0]).toContain("Credential=granted/");
});
