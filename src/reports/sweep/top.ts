import { compareText } from "../../core/collections.js";

/** Keeps the `most` items with the greatest weight out of all that are added. */
export class Top<T extends { source: string }> {
  readonly items: T[] = [];
  /** How many were added, kept or not. */
  total = 0;

  constructor(
    readonly most: number,
    readonly weight: (item: T) => number,
  ) {}

  add(item: T): void {
    this.total++;
    this.items.push(item);
    this.items.sort((a, b) => this.weight(b) - this.weight(a) || compareText(a.source, b.source));
    this.items.splice(this.most);
  }
}
