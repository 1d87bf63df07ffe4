/** Twice what the History Server keeps of a stage by default. At 6 numbers a task it takes 10 MB. */
const EXACT_TASKS = 200_000;
/** The modulus and multiplier of Lehmer's generator, as in C++'s `minstd_rand`. */
const [MODULUS, MULTIPLIER] = [2_147_483_647, 48_271];
const FIRST_ROOM = 16;
/** Room for up to this many numbers is kept from one stage to the next. */
const USUAL_ROOM = 1024;

/** Up to this many values, sorting them here costs less than calling the built-in sort. */
const FEW = 16;
let sortingRoom = new Float64Array(USUAL_ROOM);

/** Keeps a few numbers for each task of a stage. Past a limit it keeps a uniform sample of the tasks, and the true extremes. */
export class Reservoir {
  /** How many tasks it has been given. */
  seen = 0;
  /** Row after row. */
  cells = new Float64Array(FIRST_ROOM);
  /** For each column, the least and the greatest of all values. `null` while every task is kept. */
  #extremes: number[] | null = null;
  #seed = 1;

  constructor(
    private readonly width: number,
    private readonly limit = EXACT_TASKS,
  ) {}

  get rows(): number {
    return Math.min(this.seen, this.limit);
  }

  clear(): void {
    this.seen = 0;
    this.#extremes = null;
    this.#seed = 1;
    if (this.cells.length > USUAL_ROOM) this.cells = new Float64Array(USUAL_ROOM);
  }

  /** Adds the row that starts at `from`. */
  add(numbers: Float64Array, from: number): void {
    const { width } = this;
    const start = width * (this.seen < this.limit ? this.seen : this.#placeInSample());
    this.seen++;
    if (start + width > this.cells.length) this.#grow();
    const { cells } = this;
    if (this.#extremes) this.#noteExtremes(this.#extremes, numbers, from);
    for (let column = 0; column < width; column++) cells[start + column] = numbers[from + column] as number;
  }

  /** The first `rows` numbers are the values of a column, in order. They are valid until the next call on any reservoir. */
  sorted(column: number): Float64Array {
    const { rows, cells, width } = this;
    if (sortingRoom.length < rows) sortingRoom = new Float64Array(2 * rows);
    const values = sortingRoom;
    let varies = this.#extremes !== null;
    for (let row = 0; row < rows; row++) {
      const value = cells[row * width + column] as number;
      if (value !== cells[column]) varies = true;
      let at = row;
      for (; rows <= FEW && at > 0 && (values[at - 1] as number) > value; at--) values[at] = values[at - 1] as number;
      values[at] = value;
    }
    if (rows > FEW && varies) this.#sortMany(values, column);
    return values;
  }

  #sortMany(values: Float64Array, column: number): void {
    values.subarray(0, this.rows).sort();
    if (!this.#extremes) return;
    values[0] = this.#extremes[2 * column] as number;
    values[this.rows - 1] = this.#extremes[2 * column + 1] as number;
  }

  #grow(): void {
    const cells = new Float64Array(Math.min(4 * this.cells.length, (this.limit + 1) * this.width));
    cells.set(this.cells);
    this.cells = cells;
  }

  /**
   * Vitter's algorithm R. A task that is left out goes to a spare row after the last. The random numbers are a fixed
   * sequence, so that every reading gives the same report.
   */
  #placeInSample(): number {
    if (!this.#extremes) {
      this.#extremes = Array.from({ length: 2 * this.width }, (_, at) => (at % 2 === 0 ? Infinity : -Infinity));
      for (let row = 0; row < this.limit; row++) this.#noteExtremes(this.#extremes, this.cells, row * this.width);
    }
    this.#seed = (this.#seed * MULTIPLIER) % MODULUS;
    return Math.min(Math.floor((this.#seed / MODULUS) * (this.seen + 1)), this.limit);
  }

  #noteExtremes(extremes: number[], numbers: Float64Array, from: number): void {
    for (let column = 0; column < this.width; column++) {
      const value = numbers[from + column] as number;
      extremes[2 * column] = Math.min(extremes[2 * column] as number, value);
      extremes[2 * column + 1] = Math.max(extremes[2 * column + 1] as number, value);
    }
  }
}
