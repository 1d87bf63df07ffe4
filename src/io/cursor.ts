import { InputError } from "../core/errors.js";

/** Reads a buffer from its start. A length that points past the end is an `InputError`. */
export class Cursor {
  readonly #bytes: Buffer;
  #at = 0;

  constructor(bytes: Buffer) {
    this.#bytes = bytes;
  }

  get done(): boolean {
    return this.#at >= this.#bytes.length;
  }

  take(length: number): Buffer {
    return this.#bytes.subarray(this.#advance(length), this.#at);
  }

  rest(): Buffer {
    return this.take(this.#bytes.length - this.#at);
  }

  /** Big-endian. */
  uint(width: 1 | 2 | 4): number {
    return this.#bytes.readUIntBE(this.#advance(width), width);
  }

  /** Reads a variable-length integer of Protocol Buffers: seven bits in each byte, the lowest first. */
  varint(): number {
    let value = 0;
    for (let scale = 1; ; scale *= 128) {
      const byte = this.uint(1);
      value += (byte & 127) * scale;
      if (byte < 128) return value;
    }
  }

  /**
   * Reads a variable-length integer of Hadoop's that is not negative. It is one byte up to 127, or else a byte that
   * says how many follow.
   */
  hadoopVint(): number {
    const first = this.uint(1);
    return first < 128 ? first : this.take(144 - first).reduce((value, byte) => value * 256 + byte, 0);
  }

  #advance(length: number): number {
    const start = this.#at;
    if (!(length >= 0 && start + length <= this.#bytes.length))
      throw new InputError("a length points past the end of its block");
    this.#at += length;
    return start;
  }
}
