type Kind = string | number;

/**
 * Keeps the latest item of each kind, and counts how often each kind was seen. Past its limits it forgets the oldest
 * kinds.
 */
export class LatestByKind<T> {
  readonly #kinds = new Map<Kind, { item: T; count: number; size: number; order: number }>();
  #size = 0;
  #order = 0;

  constructor(
    readonly mostKinds: number,
    readonly mostSize = Infinity,
  ) {}

  add(kind: Kind, item: T, size = 0, count = 1): void {
    const known = this.#kinds.get(kind);
    this.#size += size - (known?.size ?? 0);
    this.#kinds.set(kind, { item, count: count + (known?.count ?? 0), size, order: this.#order++ });
    // Forgetting half at a time keeps the cost for each item constant.
    if (this.#kinds.size > 2 * this.mostKinds || this.#size > 2 * this.mostSize) this.#forget();
  }

  has(kind: Kind): boolean {
    return this.#kinds.has(kind);
  }

  latest(kind: Kind): T | undefined {
    return this.#kinds.get(kind)?.item;
  }

  /** In order of last occurrence. */
  list(): (T & { count: number })[] {
    this.#forget();
    return this.#inOrder().map(([, { item, count }]) => ({ ...item, count }));
  }

  #inOrder() {
    return [...this.#kinds].sort(([, a], [, b]) => a.order - b.order);
  }

  #forget(): void {
    for (const [kind, { size }] of this.#inOrder()) {
      if (this.#kinds.size <= this.mostKinds && (this.#size <= this.mostSize || this.#kinds.size === 1)) return;
      this.#kinds.delete(kind);
      this.#size -= size;
    }
  }
}

const GIST = 300;
/** A sliced string is slow to read a character at a time, so it is copied here first. */
const gistBytes = Buffer.alloc(GIST);
const IN_AN_ID = Uint8Array.from({ length: 256 }, (_, code) =>
  Number("0123456789abcdef-".includes(String.fromCharCode(code))),
);

/** A hash (FNV-1a) of the start of the line at `start`, without the numbers and ids in which its repeats differ. */
export function hashWithoutIds(text: string, start = 0, seed = 0x811c9dc5): number {
  const [bytes, length] = [gistBytes, gistBytes.write(text.slice(start, start + GIST), "latin1")];
  let hash = seed | 0;
  for (let at = 0; at < length; ) {
    const code = bytes[at++] as number;
    if (code === 10 || code === 13) break;
    if (code < 48 || code > 57) hash = Math.imul(hash ^ code, 0x01000193);
    else while (at < length && IN_AN_ID[bytes[at] as number] === 1) at++;
  }
  return hash;
}
