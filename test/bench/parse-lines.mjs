// The baseline of the event-log benchmark: gets a log's bytes in the plainest way, parses each line, and keeps nothing.
// With `--no-parse` it stops at the bytes, which gives the time of unpacking or downloading alone.
import { createReadStream, readdirSync, readFileSync, statSync } from "node:fs";
import { buffer } from "node:stream/consumers";

const [location, flag] = process.argv.slice(2);
const isRemote = location.startsWith("s3://");

/** The content of the file, or of each part of a rolling log on disk. */
async function* wholeFiles() {
  if (isRemote) yield buffer(await download());
  else if (statSync(location).isFile()) yield readFileSync(location);
  else {
    const parts = readdirSync(location).filter((name) => name.startsWith("events_"));
    for (const name of parts.sort(new Intl.Collator("en", { numeric: true }).compare))
      yield readFileSync(`${location}/${name}`);
  }
}

async function download() {
  const { GetObjectCommand, S3Client } = await import("@aws-sdk/client-s3");
  const { host, pathname } = new URL(location);
  const request = new GetObjectCommand({ Bucket: host, Key: pathname.slice(1) });
  return (await new S3Client({ forcePathStyle: true }).send(request)).Body;
}

async function* zstd() {
  const decoder = new (await import("zstddec/stream")).ZSTDDecoder();
  await decoder.init();
  for await (const bytes of wholeFiles()) yield* decoder.decodeStreaming([bytes]);
}

/** A block has a header of 21 bytes. The library wants the original length in place of the checksum. */
async function* lz4() {
  const { decompress } = await import("lz4-wasm-nodejs");
  const { value: bytes } = await wholeFiles().next();
  for (let at = 0, end; at < bytes.length; at = end) {
    end = at + 21 + bytes.readUInt32LE(at + 9);
    bytes.copy(bytes, at + 17, at + 13, at + 17);
    yield (bytes[at + 8] & 0xf0) === 0x10 ? bytes.subarray(at + 21, end) : decompress(bytes.subarray(at + 17, end));
  }
}

function chunks() {
  if (location.endsWith(".zstd")) return zstd();
  if (location.endsWith(".lz4")) return lz4();
  return isRemote ? download() : createReadStream(location, { highWaterMark: 1 << 20 });
}

let rest = Buffer.alloc(0);
for await (const chunk of await chunks()) {
  if (flag === "--no-parse") continue;
  const bytes = Buffer.concat([rest, chunk]);
  let from = 0;
  for (let to = bytes.indexOf(10); to >= 0; from = to + 1, to = bytes.indexOf(10, from)) {
    JSON.parse(bytes.toString("utf8", from, to));
  }
  rest = bytes.subarray(from);
}
