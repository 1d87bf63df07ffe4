// Sets up the SDK's client as the AWS command line would be, where the SDK's own defaults differ.
import { readFile } from "node:fs/promises";
import type { IncomingMessage } from "node:http";
import { Agent } from "node:https";
import { S3Client } from "@aws-sdk/client-s3";
import { InputError } from "../../core/errors.js";
import { type Millis, SECOND } from "../../core/units.js";

/** How long a connection may stay silent before it is dropped and tried again. */
export const SILENCE: Millis = 10 * SECOND;
export const ATTEMPTS = 5;

/** Without `region`, the client may start in the wrong one. S3 then answers with the bucket's own region. */
export async function clientFor(bucket: string, region?: string): Promise<S3Client> {
  const { AWS_REGION, AWS_DEFAULT_REGION } = process.env;
  const defaults = new S3Client().config;
  const home = region || AWS_REGION || AWS_DEFAULT_REGION || (await defaults.region().catch(() => "us-east-1"));
  // This is AWS_ENDPOINT_URL_S3, AWS_ENDPOINT_URL or the profile's `endpoint_url`.
  const endpoint = await defaults.serviceConfiguredEndpoint?.();
  const client = new S3Client({
    region: home,
    maxAttempts: ATTEMPTS,
    // Other servers seldom have a host name for each bucket. An access point always has one.
    forcePathStyle: Boolean(endpoint) && !bucket.startsWith("arn:"),
    useArnRegion: true,
    // A checksum covers a whole object, and we read ranges.
    responseChecksumValidation: "WHEN_REQUIRED",
    requestHandler: {
      connectionTimeout: SILENCE / 2,
      requestTimeout: SILENCE,
      throwOnRequestTimeout: true,
      httpsAgent: await httpsAgentFor(endpoint ?? `https://s3.${home}.amazonaws.com`),
    },
  });
  retryStalledListings(client);
  return client;
}

/** Follows HTTPS_PROXY, NO_PROXY and AWS_CA_BUNDLE. */
async function httpsAgentFor(endpoint: string): Promise<Agent> {
  const path = process.env.AWS_CA_BUNDLE;
  const ca = path
    ? await readFile(path).catch(() =>
        Promise.reject(new InputError(`AWS_CA_BUNDLE names ${path}, which cannot be read.`)),
      )
    : undefined;
  const { getProxyForUrl } = await import("proxy-from-env");
  const proxy = endpoint.startsWith("https:") && getProxyForUrl(endpoint);
  if (!proxy) return new Agent({ keepAlive: true, ca });
  const { HttpsProxyAgent } = await import("https-proxy-agent");
  const agent = new HttpsProxyAgent(proxy, { keepAlive: true, ca });
  // The constructor's options are for the connection to the proxy, and these are for the one through it.
  agent.options.ca = ca;
  return agent;
}

/**
 * Retries a listing whose body stalls. The SDK's own timeout covers only the response's headers, but it does retry an
 * error named `TimeoutError`.
 */
function retryStalledListings(client: S3Client): void {
  client.middlewareStack.add(
    (next, context) => async (args) => {
      const result = await next(args);
      const { body } = result.response as { body: IncomingMessage };
      if (context.commandName === "ListObjectsV2Command" && !body.complete) {
        body.setTimeout(SILENCE, () =>
          body.destroy(Object.assign(new Error("the listing stalled"), { name: "TimeoutError" })),
        );
      }
      return result;
    },
    { step: "deserialize", priority: "low" },
  );
}
