// Parses a Java class file, as chapter 4 of the Java Virtual Machine Specification lays it out.

/** A field or method of some class. Class names have slashes, as in the file: `org/apache/hudi/DataSourceUtils`. */
export interface MemberRef {
  owner: string;
  name: string;
  /** The JVM's descriptor, such as `(Ljava/lang/String;I)V`. */
  type: string;
}

export interface Code {
  bytes: Buffer;
  /** Each entry gives the source line of the code from its offset on. */
  lines: { offset: number; line: number }[];
  handlers: { from: number; to: number; target: number; catchesAll: boolean }[];
}

export interface Member extends MemberRef {
  isStatic: boolean;
  isFinal: boolean;
  isPrivate: boolean;
  /** The type with its generic arguments, where it has any. */
  genericType?: string;
  constant?: string | bigint;
  code?: Code;
}

export interface ClassFile {
  name: string;
  parent: string | null;
  interfaces: string[];
  sourceFile: string | null;
  fields: Member[];
  methods: Member[];
  pool: ConstantPool;
  /** For each `invokedynamic` site, the pool indexes of its bootstrap method's arguments. */
  bootstrapArguments: number[][];
}

const TAG = { utf8: 1, int: 3, float: 4, long: 5, double: 6, class: 7, string: 8, field: 9, handle: 15 };
/** The bytes that follow each tag. Text has a length of its own. */
const ENTRY_SIZES = [0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2];
const MEMBER_TAGS = [9, 10, 11];

export class ConstantPool {
  readonly #starts: number[] = [0];
  readonly #texts: string[] = [];
  /** The offset of the first byte after the pool. */
  readonly end: number;

  constructor(readonly bytes: Buffer) {
    let at = 10;
    for (let index = 1; index < bytes.readUInt16BE(8); index++) {
      const tag = bytes.readUInt8(at);
      this.#starts[index] = at + 1;
      at += 1 + (tag === TAG.utf8 ? 2 + bytes.readUInt16BE(at + 1) : (ENTRY_SIZES[tag] ?? 0));
      if (tag === TAG.long || tag === TAG.double) index++;
    }
    this.end = at;
  }

  #start = (index: number): number => this.#starts[index] ?? 0;
  #tag = (index: number): number => this.bytes[this.#start(index) - 1] ?? 0;
  #link = (index: number, skip = 0): number => this.bytes.readUInt16BE(this.#start(index) + skip);

  text(index: number): string {
    const start = this.#start(index) + 2;
    this.#texts[index] ??= this.bytes.toString("utf8", start, start + this.#link(index));
    return this.#texts[index];
  }

  className(index: number): string | null {
    return this.#tag(index) === TAG.class ? this.text(this.#link(index)) : null;
  }

