// Follows the operand stack through a method, so that each call is known with the expressions that it is given.
import { type ClassFile, type Member, type MemberRef, parameterTypes, returnType } from "./class-file.js";
import { decodeInstructions, type Instruction, isOpcodeBetween, OP } from "./instructions.js";

export type Expression =
  | { kind: "constant"; value: string | bigint }
  | { kind: "class"; name: string }
  /** Counted from 0, with `this` first. */
  | { kind: "parameter"; index: number }
  | { kind: "caught" }
  /** `args` holds the object whose field it is, or nothing for a static field. */
  | { kind: "field"; member: MemberRef; args: Expression[] }
  | Call
  /** `args` holds what the lambda captures. */
  | { kind: "lambda"; member: MemberRef; args: Expression[] }
  | { kind: "array" | "product" | "sum"; args: Expression[] }
  /** `args` holds what it was computed from. */
  | { kind: "other"; args: Expression[] };

/** The object comes first in `args`. A constructor's call stands for the new object, and has no such argument. */
export interface Call {
  kind: "call" | "new";
  member: MemberRef;
  args: Expression[];
  /** Whether a subclass could answer it instead. */
  isVirtual: boolean;
  at: Instruction;
}

export interface MethodBody {
  instructions: Instruction[];
  calls: Call[];
  returned: Expression[];
  /** The value given to each field, by the field's name. */
  assigned: Map<string, Expression>;
  branches: { at: Instruction; tested: Expression[] }[];
}

interface State {
  /** A `long` or `double` takes two places, as in the JVM. */
  stack: Expression[];
  locals: Expression[];
}

const UNKNOWN: Expression = { kind: "other", args: [] };
const slots = (type: string): number => (type === "V" ? 0 : type === "J" || type === "D" ? 2 : 1);

/**
 * For the opcodes from 96 (`iadd`) to 152 (`dcmpg`): how many slots each takes from the stack, and how many it puts on
 * it.
 */
const ARITHMETIC = [
  "21 42 21 42 ".repeat(5),
  "11 22 11 22 21 32 21 32 21 32 21 42 21 42 21 42 00 ",
  "12 11 12 21 21 22 11 12 12 21 22 21 11 11 11 41 21 21 41 41",
]
  .join("")
  .split(" ");
/**
 * For the opcodes from 87 (`pop`) to 95 (`swap`): how many slots each takes from the stack, and which of them it puts
 * back.
 */
const SHUFFLES: [number, number[]][] = [
  [1, []],
  [2, []],
  [1, [0, 0]],
  [2, [1, 0, 1]],
  [3, [2, 0, 1, 2]],
  [2, [0, 1, 0, 1]],
  [3, [1, 2, 0, 1, 2]],
  [4, [2, 3, 0, 1, 2, 3]],
  [2, [1, 0]],
];

/** One pass in the order of the code. Where two paths meet with different values, the value is unknown. */
export function readBody(file: ClassFile, method: Member): MethodBody {
  const instructions = method.code ? decodeInstructions(method.code) : [];
  const machine = new Machine(file, { instructions, calls: [], returned: [], assigned: new Map(), branches: [] });
  const types = [...(method.isStatic ? [] : ["L"]), ...parameterTypes(method.type)];
  const locals = types.flatMap((type, index) => Array<Expression>(slots(type)).fill({ kind: "parameter", index }));
  const waiting = new Map<number, State>();
  let state: State | undefined = { stack: [], locals };
  for (const instruction of instructions) {
    state = merge(state, waiting.get(instruction.offset)) ?? { stack: [], locals: [...locals] };
    for (const { from, target } of method.code?.handlers ?? []) {
      if (from === instruction.offset && !waiting.has(target)) {
        waiting.set(target, { stack: [{ kind: "caught" }], locals: [...state.locals] });
      }
    }
    machine.run(instruction, state);
    for (const target of instruction.jumps) {
      const copy = { stack: [...state.stack], locals: [...state.locals] };
      waiting.set(target, merge(copy, waiting.get(target)) ?? copy);
    }
    if (instruction.next === null) state = undefined;
  }
  return machine.body;
}

