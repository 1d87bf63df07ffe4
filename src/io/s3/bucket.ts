// The only two requests that this program can make of S3: GetObject and ListObjectsV2.
import type { IncomingMessage } from "node:http";
import {
  GetObjectCommand,
  ListObjectsV2Command,
  type ListObjectsV2CommandInput,
  type ListObjectsV2CommandOutput,
  type S3Client,
} from "@aws-sdk/client-s3";
import pLimit from "p-limit";
import type { Bytes, EpochMs } from "../../core/units.js";
import type { Range } from "../entry.js";
import { receive } from "./body.js";
import { ATTEMPTS, clientFor } from "./client.js";
import { sdkErrorDetails } from "./errors.js";

const MOST_REQUESTS = 48;

/** One version of an object. Later ranges are asked of the same version, so that a read never mixes two. */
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
  #client: Promise<S3Client> | undefined;
  readonly #limit = pLimit(MOST_REQUESTS);
  /** Reading a Requester Pays bucket costs the user money, so it is done only when they have asked for it. */
  readonly #payer = process.env.AWS_REQUEST_PAYER === "requester" ? ({ RequestPayer: "requester" } as const) : {};

  /** `name` may be an access point's ARN. */
  constructor(readonly name: string) {}

  /** A directory bucket, or its access point, lists keys in no order and does not take `StartAfter`. */
  get isDirectoryBucket(): boolean {
    return /--xa?-s3$/.test(this.name);
  }

  page(query: Omit<ListObjectsV2CommandInput, "Bucket">): Promise<ListObjectsV2CommandOutput> {
    const command = new ListObjectsV2Command({ ...query, ...this.#payer, Bucket: this.name });
    return this.#limit(() => this.#send((client) => client.send(command)));
  }

  /**
   * Reads a range of an object, or as much of it as exists. A response that breaks off or stalls is resumed where it
   * stopped.
   */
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
          await receive(response.body, (chunk) => {
            filled += chunk.copy(bytes as Buffer, filled);
            failures = 0;
          });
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
  ): Promise<{ body?: IncomingMessage; version: ObjectVersion }> {
    const query = { Bucket: this.name, Key: key, Range: `bytes=${start}-${end - 1}`, IfMatch: known?.etag };
    try {
      const response = await this.#send((client) => client.send(new GetObjectCommand({ ...query, ...this.#payer })));
      const size = Number(response.ContentRange?.split("/")[1] ?? response.ContentLength);
      const version = { etag: response.ETag, size, modified: response.LastModified?.getTime() ?? null };
      return { body: response.Body as IncomingMessage, version };
    } catch (error) {
      // A range that starts past the end is refused, and in an empty object every range does.
      if (sdkErrorDetails(error).status === 416 && start === 0)
        return { version: { etag: undefined, size: 0, modified: null } };
      throw error;
    }
  }

  /**
   * Sends a request, and switches to the bucket's own region if S3 names another. The SDK can do that itself, but would
   * repeat the detour for every request.
   */
  async #send<T>(request: (client: S3Client) => Promise<T>): Promise<T> {
    this.#client ??= clientFor(this.name);
    const client = await this.#client;
    try {
      return await request(client);
    } catch (error) {
      const { region } = sdkErrorDetails(error);
      if (!region || region === (await client.config.region())) throw error;
      this.#client = clientFor(this.name, region);
      return request(await this.#client);
    }
  }
}

const buckets = new Map<string, Bucket>();

/** Credentials and connections are kept for as long as the AWS settings in the environment stay the same. */
export function bucketNamed(name: string): Bucket {
  const key = JSON.stringify([
    name,
    Object.entries(process.env).filter(([variable]) => /^AWS_|_PROXY$/i.test(variable)),
  ]);
  const bucket = buckets.get(key) ?? new Bucket(name);
  buckets.set(key, bucket);
  return bucket;
}
