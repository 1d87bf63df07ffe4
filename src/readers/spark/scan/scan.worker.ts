// A scanning thread: unpacks and scans the pieces that it is sent, and answers with digests.

import { on } from "node:events";
import { closeSync, openSync } from "node:fs";
import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import { asBuffer, BrokenStream } from "../../../io/codecs/framing.js";
import { CODECS } from "../../../io/codecs/index.js";
import { release } from "../../../io/release.js";
import type { Piece } from "./pieces.js";
import { Scanner } from "./scanner.js";
import { TAPE_LENGTH, Tape } from "./tape.js";
import type { ScanAnswer } from "./thread.js";

/** How many digests this thread may be ahead of the main one. */
const TAPES = 16;

const parent = parentPort as MessagePort;
const taken: Int32Array = workerData;
const inbox = on(parent, "message");
const nextPiece = async (): Promise<Piece> => (await inbox.next()).value[0];

let sent = 0;
let end: ScanAnswer["end"];
const tape = new Tape(new Float64Array(new SharedArrayBuffer(TAPES * TAPE_LENGTH * 8)), (digest) => {
  parent.postMessage({ digest, end } satisfies ScanAnswer);
  end = undefined;
  sent++;
  while (sent - Atomics.load(taken, 0) === TAPES) Atomics.wait(taken, 0, sent - TAPES);
});
const scanner = new Scanner(tape, Infinity);

function endPiece(how: ScanAnswer["end"]): void {
  end = how;
  tape.flush();
}

/** The bytes of the segment that starts with this piece. */
async function* segmentBytes(first: Piece): AsyncIterable<Buffer> {
  for (let piece = first; ; piece = await nextPiece()) {
    const bytes = asBuffer(piece.content as Uint8Array);
    yield bytes;
    release(bytes);
    if (piece.endsSegment) return;
    endPiece("whole");
  }
}

async function scanSegment(first: Piece): Promise<ScanAnswer["end"]> {
  const { content, codec } = first;
  if ("path" in content) {
    const descriptor = openSync(content.path, "r");
    scanner.pushFile(descriptor, content);
    closeSync(descriptor);
    return "whole";
  }
  try {
    const stored = segmentBytes(first);
    for await (const chunk of codec ? (await CODECS[codec].load()).decoder(stored) : stored) {
      scanner.push(chunk);
      // The codecs allocate each block anew.
      if (codec) release(chunk);
    }
    return "whole";
  } catch (error) {
    if (error instanceof BrokenStream) return "broken";
    throw error;
  }
}

async function serve(): Promise<never> {
  for (;;) {
    const how = await scanSegment(await nextPiece());
    scanner.endSegment();
    endPiece(how);
  }
}

void serve();