function merge(a: State | undefined, b: State | undefined): State | undefined {
  if (!a || !b) return a ?? b;
  const common = (ours: Expression[], theirs: Expression[]): Expression[] =>
    ours.map((value, index) => (value === theirs[index] ? value : UNKNOWN));
  return { stack: common(a.stack, b.stack), locals: common(a.locals, b.locals) };
}

class Machine {
  #state: State = { stack: [], locals: [] };

  constructor(
    readonly file: ClassFile,
    readonly body: MethodBody,
  ) {}

  run(at: Instruction, state: State): void {
    this.#state = state;
    const { opcode } = at;
    if (isOpcodeBetween(opcode, 1, 20)) this.#constant(at);
    else if (isOpcodeBetween(opcode, 21, 45)) this.#variable(at, 21, "load");
    else if (isOpcodeBetween(opcode, 46, 53)) this.#compute(2, opcode === 47 || opcode === 49 ? 2 : 1);
    else if (isOpcodeBetween(opcode, 54, 78)) this.#variable(at, 54, "store");
    else if (isOpcodeBetween(opcode, 79, 86)) this.#storeInArray(opcode === 80 || opcode === 82 ? 4 : 3);
    else if (isOpcodeBetween(opcode, 87, 95)) this.#shuffle(opcode);
    else if (isOpcodeBetween(opcode, 96, 152)) this.#arithmetic(at);
    else if (isOpcodeBetween(opcode, 178, 181)) this.#field(at);
    else if (isOpcodeBetween(opcode, 182, 185)) this.#call(at);
    else if (opcode === 186) this.#lambda(at);
    else if (opcode === 187) this.#push({ kind: "other", args: [] }, 1);
    else if (opcode === 188 || opcode === 189) this.#state.stack.splice(-1, 1, { kind: "array", args: [] });
    else if (opcode === 190 || opcode === 193) this.#compute(1, 1);
    else if (opcode === 194 || opcode === 195) this.#pop(1);
    else if (opcode === 197) this.#compute(0, 1);
    else if (isOpcodeBetween(opcode, OP.ireturn, 176)) this.body.returned.push(...this.#pop(1));
    else if (at.jumps.length > 0 && opcode !== OP.goto && opcode !== OP.gotoWide) {
      this.body.branches.push({ at, tested: this.#pop(isOpcodeBetween(opcode, 159, 166) ? 2 : 1) });
    }
  }

  #pop(count: number): Expression[] {
    return count === 0 ? [] : this.#state.stack.splice(-count);
  }

  #popValues(types: string[]): Expression[] {
    return types
      .toReversed()
      .map((type) => this.#pop(slots(type))[0] ?? UNKNOWN)
      .reverse();
  }

  #push(value: Expression, count: number): void {
    for (let slot = 0; slot < count; slot++) this.#state.stack.push(value);
  }

  #compute(takes: number, gives: number, kind: "other" | "sum" | "product" = "other"): void {
    const taken = this.#pop(takes);
    this.#push({ kind, args: takes === 4 ? taken.slice(1, 3) : taken }, gives);
  }

