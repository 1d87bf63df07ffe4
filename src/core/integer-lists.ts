const CHUNK_BITS = 16;
const CHUNK = 1 << CHUNK_BITS;

/** Many short lists of 32-bit integers, one after another. An array for each would take ten times the memory. */
export class IntegerLists {
  private readonly chunks: Int32Array[] = [];
  private length = 0;

  /** Returns where the list starts. */
  add(list: readonly number[]): number {
    const start = this.length;
    this.length += list.length;
    while (this.chunks.length * CHUNK < this.length) this.chunks.push(new Int32Array(CHUNK));
    for (let at = start; at < this.length; at++) this.chunkOf(at)[at % CHUNK] = list[at - start] as number;
    return start;
  }

  read(start: number, length: number): number[] {
    const list = new Array<number>(length);
    for (let at = start; at < start + length; at++) list[at - start] = this.chunkOf(at)[at % CHUNK] as number;
    return list;
  }

  private chunkOf(at: number): Int32Array {
    return this.chunks[at >> CHUNK_BITS] as Int32Array;
  }
}