  member(index: number): MemberRef {
    return { owner: this.className(this.#link(index)) ?? "", ...this.#nameAndType(index) };
  }

  dynamicCall(index: number): { bootstrap: number; name: string; type: string } {
    return { bootstrap: this.#link(index), ...this.#nameAndType(index) };
  }

  methodHandle(index: number): MemberRef | null {
    return this.#tag(index) === TAG.handle ? this.member(this.#link(index, 1)) : null;
  }

  #nameAndType(index: number): { name: string; type: string } {
    const pair = this.#link(index, 2);
    return { name: this.text(this.#link(pair)), type: this.text(this.#link(pair, 2)) };
  }

  /** Whole numbers are `bigint`. Fractions are text, as Java prints them, since nothing here computes with them. */
  constant(index: number): string | bigint | undefined {
    const [tag, start] = [this.#tag(index), this.#start(index)];
    if (tag === TAG.string) return this.text(this.#link(index));
    if (tag === TAG.int) return BigInt(this.bytes.readInt32BE(start));
    if (tag === TAG.long) return this.bytes.readBigInt64BE(start);
    if (tag === TAG.float) return asJavaPrints(Number(this.bytes.readFloatBE(start).toPrecision(7)));
    return tag === TAG.double ? asJavaPrints(this.bytes.readDoubleBE(start)) : undefined;
  }

  /** Every field and method that the class refers to. */
  members(): MemberRef[] {
    return this.#starts.flatMap((_, index) => (MEMBER_TAGS.includes(this.#tag(index)) ? this.member(index) : []));
  }

  classNames(): string[] {
    return this.#starts.flatMap((_, index) => this.className(index) ?? []);
  }

  strings(): string[] {
    return this.#starts.flatMap((_, index) => (this.#tag(index) === TAG.string ? this.text(this.#link(index)) : []));
  }
}

function asJavaPrints(value: number): string {
  const isPlain = value === 0 || (Math.abs(value) >= 1e-3 && Math.abs(value) < 1e7);
  const text = isPlain ? String(value) : value.toExponential().replace(/e\+?/, "E");
  return text.replace(/^-?\d+(?=E|$)/, "$&.0");
}

class Cursor {
  constructor(
    readonly bytes: Buffer,
    public at = 0,
  ) {}

  take(length: number): Buffer {
    this.at += length;
    return this.bytes.subarray(this.at - length, this.at);
  }

  u2(): number {
    this.at += 2;
    return this.bytes.readUInt16BE(this.at - 2);
  }

  u4(): number {
    return this.u2() * 0x10000 + this.u2();
  }

  list<T>(read: () => T): T[] {
    return Array.from({ length: this.u2() }, read);
  }

  attributes(pool: ConstantPool): Map<string, Cursor> {
    return new Map(this.list(() => [pool.text(this.u2()), new Cursor(this.take(this.u4()))]));
  }
}

export function parseClass(bytes: Buffer): ClassFile {
  const pool = new ConstantPool(bytes);
  const input = new Cursor(bytes, pool.end + 2);
  const name = pool.className(input.u2()) ?? "";
  const parent = pool.className(input.u2());
  const interfaces = input.list(() => pool.className(input.u2()) ?? "");
  const fields = input.list(() => parseMember(input, pool, name));
  const methods = input.list(() => parseMember(input, pool, name));
  const attributes = input.attributes(pool);
  const [source, bootstraps] = [attributes.get("SourceFile"), attributes.get("BootstrapMethods")];
  const bootstrapArguments = bootstraps?.list(() => bootstraps.take(2) && bootstraps.list(() => bootstraps.u2())) ?? [];
  const sourceFile = source ? pool.text(source.u2()) : null;
  return { name, parent, interfaces, sourceFile, fields, methods, pool, bootstrapArguments };
}

function parseMember(input: Cursor, pool: ConstantPool, owner: string): Member {
  const [flags, name, type] = [input.u2(), pool.text(input.u2()), pool.text(input.u2())];
  const attributes = input.attributes(pool);
  const [generic, constant, code] = ["Signature", "ConstantValue", "Code"].map((key) => attributes.get(key));
  return {
    owner,
    name,
    type,
    isPrivate: (flags & 0x2) !== 0,
    isStatic: (flags & 0x8) !== 0,
    isFinal: (flags & 0x10) !== 0,
    genericType: generic && pool.text(generic.u2()),
    constant: constant && pool.constant(constant.u2()),
    code: code && parseCode(code, pool),
  };
}

function parseCode(input: Cursor, pool: ConstantPool): Code {
  input.take(4);
  const bytes = input.take(input.u4());
  const handlers = input.list(() => ({
    from: input.u2(),
    to: input.u2(),
    target: input.u2(),
    catchesAll: input.u2() === 0,
  }));
  const table = input.attributes(pool).get("LineNumberTable");
  return { bytes, handlers, lines: table?.list(() => ({ offset: table.u2(), line: table.u2() })) ?? [] };
}

/** The types of a method's parameters, each as a descriptor. */
export function parameterTypes(type: string): string[] {
  return type.slice(1, type.indexOf(")")).match(/\[*(?:L[^;]+;|\w)/g) ?? [];
}

export const returnType = (type: string): string => type.slice(type.indexOf(")") + 1);
