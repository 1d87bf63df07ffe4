// Finds many words in one search, at a cost that hardly depends on their number. The text is read in aligned groups of
// four characters. With the space before it and the character after it, a word has seven characters or more, so at
// least one such group lies inside it. Only those groups are looked up in a hash table. A long word must match two
// groups in a row before the text itself is compared.

const GROUP = 4;
const SEPARATORS = [" ", "\n", "\r"];
const ANY_CHARACTER = Array.from({ length: 256 }, (_, code) => String.fromCharCode(code));

// The roles that a group can have in a word. Each role has four bits, one for each distance from the word's separator
// to its first group.
const FIRST_OF_TWO = 0x001;
const ONLY = 0x010;
const SECOND_OF_TWO = 0x100;

/** An entry in the linked list of the words whose first group hashes to one slot. */
interface Candidate {
  word: string;
  bytes: Buffer;
  distance: number;
  next: Candidate | undefined;
}

/** For words in ASCII, of five characters or more, at the start of a line or after a space. */
export class WordFinder {
  readonly #roles = new Uint16Array(2 ** 16);
  readonly #candidates = new Map<number, Candidate>();
  #bytes = Buffer.alloc(0);

  constructor(words: string[]) {
    for (let distance = 0; distance < GROUP; distance++) for (const word of words) this.#add(word, distance);
  }

  /** Calls `found` in the order of the text. */
  search(text: string, found: (word: string, offset: number) => void): void {
    // The text is copied as one byte for each character, after a line break. So a word's offset in the text equals the
    // offset of its separator in the copy.
    const count = Math.ceil(text.length / GROUP) + 2;
    if (this.#bytes.length < count * GROUP) this.#bytes = Buffer.alloc(2 * count * GROUP, "\n");
    const [bytes, roles] = [this.#bytes, this.#roles];
    bytes.write(text, 1, "latin1");
    bytes.fill(0, 1 + text.length, count * GROUP);
    const groups = new Int32Array(bytes.buffer, 0, count);
    for (let at = nextFit(groups, roles, 0); at < count; at = nextFit(groups, roles, at + 1)) {
      for (let one = this.#candidates.get(slotOf(groups[at] as number)); one; one = one.next) {
        const offset = at * GROUP - one.distance;
        if (standsAfter(bytes, offset, one.bytes)) found(one.word, offset);
      }
    }
  }

  /** Adds a word at the front of its slot's list, so that the word that starts earliest in the text is found first. */
  #add(word: string, distance: number): void {
    const second = word.slice(distance + GROUP - 1);
    const isLong = second.length >= GROUP;
    if (isLong) this.#mark(slotOfText(second), SECOND_OF_TWO << distance);
    const bytes = Buffer.from(word);
    for (const slot of new Set(firstGroupsOf(word, distance).map(slotOfText))) {
      this.#mark(slot, (isLong ? FIRST_OF_TWO : ONLY) << distance);
      this.#candidates.set(slot, { word, bytes, distance, next: this.#candidates.get(slot) });
    }
  }

  #mark(slot: number, role: number): void {
    this.#roles[slot] = (this.#roles[slot] ?? 0) | role;
  }
}

/** The index of the next group that can be the only group of a word, or the first of two that both match. */
function nextFit(groups: Int32Array, roles: Uint16Array, from: number): number {
  let before = 0;
  for (let at = from; at < groups.length; at++) {
    const role = roles[slotOf(groups[at] as number)] as number;
    if ((before & ((role >> 8) | 0x0f0)) !== 0) return at - 1;
    before = role;
  }
  return groups.length;
}

/** Whether the word follows a separator at this offset. It compares from the end, where a near miss usually differs. */
function standsAfter(bytes: Buffer, separator: number, word: Buffer): boolean {
  for (let at = word.length; at > 0; at--) if (bytes[separator + at] !== word[at - 1]) return false;
  const code = bytes[separator];
  return code === 32 || code === 10 || code === 13;
}

/** Fibonacci hashing, to 16 bits. */
function slotOf(group: number): number {
  return Math.imul(group, 0x61c88647) >>> 16;
}

const scratch = new Uint8Array(GROUP);
const scratchAsGroup = new Int32Array(scratch.buffer);

/**
 * The slot of a text's first four characters. They are copied through a buffer so that the byte order is this
 * machine's.
 */
function slotOfText(text: string): number {
  for (let at = 0; at < GROUP; at++) scratch[at] = text.charCodeAt(at);
  return slotOf(scratchAsGroup[0] as number);
}

function firstGroupsOf(word: string, distance: number): string[] {
  if (distance === 0) return SEPARATORS.map((before) => before + word);
  const rest = word.slice(distance - 1);
  return rest.length < GROUP ? ANY_CHARACTER.map((after) => rest + after) : [rest];
}
