// The values of key and ordering columns, in one form for Parquet and Avro.

export class Decimal {
  constructor(
    readonly unscaled: bigint,
    readonly scale: number,
  ) {}

  /** From big-endian two's complement, as both formats store it. */
  static ofBytes(bytes: Uint8Array, scale: number): Decimal {
    const unsigned = BigInt(`0x0${Buffer.from(bytes).toString("hex")}`);
    return new Decimal(BigInt.asIntN(8 * bytes.length, unsigned), scale);
  }

  toString(): string {
    const sign = this.unscaled < 0n ? "-" : "";
    const digits = String(sign ? -this.unscaled : this.unscaled).padStart(this.scale + 1, "0");
    return sign + (this.scale > 0 ? `${digits.slice(0, -this.scale)}.${digits.slice(-this.scale)}` : digits);
  }
}

/** One value of a column. A date is a count of days since 1970, and a timestamp is a count of its units since then. */
export type Scalar = null | boolean | number | bigint | string | Decimal;

/** An ordering value. It is a list when the table has several ordering fields. */
export type Ordering = Scalar | Scalar[];

/** `Avro` gives a long that no JavaScript number holds as its digits. */
export const longValue = (value: unknown): Scalar => (typeof value === "string" ? BigInt(value) : (value as number));

/** Negative when `a` is the lower. A missing value is lower than any other. */
export function compareOrdering(a: Ordering, b: Ordering): number {
  if (a === null || b === null) return Number(a !== null) - Number(b !== null);
  if (Array.isArray(a) || Array.isArray(b)) {
    const others = [b].flat();
    return [a].flat().reduce<number>((order, each, index) => order || compareOrdering(each, others[index] ?? null), 0);
  }
  if (a instanceof Decimal && b instanceof Decimal) {
    return compareOrdering(a.unscaled * 10n ** BigInt(b.scale), b.unscaled * 10n ** BigInt(a.scale));
  }
  if (a instanceof Decimal || b instanceof Decimal) return compareOrdering(Number(String(a)), Number(String(b)));
  return a < b ? -1 : a > b ? 1 : 0;
}
