/** An object or a list in a parsed event. */
export type Holder = Record<string | number, unknown>;

/** A place in a parsed event, whose value is `holder[key]`, and the column of the record that got that value. */
export interface ValueSource {
  holder: Holder;
  key: string | number;
  column: number;
  /** Whether the column holds the id of a text. */
  isText: boolean;
}

/** The column of a value that decided how the record was written, and so cannot simply be swapped for another. */
export const DECISIVE = -1;
/** The id of no text. */
export const NO_TEXT = 0;

/** Whether it is a string that holds just a whole number, spelled as Spark spells an id. */
export const isDigits = (value: unknown): boolean => typeof value === "string" && /^(?:0|[1-9]\d{0,14})$/.test(value);

/** Builds one record from a parsed event. Given a list of `sources`, it also notes where each value came from. */
export class RecordWriter {
  readonly values: number[] = [];
  /** Whether the event has more to say than its record can hold, such as a stack trace. */
  needsWholeEvent = false;

  constructor(
    private readonly idOfText: (text: string) => number,
    private readonly sources?: ValueSource[],
  ) {}

  number(holder: Holder, key: string | number, absent = 0): void {
    const value = holder[key];
    if (Number.isFinite(value)) this.add(value as number, holder, key);
    else this.values.push(absent);
  }

  text(holder: Holder, key: string, value = holder[key]): void {
    if (typeof value === "string") this.add(this.idOfText(value), holder, key, true);
    else this.values.push(NO_TEXT);
  }

  /** Adds a number that the event spells in a string, or else a negative number. */
  digits(holder: Holder, key: string): void {
    const value = holder[key];
    if (isDigits(value)) this.add(Number(value), holder, key);
    else {
      this.decisive(holder, key);
      this.derived(-1);
    }
  }

  /** Adds a value that was worked out from others. Read any number or string among those with `decisive`. */
  derived(value: number): void {
    this.values.push(value);
  }

  decisive(holder: Holder, key: string): unknown {
    this.sources?.push({ holder, key, column: DECISIVE, isText: false });
    return holder[key];
  }

  add(value: number, holder: Holder, key: string | number, isText = false): void {
    this.sources?.push({ holder, key, column: this.values.length, isText });
    this.values.push(value);
  }
}
