import type { MergeRules, RecordVersion } from "./merge-rules.js";

/**
 * The winner among the log records of each key of one file slice.
 *
 * Positions matter only where the base file holds a key twice. While every block names them, each of those rows has a winner of
 * its own. Otherwise the key has one winner, which meets its first row alone.
 */
export class LogMerge {
  readonly #winners = new Map<string, RecordVersion>();
  /** For the second and later positions of a key. */
  readonly #winnersByPosition = new Map<number | null, RecordVersion>();
  usesPositions = true;

  constructor(readonly rules: MergeRules) {}

  get size(): number {
    return this.#winners.size;
  }

  get keys(): string[] {
    return [...this.#winners.keys()];
  }

  add(record: RecordVersion): void {
    if (record.position === null && this.usesPositions) this.#fallBackToKeys();
    const earlier = this.#winners.get(record.key);
    if (this.usesPositions && earlier && earlier.position !== record.position) {
      const atPosition = this.#winnersByPosition.get(record.position);
      if (!atPosition || this.rules.replacesInLog(record, atPosition))
        this.#winnersByPosition.set(record.position, record);
    } else if (!earlier || this.rules.replacesInLog(record, earlier)) this.#winners.set(record.key, record);
  }

  /** Removes and returns the log record that meets this row of the base file. */
  take(key: string, position: number): RecordVersion | undefined {
    const winner = this.#winners.get(key);
    if (!winner || (this.usesPositions && winner.position !== position)) return this.#winnersByPosition.get(position);
    this.#winners.delete(key);
    return winner;
  }

  /** Once every row of the base file has been through `take`: the records that exist only in the logs. */
  newRecords(): RecordVersion[] {
    return [...this.#winners.values()].filter(({ deletes }) => !deletes);
  }

  #fallBackToKeys(): void {
    this.usesPositions = false;
    for (const record of this.#winnersByPosition.values()) {
      if ((record.position ?? 0) > (this.#winners.get(record.key)?.position ?? 0))
        this.#winners.set(record.key, record);
    }
    this.#winnersByPosition.clear();
  }
}
