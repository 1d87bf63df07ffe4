import { InputError } from "../core/errors.js";
import type { Bytes } from "../core/units.js";
import { BrokenStream } from "./codecs/framing.js";
import { CODECS, type Codec } from "./codecs/index.js";
import { CutOffError, type File } from "./entry.js";
import { chunksInRange } from "./memory.js";

export type { Codec };

const UNSUPPORTED: Record<string, RegExp> = {
  xz: /^fd377a585a00/,
  bzip2: /^425a683[1-9]314159/,
  "7-Zip": /^377abcaf271c/,
  "the lz4 command": /^04224d18/,
};

/** The compression of a file, told from its first bytes. */
export async function detectCodec(file: File): Promise<Codec | null> {
  const start = (await file.read({ start: 0, end: 8 })).toString("hex");
  const [packer] = Object.entries(UNSUPPORTED).find(([, magic]) => magic.test(start)) ?? [];
  if (packer) throw new InputError(`${file.location} is packed with ${packer}. Unpack it first.`);
  return (Object.keys(CODECS) as Codec[]).find((codec) => CODECS[codec].magic.test(start)) ?? null;
}

/**
 * A file's content, unpacked if it is compressed. A chunk is valid only until the next one is asked for.
 * A cut-off or damaged stream gives all that it can and then throws a `CutOffError`.
 * `onRead` gets the length of each stored chunk.
 */
export async function* decode(file: File, onRead?: (bytes: Bytes) => void): AsyncIterable<Buffer> {
  const codec = await detectCodec(file);
  const stored = onRead ? reportLengths(file.stream(), onRead) : file.stream();
  try {
    for await (const chunk of codec ? (await CODECS[codec].load()).decoder(stored) : stored) {
      if (chunk.length > 0) yield chunk;
    }
  } catch (error) {
    throw error instanceof BrokenStream ? new CutOffError(`${file.location}: its ${codec} stream ${error.how}`) : error;
  }
}

async function* reportLengths(chunks: AsyncIterable<Buffer>, onRead: (bytes: Bytes) => void): AsyncIterable<Buffer> {
  for await (const chunk of chunks) {
    onRead(chunk.length);
    yield chunk;
  }
}

/** Up to `length` bytes from the start of a file's unpacked content. Stdin can still be read afterwards. */
export async function peek(file: File, length: Bytes): Promise<Buffer> {
  const start = { start: 0, end: length };
  if (!(await detectCodec(file))) return file.read(start);
  const chunks: Buffer[] = [];
  try {
    for await (const chunk of chunksInRange(decode(file), start)) chunks.push(Buffer.from(chunk));
  } catch (error) {
    if (!(error instanceof CutOffError)) throw error;
  }
  return Buffer.concat(chunks);
}
