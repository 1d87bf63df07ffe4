import type { _Object, ListObjectsV2CommandOutput } from "@aws-sdk/client-s3";
import { compareText } from "../../core/collections.js";
import { InputError } from "../../core/errors.js";
import { type Bytes, type EpochMs, MIB } from "../../core/units.js";
import {
  CutOffError,
  type Entry,
  type File,
  type Folder,
  type Range,
  type Walked,
  type WalkOptions,
} from "../entry.js";
import { concatChunks } from "../memory.js";
import { release } from "../release.js";
import { type Bucket, bucketNamed, type ObjectRange, type ObjectVersion } from "./bucket.js";
import { explainS3Error, noSuchKey, sdkErrorDetails } from "./errors.js";
import { KeyOrder } from "./key-order.js";

/**
 * The size of the first request. It is enough to recognise a file, and covers the whole of most files on a timeline.
 */
const HEAD: Bytes = MIB / 4;
/** One connection to S3 gives about 90 MB/s. Six give about as much as one thread can take in, and need 48 MiB of memory. */
const PARTS_AHEAD = 6;
/** The size in which the AWS command line uploads, and SeaweedFS stores. */
const PART: Bytes = 8 * MIB;

/** As for the AWS command line, an access point's ARN can stand in the place of the bucket. */
const BUCKET_AND_KEY = /^\w+:\/\/((?:arn:[\w-]+:s3:[\w-]*:\d+:accesspoint[:/])?[\w.-]+)(?:\/(.*))?$/s;

