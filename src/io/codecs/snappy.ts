// snappy-java's stream: a 16-byte header, which may recur, then raw Snappy blocks behind big-endian lengths.
import { snappyUncompressor } from "hysnappy";
import { Cursor } from "../cursor.js";
import { type BlockReader, checkedBlockSize, type Decoder, decodeBlocks, selfContainedBlockReader } from "./framing.js";

const HEADER = 16;
const HEADER_START = 0x82534e41;

const uncompress = snappyUncompressor();
const isHeader = (bytes: Buffer): boolean => bytes.readUInt32BE(0) === HEADER_START;

function lengthOf(bytes: Buffer): number | null {
  if (bytes.length < 4) return null;
  return isHeader(bytes) ? HEADER : 4 + bytes.readUInt32BE(0);
}

function unpack(block: Buffer): Uint8Array {
  if (isHeader(block)) return new Uint8Array();
  const raw = block.subarray(4);
  return uncompress(raw, checkedBlockSize(new Cursor(raw).varint()));
}

export const decoder: Decoder = (stored) => decodeBlocks(stored, { lengthOf, unpack });

export const blockReader = (): BlockReader => selfContainedBlockReader(lengthOf);