  #constant({ opcode, operand }: Instruction): void {
    const small = [undefined, -1n, 0n, 1n, 2n, 3n, 4n, 5n, 0n, 1n, "0.0", "1.0", "2.0", "0.0", "1.0"][opcode - 1];
    const value = opcode < OP.bipush ? small : opcode <= OP.sipush ? BigInt(operand) : this.file.pool.constant(operand);
    const name = opcode > OP.sipush && this.file.pool.className(operand);
    const other: Expression = name ? { kind: "class", name } : UNKNOWN;
    this.#push(value === undefined ? other : { kind: "constant", value }, [9, 10, 14, 15, 20].includes(opcode) ? 2 : 1);
  }

  /** Five opcodes take the variable as an operand, one for each type. Twenty more have variables 0 to 3 built in. */
  #variable({ opcode, operand }: Instruction, first: number, action: "load" | "store"): void {
    const short = opcode - first - 5;
    const [type, variable] = short < 0 ? [opcode - first, operand] : [short >> 2, short & 3];
    const size = type === 1 || type === 3 ? 2 : 1;
    const { locals } = this.#state;
    if (action === "load") this.#push(locals[variable] ?? UNKNOWN, size);
    else {
      const [value = UNKNOWN] = this.#pop(size);
      // A builder in a variable, or a counter, goes on changing in ways that one pass does not see.
      const changes =
        ("member" in value && /StringBu\w+$/.test(value.member.owner)) || (type < 4 && !("args" in value));
      locals[variable] = changes && !("member" in value && value.member.name === "toString") ? UNKNOWN : value;
    }
  }

  #storeInArray(count: number): void {
    const [array, , value = UNKNOWN] = this.#pop(count);
    if (array?.kind === "array") array.args.push(value);
  }

  #shuffle(opcode: number): void {
    const [takes, order] = SHUFFLES[opcode - 87] ?? [0, []];
    const taken = this.#pop(takes);
    for (const index of order) this.#push(taken[index] ?? UNKNOWN, 1);
  }

  #arithmetic({ opcode }: Instruction): void {
    const [takes = 0, gives = 0] = [...(ARITHMETIC[opcode - 96] ?? "")].map(Number);
    const isWidening = opcode === 133;
    const isSum = isOpcodeBetween(opcode, 96, 97) || isWidening;
    this.#compute(takes, gives, isSum ? "sum" : isOpcodeBetween(opcode, 104, 105) ? "product" : "other");
  }

  #field({ opcode, operand }: Instruction): void {
    const member = this.file.pool.member(operand);
    const isWrite = opcode === 179 || opcode === 181;
    if (isWrite) this.body.assigned.set(member.name, this.#popValues([member.type])[0] ?? UNKNOWN);
    const args = this.#pop(opcode >= 180 ? 1 : 0);
    if (!isWrite) this.#push({ kind: "field", member, args }, slots(member.type));
  }

  #call(at: Instruction): void {
    const member = this.file.pool.member(at.operand);
    const args = this.#popValues([...(at.opcode === 184 ? [] : ["L"]), ...parameterTypes(member.type)]);
    const call: Call = { kind: "call", member, args, isVirtual: at.opcode === 182 || at.opcode === 185, at };
    const [object] = args;
    // The `new` instruction left copies of one blank object on the stack. All of them become the constructed object.
    const isNew = member.name === "<init>" && object?.kind === "other" && object !== UNKNOWN;
    this.body.calls.push(isNew ? Object.assign(object, call, { kind: "new", args: args.slice(1) }) : call);
    this.#push(call, slots(returnType(member.type)));
  }

  #lambda({ operand }: Instruction): void {
    const { pool, bootstrapArguments } = this.file;
    const { bootstrap, name, type } = pool.dynamicCall(operand);
    const args = this.#popValues(parameterTypes(type));
    const [first = 0, second = 0] = bootstrapArguments[bootstrap] ?? [];
    const member = pool.methodHandle(second);
    if (name === "makeConcatWithConstants") this.#push(concatenation(String(pool.constant(first)), args), 1);
    else this.#push(member ? { kind: "lambda", member, args } : UNKNOWN, slots(returnType(type)));
  }
}

/** From Java 9, `a + b` on text compiles to a recipe in which the character 1 stands for each operand. */
function concatenation(recipe: string, operands: Expression[]): Expression {
  const args = recipe
    .split("\u0001")
    .flatMap((value, index): Expression[] => [{ kind: "constant", value }, ...operands.slice(index, index + 1)]);
  return { kind: "sum", args };
}

/** An expression and all that it is made of. */
export function allSubexpressions(expressions: Expression[]): Expression[] {
  const parts = new Set(expressions);
  for (const part of parts) if ("args" in part) for (const arg of part.args) parts.add(arg);
  return [...parts];
}