export async function locateOnS3(url: string): Promise<Entry> {
  const [, name, key = ""] = BUCKET_AND_KEY.exec(url) ?? [];
  if (!name) throw new InputError(`${url} is not of the form s3://bucket/key`);
  const bucket = bucketNamed(name);
  const file = key === "" || key.endsWith("/") ? null : new S3File(bucket, key);
  const failure = await file?.read({ start: 0, end: 1 }).then(() => null, keepIfAbsentOrDenied);
  // Some tools mark a folder with an empty object of the same name.
  if (file?.size) return file;
  const folder = new S3Folder(bucket, key.replace(/\/*$/, key === "" ? "" : "/"));
  if (await folder.exists()) return folder;
  if (file && !failure) return file;
  throw failure ?? noSuchKey(url);
}

/** Without the right to list the whole bucket, a key that is only a prefix is denied instead of missing. */
function keepIfAbsentOrDenied(error: Error): Error {
  if (![403, 404].includes(sdkErrorDetails(error.cause ?? error).status ?? 0)) throw error;
  return error;
}

const lastKeyPart = (key: string): string => key.split("/").findLast(Boolean) ?? "";

async function withS3Errors<T>(location: string, request: Promise<T>): Promise<T> {
  try {
    return await request;
  } catch (cause) {
    throw Object.assign(explainS3Error(location, cause), { cause });
  }
}

class S3File implements File {
  readonly kind = "file";
  readonly name: string;
  readonly location: string;
  size: Bytes | null;
  modified: EpochMs | null;
  /** The file's start, kept so that recognising the file and then reading it costs one request. */
  #head: ObjectRange | undefined;
  /** The version that the last read from the start saw. Ranges further in are asked of the same one. */
  #version: ObjectVersion | undefined;

  constructor(
    readonly bucket: Bucket,
    readonly key: string,
    listed?: _Object,
  ) {
    this.name = lastKeyPart(key);
    this.location = `s3://${bucket.name}/${key}`;
    this.size = listed?.Size ?? null;
    this.modified = listed?.LastModified?.getTime() ?? null;
  }

  read(range?: Range): Promise<Buffer> {
    return concatChunks(this.stream(range));
  }

  async *stream({ start, end }: Range = { start: 0, end: Infinity }): AsyncIterable<Buffer> {
    if (this.size === 0 || start >= Math.min(end, this.size ?? Infinity)) return;
    const first = { start, end: Math.min(end, start + PART) };
    const { bytes, version } = await (start === 0 ? this.#start() : this.#part(first, this.#version));
    yield bytes.subarray(0, end - start);
    if (end === Infinity) this.#head = undefined;
    try {
      yield* this.#readAhead({ start: start + bytes.length, end: Math.min(end, version.size) }, version);
    } catch (error) {
      throw error instanceof InputError ? new CutOffError(error.message) : error;
    }
  }

  async #start(): Promise<ObjectRange> {
    const head = this.#head ?? (await this.#part({ start: 0, end: HEAD }));
    this.#head = head;
    this.#version = head.version;
    this.size = head.version.size;
    this.modified ??= head.version.modified;
    return head;
  }

  async *#readAhead({ start, end }: Range, version: ObjectVersion): AsyncIterable<Buffer> {
    const ahead: Promise<ObjectRange>[] = [];
    let next = start;
    const request = (reused?: Buffer): void => {
      // Servers store an object in parts, and a range that lies across two costs them both.
      const range = { start: next, end: Math.min(end, next - (next % PART) + PART) };
      const part = this.#part(range, version, reused?.length === PART ? reused : undefined);
      // A failure is thrown when this part is awaited, or never if the reader stops first. Until then it must not count
      // as unhandled.
      part.catch(() => {});
      ahead.push(part);
      next = range.end;
    };
    while (next < end && ahead.length < PARTS_AHEAD) request();
    for (let part = ahead.shift(); part; part = ahead.shift()) {
      const { bytes } = await part;
      yield bytes;
      if (next < end) request(bytes);
      else release(bytes);
    }
  }

  #part(range: Range, version?: ObjectVersion, reused?: Buffer): Promise<ObjectRange> {
    return withS3Errors(this.location, this.bucket.part(this.key, range, version, reused));
  }
}

class S3Folder implements Folder {
  readonly kind = "folder";
  readonly remote = true;
  readonly name: string;
  readonly location: string;

  /** `prefix` is empty or ends in `/`. */
  constructor(
    readonly bucket: Bucket,
    readonly prefix: string,
  ) {
    this.name = lastKeyPart(prefix) || bucket.name;
    this.location = `s3://${bucket.name}/${prefix}`.slice(0, -1);
  }

  async exists(): Promise<boolean> {
    for await (const page of this.#pages({ Delimiter: "/", MaxKeys: 1 })) {
      if (page.Contents?.length || page.CommonPrefixes?.length) return true;
    }
    return false;
  }

  async list(): Promise<Entry[]> {
    const entries: Entry[] = [];
    for await (const page of this.#pages({ Delimiter: "/" })) {
      for (const { file } of this.#filesOf(page)) entries.push(file);
      for (const { Prefix = "" } of page.CommonPrefixes ?? []) entries.push(new S3Folder(this.bucket, Prefix));
    }
    return entries.sort((a, b) => compareText(a.name, b.name) || compareText(a.kind, b.kind));
  }

  async *walk({ skip }: WalkOptions = {}): AsyncIterable<Walked[]> {
    const skipped = skip === undefined ? undefined : `${this.prefix}${skip}/`;
    const order = new KeyOrder(this.location, this.bucket.isDirectoryBucket);
    const jumpFrom = (key: string): string | undefined =>
      skipped && order.isOrdered && key.startsWith(skipped) ? `${skipped}\u{10ffff}` : undefined;
    for await (const page of this.#pages({}, jumpFrom)) {
      const keys = (page.Contents ?? []).map(({ Key = "" }) => Key);
      const wanted = this.#filesOf(page).filter(({ path }) => !skip || !path.startsWith(`${skip}/`));
      const ready = order.add(keys, wanted);
      if (ready.length > 0) yield ready;
    }
    yield order.finish();
  }

  file(path: string): File {
    return new S3File(this.bucket, this.prefix + path);
  }

  folder(path: string): Folder {
    return path === "" ? this : new S3Folder(this.bucket, `${this.prefix}${path}/`);
  }

  parent(): Folder | null {
    return this.prefix === "" ? null : new S3Folder(this.bucket, this.prefix.replace(/[^/]*\/$/, ""));
  }

  /**
   * A page may be empty and still have a successor. `jumpFrom` gets a page's last key, and may give a later key to go on
   * from, which saves listing a folder that is skipped.
   */
  async *#pages(
    query: { Delimiter?: string; MaxKeys?: number },
    jumpFrom?: (lastKey: string) => string | undefined,
  ): AsyncIterable<ListObjectsV2CommandOutput> {
    let from: { ContinuationToken?: string; StartAfter?: string } = {};
    for (;;) {
      const page = await withS3Errors(this.location, this.bucket.page({ ...query, ...from, Prefix: this.prefix }));
      yield page;
      if (!page.NextContinuationToken || page.NextContinuationToken === from.ContinuationToken) return;
      const StartAfter = from.StartAfter ? undefined : jumpFrom?.(page.Contents?.at(-1)?.Key ?? "");
      from = StartAfter ? { StartAfter } : { ContinuationToken: page.NextContinuationToken };
    }
  }

  /** Leaves out the empty objects with which Hadoop and EMR mark folders. */
  #filesOf(page: ListObjectsV2CommandOutput): Walked[] {
    return (page.Contents ?? []).flatMap((listed) => {
      const { Key: key = "/" } = listed;
      if (key.endsWith("/") || key.endsWith("_$folder$")) return [];
      return { path: key.slice(this.prefix.length), file: new S3File(this.bucket, key, listed) };
    });
  }
}
