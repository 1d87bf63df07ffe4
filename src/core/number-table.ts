// A table of whole numbers that takes a byte or two for each, and reads any of them in a few steps. Neighbouring rows have
// similar values. So each page of rows stores the least value of each column, and each row only its distance from that,
// in as many bits as the page's greatest distance needs.

const PAGE_BITS = 9;
const ROWS_IN_PAGE = 1 << PAGE_BITS;
/** A column with a `NaN`, or whose range needs over 31 bits, is stored as doubles. This stands in for its mask. */
const AS_DOUBLES = -1;
const DOUBLE_BITS = 64;
const MOST_OPEN_PAGES = 4;

/** The place of each name in a list. V8 reads the fields of a spread copy faster than those that `fromEntries` made. */
export const columnNumbers = <Name extends string>(names: readonly Name[]): Readonly<Record<Name, number>> =>
  ({ ...Object.fromEntries(names.map((name, at) => [name, at])) }) as Record<Name, number>;

/** Add rows, and write each of them once, in any order. A row can be read as soon as it is written. */
export class NumberTable {
  length = 0;
  private readonly pages: RowPage[] = [];
  /** A page keeps its numbers as doubles while it is being written. These are such pages that are free to serve again. */
  private readonly spares: RowPage[] = [];

  constructor(private readonly width: number) {}

  addRow(): number {
    if (this.length % ROWS_IN_PAGE === 0) {
      // A row that is written very late must not keep all the others of its page from being packed.
      if (this.pages.length >= MOST_OPEN_PAGES) this.pack(this.pages.length - MOST_OPEN_PAGES);
      this.pages.push(this.openPage(0));
    }
    return this.length++;
  }

  write(row: number, values: Float64Array): void {
    const page = this.pageOf(row).isPacked ? this.unpack(row >> PAGE_BITS) : this.pageOf(row);
    const { view } = page;
    const start = page.startOf(row);
    for (let column = 0; column < values.length; column++) {
      view.setFloat64(start + 8 * column, values[column] as number, true);
    }
    if (++page.written === ROWS_IN_PAGE) this.pack(row >> PAGE_BITS);
  }

  pageOf(row: number): RowPage {
    return this.pages[row >> PAGE_BITS] as RowPage;
  }

  private openPage(written: number): RowPage {
    return Object.assign(this.spares.pop() ?? pageOfDoubles(this.width), { written });
  }

  private pack(index: number): void {
    const page = this.pages[index] as RowPage;
    if (page.isPacked) return;
    this.pages[index] = Object.assign(packed(page.view, this.width), { written: page.written, isPacked: true });
    this.spares.push(page);
  }

  private unpack(index: number): RowPage {
    const page = this.pages[index] as RowPage;
    const open = this.openPage(page.written);
    for (let row = 0; row < ROWS_IN_PAGE; row++) {
      for (let column = 0; column < this.width; column++) {
        open.view.setFloat64(open.startOf(row) + 8 * column, page.read(page.startOf(row), column), true);
      }
    }
    this.pages[index] = open;
    return open;
  }
}

export class RowPage {
  written = 0;
  isPacked = false;
  readonly view: DataView;
  private readonly rowBytes: number;
  /** Two numbers for each column: the place of its first bit in a row, and the mask for its bits. */
  private readonly layout: Int32Array;

  /** For each column, `sizes` has its number of bits and `least` the value that it counts from. */
  constructor(
    sizes: readonly number[],
    private readonly least: readonly number[],
  ) {
    this.layout = new Int32Array(2 * sizes.length);
    let bit = 0;
    for (let column = 0; column < sizes.length; column++) {
      const size = sizes[column] as number;
      // An integer must lie within four bytes, and a double must start with a byte.
      if ((bit & 7) + size > 32) bit = 8 * Math.ceil(bit / 8);
      this.layout[2 * column] = bit;
      this.layout[2 * column + 1] = size === DOUBLE_BITS ? AS_DOUBLES : 2 ** size - 1;
      bit += size;
    }
    this.rowBytes = Math.ceil(bit / 8);
    // Four bytes are read and written at a time, whatever a column needs.
    this.view = new DataView(new ArrayBuffer(ROWS_IN_PAGE * this.rowBytes + 4));
  }

  /** Where a row of the table starts in its page. */
  startOf(row: number): number {
    return (row & (ROWS_IN_PAGE - 1)) * this.rowBytes;
  }

  read(start: number, column: number): number {
    const bit = this.layout[2 * column] as number;
    const at = start + (bit >> 3);
    const mask = this.layout[2 * column + 1] as number;
    // Rounding gives V8 a small integer where that will do.
    if (mask === AS_DOUBLES) return Math.round(this.view.getFloat64(at, true));
    return (this.least[column] as number) + ((this.view.getInt32(at, true) >> (bit & 7)) & mask);
  }

  /** Copies a column from a page of doubles, whose rows are `step` bytes apart. Each column is filled only once. */
  fillColumn(column: number, doubles: DataView, step: number): void {
    const { view, rowBytes } = this;
    const bit = this.layout[2 * column] as number;
    const mask = this.layout[2 * column + 1] as number;
    const least = this.least[column] as number;
    // A column that has the same value in every row takes no bits.
    if (mask === 0) return;
    for (let row = 0, at = bit >> 3; row < ROWS_IN_PAGE; row++, at += rowBytes) {
      const value = doubles.getFloat64(row * step + 8 * column, true);
      if (mask === AS_DOUBLES) view.setFloat64(at, value, true);
      else view.setInt32(at, view.getInt32(at, true) | ((value - least) << (bit & 7)), true);
    }
  }
}

/** The `null` keeps V8 from storing the list as doubles, which would turn every small integer into one. */
const listOfAnyNumbers = (): number[] => [null] as unknown as number[];

const pageOfDoubles = (width: number): RowPage => new RowPage(new Array(width).fill(DOUBLE_BITS), listOfAnyNumbers());

function packed(doubles: DataView, width: number): RowPage {
  const least = listOfAnyNumbers();
  const sizes: number[] = [];
  for (let column = 0; column < width; column++) {
    const range = rangeOf(doubles, 8 * column, 8 * width);
    least[column] = Math.round(range.least);
    sizes[column] = range.most - range.least < 2 ** 31 ? 32 - Math.clz32(range.most - range.least) : DOUBLE_BITS;
  }
  const page = new RowPage(sizes, least);
  for (let column = 0; column < width; column++) page.fillColumn(column, doubles, 8 * width);
  return page;
}

/** The extremes of a column, whose values start at `from` and are `step` bytes apart. A `NaN` becomes its greatest. */
function rangeOf(doubles: DataView, from: number, step: number): { least: number; most: number } {
  let least = Infinity;
  let most = -Infinity;
  for (let row = 0; row < ROWS_IN_PAGE; row++) {
    const value = doubles.getFloat64(from + row * step, true);
    if (value < least) least = value;
    if (!(value <= most)) most = Math.max(most, value);
  }
  return { least, most };
}
