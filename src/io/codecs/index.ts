import type { BlockReader, Decoder } from "./framing.js";

export type Codec = "gzip" | "zstd" | "lz4" | "lzf" | "snappy";

interface CodecModule {
  decoder: Decoder;
  /** For a stream that can be cut into parts that unpack on their own. Each call starts at the start of a stream. */
  blockReader?(): BlockReader;
}

/** Magic numbers are in hexadecimal. A codec is loaded when it is needed, since most bring a WebAssembly module. */
export const CODECS: Record<Codec, { magic: RegExp; load(): Promise<CodecModule> }> = {
  gzip: { magic: /^1f8b/, load: () => import("./gzip.js") },
  zstd: { magic: /^28b52ffd/, load: () => import("./zstd.js") },
  lz4: { magic: /^4c5a34426c6f636b/, load: () => import("./lz4.js") },
  lzf: { magic: /^5a560[01]/, load: () => import("./lzf.js") },
  snappy: { magic: /^82534e4150505900/, load: () => import("./snappy.js") },
};
