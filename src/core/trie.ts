/** A map whose key is a sequence of values. It avoids the cost of joining the sequence into one string. */
export class Trie<Value> {
  value: Value | undefined;
  // Most nodes have one child, which needs no map.
  #firstKey: unknown;
  #first: Trie<Value> | undefined;
  #others: Map<unknown, Trie<Value>> | undefined;

  at(key: unknown): Trie<Value> {
    if (!this.#first) {
      this.#firstKey = key;
      this.#first = new Trie();
    }
    if (key === this.#firstKey) return this.#first;
    this.#others ??= new Map();
    let child = this.#others.get(key);
    if (!child) {
      child = new Trie();
      this.#others.set(key, child);
    }
    return child;
  }
}
