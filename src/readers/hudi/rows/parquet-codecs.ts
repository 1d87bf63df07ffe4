// The values of `hoodie.parquet.compression.codec` that can be read: all but LZO, for which Hudi and Spark ship no library either.
import { promisify } from "node:util";
import { brotliDecompressSync, gunzip, gunzipSync } from "node:zlib";
import type { CompressionCodec } from "hyparquet";
import { lazy } from "../../../core/data.js";
import { InputError } from "../../../core/errors.js";
import { Cursor } from "../../../io/cursor.js";

export interface PageCodec {
  unpack(packed: Uint8Array, length: number): Uint8Array;
  /** Does the same on another core, where the codec can. */
  unpackInBackground?(packed: Uint8Array, length: number): Promise<Uint8Array>;
}

/** With room for the whole page, zlib fills one buffer in one call. */
const inOnePiece = (length: number) => ({ chunkSize: length + 64, maxOutputLength: length + 1 });
const gunzipInBackground = promisify(gunzip);

const CODECS: Partial<Record<CompressionCodec, () => Promise<PageCodec>>> = {
  UNCOMPRESSED: async () => ({ unpack: (packed) => packed }),
  GZIP: async () => ({
    unpack: (packed, length) => gunzipSync(packed, inOnePiece(length)),
    unpackInBackground: (packed, length) => gunzipInBackground(packed, inOnePiece(length)),
  }),
  BROTLI: async () => ({ unpack: (packed, length) => brotliDecompressSync(packed, inOnePiece(length)) }),
  SNAPPY: lazy(async () => ({ unpack: (await import("hysnappy")).snappyUncompressor() })),
  ZSTD: lazy(async (): Promise<PageCodec> => {
    const zstd = new (await import("zstddec")).ZSTDDecoder();
    await zstd.init();
    return { unpack: (packed, length) => zstd.decode(packed, length) };
  }),
  LZ4_RAW: async () => ({ unpack: await lz4Block() }),
  LZ4: async () => ({ unpack: unpackHadoopBlocks.bind(null, await lz4Block()) }),
};

export function pageCodec(name: CompressionCodec): Promise<PageCodec> {
  const load = CODECS[name];
  if (!load) throw new InputError(`its codec, ${name}, is not one that this tool reads`);
  return load();
}

const lz4Block = lazy(async (): Promise<PageCodec["unpack"]> => {
  const { decompress } = await import("lz4-wasm-nodejs");
  // The library wants the length before the data. It takes that as the most that the block may hold.
  return (packed, length) => decompress(Buffer.concat([new Uint8Array(Uint32Array.of(length).buffer), packed]));
});

/** Hadoop's framing: each block has its unpacked length, and then one or more packed pieces behind their lengths. */
function unpackHadoopBlocks(unpackPiece: PageCodec["unpack"], packed: Uint8Array, length: number): Uint8Array {
  const cursor = new Cursor(Buffer.from(packed.buffer, packed.byteOffset, packed.length));
  const pieces: Uint8Array[] = [];
  for (let room = length; !cursor.done; ) {
    for (let left = Math.min(cursor.uint(4), room); left > 0; ) {
      const piece = unpackPiece(cursor.take(cursor.uint(4)), left);
      pieces.push(piece);
      left -= piece.length;
      room -= piece.length;
    }
  }
  return Buffer.concat(pieces);
}
