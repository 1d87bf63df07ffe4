// Cuts a file of a log into pieces for the scanning threads. A run of pieces makes a segment, which one thread can
// unpack and scan without the rest of the file.
import { type Bytes, MIB } from "../../../core/units.js";
import { boundaryFinder, sliceChunks } from "../../../io/codecs/framing.js";
import { CODECS, type Codec } from "../../../io/codecs/index.js";
import { decode, detectCodec, peek } from "../../../io/decode.js";
import { CutOffError, type File, type Range } from "../../../io/entry.js";
import { detectEncoding, utf8Converter } from "../../../io/text.js";

const LONGEST_PIECE: Bytes = MIB;
/**
 * A plain local file needs no buffer, so its pieces can be longer. Each cut costs a line that must be parsed. But a thread
 * that takes turns with another has to hold the digests of a whole piece until its turn comes.
 */
const LOCAL_PIECE = { alone: 64 * MIB, inTurns: 16 * MIB };

export interface Piece {
  /** The bytes, or the range of a local file that the thread reads for itself. */
  content: Uint8Array | (Range & { path: string });
  codec: Codec | null;
  endsSegment: boolean;
}

/** The bytes of a piece are valid only until the next one is asked for. The last piece ends its segment. */
export async function* piecesOf(file: File, threads: number, onRead: (length: Bytes) => void): AsyncIterable<Piece> {
  const stored = await detectCodec(file);
  const isUtf8 = detectEncoding(await peek(file, 4)) === "utf-8";
  if (file.localPath !== undefined && isUtf8 && !stored) {
    return yield* localPieces(file.localPath, file.size ?? 0, threads === 1 ? LOCAL_PIECE.alone : LOCAL_PIECE.inTurns);
  }
  const blockReader = stored && isUtf8 ? (await CODECS[stored].load()).blockReader : undefined;
  // Gzip cannot be cut, and zlib has threads of its own. It is unpacked here, and UTF-16 is converted here.
  const codec = blockReader ? stored : null;
  const findBoundary = blockReader ? boundaryFinder(blockReader()) : () => 0;
  const last = { content: new Uint8Array(), codec, endsSegment: true };
  try {
    for await (const slice of sliceChunks(codec ? file.stream() : utf8Content(file, onRead), LONGEST_PIECE)) {
      if (codec) onRead(slice.length);
      const boundary = findBoundary(slice);
      if (boundary > 0) yield { content: slice.subarray(0, boundary), codec, endsSegment: true };
      if (boundary < slice.length) yield { content: slice.subarray(boundary), codec, endsSegment: false };
    }
  } catch (error) {
    if (error instanceof CutOffError) yield last;
    throw error;
  }
  yield last;
}

/** The last piece has no end, because the log of a running application may have grown. */
function* localPieces(path: string, size: Bytes, length: Bytes): Iterable<Piece> {
  for (let start = 0; start <= size; start += length) {
    const end = start + length > size ? Infinity : start + length;
    yield { content: { path, start, end }, codec: null, endsSegment: true };
  }
}

/** A file's content, unpacked and in UTF-8. One that breaks off throws a `CutOffError` after its last good chunk. */
export async function* utf8Content(file: File, onRead?: (length: Bytes) => void): AsyncIterable<Buffer> {
  const toUtf8 = utf8Converter();
  for await (const chunk of decode(file, onRead)) yield toUtf8(chunk);
}
