// A table of numbers that takes a few bytes for each, and reads any of them in a few steps. Neighbouring rows have
// similar values. So each page of rows stores the least value of each column, and each row only its distance from that,
// in as many bytes as the page's greatest distance needs.

const PAGE_BITS = 9;
const ROWS_IN_PAGE = 1 << PAGE_BITS;
/** A column with a fraction, a `NaN` or too wide a range is stored as doubles, and has this in place of a mask. */
const AS_DOUBLES = -1;
const WIDEST_RANGE = 2 ** 31 - 1;

/** The place of each name in a list. V8 reads the fields of a spread copy faster than those that `fromEntries` made. */
export const placesOf = <Name extends string>(names: readonly Name[]): Readonly<Record<Name, number>> =>
  ({ ...Object.fromEntries(names.map((name, at) => [name, at])) }) as Record<Name, number>;

/** A page whose rows are not all written yet. */
interface OpenPage {
  cells: Float64Array;
  unwritten: number;
}

/** Add rows, write each of them once and in any order, and then `seal` the table to read it. */
export class NumberTable {
  length = 0;
  private readonly pages: PackedRows[] = [];
  private readonly open = new Map<number, OpenPage>();
  private readonly spareCells: Float64Array[] = [];

  constructor(private readonly width: number) {}

  addRow(): number {
    if (this.length % ROWS_IN_PAGE === 0) {
      const cells = this.spareCells.pop() ?? new Float64Array(ROWS_IN_PAGE * this.width);
      this.open.set(this.pages.push(NO_PAGE) - 1, { cells, unwritten: ROWS_IN_PAGE });
    }
    return this.length++;
  }

  write(row: number, values: Float64Array): void {
    const { width } = this;
    const page = this.open.get(row >> PAGE_BITS) as OpenPage;
    const { cells } = page;
    const start = (row % ROWS_IN_PAGE) * width;
    for (let column = 0; column < width; column++) cells[start + column] = values[column] as number;
    if (--page.unwritten > 0) return;
    this.pages[row >> PAGE_BITS] = new PackedRows(cells, width, ROWS_IN_PAGE);
    this.open.delete(row >> PAGE_BITS);
    this.spareCells.push(cells);
  }

  /** Makes every row readable that has been written so far. */
  seal(): void {
    for (const [at, { cells }] of this.open) {
      this.pages[at] = new PackedRows(cells, this.width, Math.min(ROWS_IN_PAGE, this.length - at * ROWS_IN_PAGE));
    }
  }

  pageOf(row: number): PackedRows {
    return this.pages[row >> PAGE_BITS] as PackedRows;
  }
}

export class PackedRows {
  private readonly view: DataView;
  private readonly rowBytes: number;
  /** Two numbers for each column: its place in a row, and the mask for its bytes. */
  private readonly layout: Int32Array;
  /** The `null` keeps V8 from storing the list as doubles, which would turn every small integer into one. */
  private readonly least = [null] as unknown as number[];

  constructor(cells: Float64Array, width: number, rows: number) {
    this.layout = new Int32Array(2 * width);
    let rowBytes = 0;
    for (let column = 0; column < width; column++) {
      this.layout[2 * column] = rowBytes;
      rowBytes += this.measure(cells, width, rows, column);
    }
    this.rowBytes = rowBytes;
    // Four bytes are read and written at a time, whatever a column needs.
    this.view = new DataView(new ArrayBuffer(rows * rowBytes + 4));
    this.fill(cells, width, rows);
  }

  /** Where a row of the table starts in its page. */
  startOf(row: number): number {
    return (row & (ROWS_IN_PAGE - 1)) * this.rowBytes;
  }

  read(start: number, column: number): number {
    const at = start + (this.layout[2 * column] as number);
    const mask = this.layout[2 * column + 1] as number;
    if (mask === AS_DOUBLES) return this.view.getFloat64(at, true);
    return (this.least[column] as number) + (this.view.getInt32(at, true) & mask);
  }

  /** Decides how a column is stored, and returns its bytes. */
  private measure(cells: Float64Array, width: number, rows: number, column: number): number {
    let least = Infinity;
    let most = -Infinity;
    for (let at = column; at < rows * width; at += width) {
      const value = cells[at] as number;
      if (value < least) least = value;
      if (value > most) most = value;
      if (Math.trunc(value) !== value) most = Infinity;
    }
    const isNarrow = most - least <= WIDEST_RANGE;
    const bytes = isNarrow ? Math.ceil((32 - Math.clz32(most - least)) / 8) : 8;
    this.least[column] = Math.round(least);
    this.layout[2 * column + 1] = isNarrow ? Math.min(2 ** (8 * bytes) - 1, WIDEST_RANGE) : AS_DOUBLES;
    return bytes;
  }

  /** Writes in the order of the bytes, so that each number writes over the bytes that the one before did not need. */
  private fill(cells: Float64Array, width: number, rows: number): void {
    const { view, layout, rowBytes } = this;
    const least = Float64Array.from(this.least);
    for (let row = 0; row < rows; row++) {
      for (let column = 0; column < width; column++) {
        const value = cells[row * width + column] as number;
        const at = row * rowBytes + (layout[2 * column] as number);
        if (layout[2 * column + 1] === AS_DOUBLES) view.setFloat64(at, value, true);
        else view.setInt32(at, value - (least[column] as number), true);
      }
    }
  }
}

const NO_PAGE = new PackedRows(new Float64Array(1), 1, 1);
