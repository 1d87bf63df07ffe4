// Splits a method's bytecode into instructions, and finds which of them can be reached.
import type { Code } from "./class-file.js";

export interface Instruction {
  offset: number;
  opcode: number;
  /** A pool index, a local variable or a small constant, as the opcode has it. */
  operand: number;
  /** 0 when the class has no line numbers. */
  line: number;
  /** The offsets that it can jump to. */
  jumps: number[];
  /** The offset of the next instruction, unless this one never goes on to it. */
  next: number | null;
}

export const OP = {
  bipush: 16,
  sipush: 17,
  iinc: 132,
  ifeq: 153,
  ifne: 154,
  goto: 167,
  tableswitch: 170,
  lookupswitch: 171,
  ireturn: 172,
  return: 177,
  athrow: 191,
  wide: 196,
  ifnull: 198,
  ifnonnull: 199,
  gotoWide: 200,
};

export const isOpcodeBetween = (opcode: number, first: number, last: number): boolean =>
  opcode >= first && opcode <= last;

const isJump = (opcode: number): boolean =>
  isOpcodeBetween(opcode, OP.ifeq, 168) || isOpcodeBetween(opcode, OP.ifnull, OP.ifnonnull);
const endsFlow = (opcode: number): boolean =>
  isOpcodeBetween(opcode, OP.tableswitch, OP.return) || [OP.goto, OP.gotoWide, OP.athrow].includes(opcode);

function operandBytes(opcode: number): number {
  if ([16, 18, 169, 188].includes(opcode) || isOpcodeBetween(opcode, 21, 25) || isOpcodeBetween(opcode, 54, 58))
    return 1;
  if ([17, 19, 20, 132, 187, 189, 192, 193].includes(opcode) || isOpcodeBetween(opcode, 178, 184) || isJump(opcode))
    return 2;
  if ([185, 186, 200, 201].includes(opcode)) return 4;
  return opcode === 197 ? 3 : 0;
}

const OPERAND_BYTES = Array.from({ length: 256 }, (_, opcode) => operandBytes(opcode));

export function decodeInstructions({ bytes, lines }: Code): Instruction[] {
  const lineAt = new Map(lines.map(({ offset, line }) => [offset, line]));
  const instructions: Instruction[] = [];
  for (let offset = 0, line = 0; offset < bytes.length; ) {
    line = lineAt.get(offset) ?? line;
    const { opcode, operand, jumps, end } = decodeAt(bytes, offset);
    instructions.push({ offset, opcode, operand, line, jumps, next: endsFlow(opcode) ? null : end });
    offset = end;
  }
  return instructions;
}

type Decoded = Pick<Instruction, "opcode" | "operand" | "jumps"> & { end: number };

function decodeAt(bytes: Buffer, offset: number): Decoded {
  const opcode = bytes.readUInt8(offset);
  if (opcode === OP.tableswitch || opcode === OP.lookupswitch) return decodeSwitch(bytes, offset, opcode);
  if (opcode === OP.wide) {
    const widened = bytes.readUInt8(offset + 1);
    const end = offset + (widened === OP.iinc ? 6 : 4);
    return { opcode: widened, operand: bytes.readUInt16BE(offset + 2), jumps: [], end };
  }
  const size = OPERAND_BYTES[opcode] ?? 0;
  const width = opcode === OP.iinc ? 1 : Math.min(size, opcode === OP.gotoWide ? 4 : 2);
  const jumps = isJump(opcode) || opcode === OP.gotoWide;
  const read = jumps || opcode === OP.bipush || opcode === OP.sipush ? "readIntBE" : "readUIntBE";
  const operand = width === 0 ? 0 : bytes[read](offset + 1, width);
  return { opcode, operand, jumps: jumps ? [offset + operand] : [], end: offset + 1 + size };
}

function decodeSwitch(bytes: Buffer, offset: number, opcode: number): Decoded {
  const start = (offset + 4) & ~3;
  const word = (index: number): number => bytes.readInt32BE(start + 4 * index);
  const [cases, stride] = opcode === OP.tableswitch ? [word(2) - word(1) + 1, 1] : [word(1), 2];
  const targets = [word(0), ...Array.from({ length: cases }, (_, index) => word(3 + index * stride))];
  const words = opcode === OP.tableswitch ? 3 + cases : 2 + 2 * cases;
  return { opcode, operand: 0, jumps: targets.map((target) => offset + target), end: start + 4 * words };
}

/** The instructions that run only when `branch` goes on to the offset `taken`. */
export function reachedOnlyThrough(
  instructions: Instruction[],
  { handlers }: Code,
  branch: Instruction,
  taken: number,
): Instruction[] {
  const byOffset = new Map(instructions.map((instruction) => [instruction.offset, instruction]));
  const reached = new Set([0]);
  for (const offset of reached) {
    const { jumps = [], next = null } = byOffset.get(offset) ?? {};
    for (const target of next === null ? jumps : [...jumps, next]) {
      if (offset !== branch.offset || target !== taken) reached.add(target);
    }
    for (const { from, to, target } of handlers) if (offset >= from && offset < to) reached.add(target);
  }
  return instructions.filter(({ offset }) => !reached.has(offset));
}
