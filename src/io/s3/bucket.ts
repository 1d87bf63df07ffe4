// The only two requests that this program can make of S3: GetObject and ListObjectsV2.
import { addAbortSignal, type Readable } from "node:stream";
import {
  GetObjectCommand,
  ListObjectsV2Command,
  type ListObjectsV2CommandInput,
  type ListObjectsV2CommandOutput,
  S3Client,
} from "@aws-sdk/client-s3";
import pLimit from "p-limit";
import { type Bytes, type EpochMs, type Millis, SECOND } from "../../core/units.js";
import type { Range } from "../entry.js";
import { failureOf } from "./errors.js";

const MOST_REQUESTS = 48;
/** How long a connection may stay silent before it is dropped and tried again. */
const SILENCE: Millis = 10 * SECOND;
const ATTEMPTS = 5;

/** One content of a key. Later ranges are asked of the same one, so that a read never mixes two. */
export interface ObjectVersion {
  etag: string | undefined;
  size: Bytes;
  modified: EpochMs | null;
}

export interface ObjectRange {
  bytes: Buffer;
  version: ObjectVersion;
}

export class Bucket {
  #client: Promise<S3Client> = homeRegion().then(clientIn);
  readonly #limit = pLimit(MOST_REQUESTS);

  constructor(readonly name: string) {}

  page(query: Omit<ListObjectsV2CommandInput, "Bucket">): Promise<ListObjectsV2CommandOutput> {
    const command = new ListObjectsV2Command({ ...query, Bucket: this.name });
    return this.#limit(() =>
      this.#send((client) => client.send(command, { abortSignal: AbortSignal.timeout(6 * SILENCE) })),
    );
  }

  /** As much of the range as the object has. A body that breaks off or stalls is resumed where it stopped. */
  part(key: string, range: Range, known?: ObjectVersion, reused?: Buffer): Promise<ObjectRange> {
    return this.#limit(async () => {
      let version = known;
      let bytes = reused;
      let filled = 0;
      for (let failures = 1; ; failures++) {
        const response = await this.#get(key, { start: range.start + filled, end: range.end }, version);
        version ??= response.version;
        const length = Math.max(0, Math.min(range.end, version.size) - range.start);
        bytes ??= Buffer.allocUnsafe(length);
        try {
          for await (const chunk of watched(response.body)) {
            filled += chunk.copy(bytes, filled);
            failures = 0;
          }
          if (filled < length) throw new Error("the response ended too soon");
          return { bytes: bytes.subarray(0, length), version };
        } catch (error) {
          if (failures >= ATTEMPTS) throw error;
        }
      }
    });
  }

  async #get(
    key: string,
    { start, end }: Range,
    known?: ObjectVersion,
  ): Promise<{ body?: Readable; version: ObjectVersion }> {
    const query = { Bucket: this.name, Key: key, Range: `bytes=${start}-${end - 1}`, IfMatch: known?.etag };
    try {
      const response = await this.#send((client) => client.send(new GetObjectCommand(query)));
      const size = Number(response.ContentRange?.split("/")[1] ?? response.ContentLength);
      const version = { etag: response.ETag, size, modified: response.LastModified?.getTime() ?? null };
      return { body: response.Body as Readable, version };
    } catch (error) {
      // A range that starts past the end is refused, and in an empty object every range does.
      if (failureOf(error).status === 416 && start === 0)
        return { version: { etag: undefined, size: 0, modified: null } };
      throw error;
    }
  }

  /** The SDK can follow a bucket to its region, but does so anew for every request. */
  async #send<T>(request: (client: S3Client) => Promise<T>): Promise<T> {
    const client = await this.#client;
    try {
      return await request(client);
    } catch (error) {
      const { region } = failureOf(error);
      if (!region || region === (await client.config.region())) throw error;
      const moved = clientIn(region);
      this.#client = Promise.resolve(moved);
      return request(moved);
    }
  }
}

/** Any region will do to start with: S3 answers with the bucket's own. */
const homeRegion = (): Promise<string> => new S3Client().config.region().catch(() => "us-east-1");

function clientIn(region: string): S3Client {
  return new S3Client({
    region,
    maxAttempts: ATTEMPTS,
    // Other servers seldom have a host name for each bucket.
    forcePathStyle: Boolean(process.env.AWS_ENDPOINT_URL_S3 ?? process.env.AWS_ENDPOINT_URL),
    // A checksum covers a whole object, and we read ranges.
    responseChecksumValidation: "WHEN_REQUIRED",
    requestHandler: { connectionTimeout: SILENCE / 2, requestTimeout: SILENCE, throwOnRequestTimeout: true },
  });
}

async function* watched(body?: Readable): AsyncIterable<Buffer> {
  if (!body) return;
  const silence = new AbortController();
  const timer = setTimeout(() => silence.abort(), SILENCE);
  try {
    for await (const chunk of addAbortSignal(silence.signal, body)) {
      timer.refresh();
      yield chunk;
    }
  } finally {
    clearTimeout(timer);
  }
}

const buckets = new Map<string, Bucket>();

/** Credentials and connections are kept for as long as the AWS settings in the environment stay the same. */
export function bucketNamed(name: string): Bucket {
  const key = JSON.stringify([name, Object.entries(process.env).filter(([variable]) => variable.startsWith("AWS_"))]);
  const bucket = buckets.get(key) ?? new Bucket(name);
  buckets.set(key, bucket);
  return bucket;
}
