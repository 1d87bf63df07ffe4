// Which settings a method's conditions test, and which of its code each condition leads to.
import type { Guard, TestedSetting } from "../../src/catalog/code/model.js";
import { memoize, minBy, unique } from "../../src/core/collections.js";
import type { Code, MemberRef } from "./class-file.js";
import type { Evaluator } from "./evaluate.js";
import { allSubexpressions, type Expression, type MethodBody } from "./expressions.js";
import { type Instruction, OP, reachedOnlyThrough } from "./instructions.js";

/** One way out of a branch. */
export interface Path {
  line: number;
  tested: Expression[];
  settings: TestedSetting[];
  /** What runs only when the branch goes this way. */
  instructions: Set<Instruction>;
}

const PROPERTY = /\/Config(?:Property|Option);$/;
/** Calls that turn a setting into a boolean and change nothing else. */
const READS_BOOLEAN = /^(?:getBoolean\w*|parseBoolean|toBoolean\S*|booleanValue|unboxToBoolean)$/;
const DEEPEST = 3;

export class Conditions {
  constructor(readonly evaluator: Evaluator) {}

  /** The keys that expressions read, directly or through the getters of a config class. */
  keysIn(expressions: Expression[], depth = 0): string[] {
    return unique(
      allSubexpressions(expressions).flatMap((part) => {
        if (part.kind !== "field" && part.kind !== "call") return [];
        if (PROPERTY.test(part.member.type)) {
          const value = this.evaluator.value(part);
          return typeof value === "object" && value.kind === "property" ? [value.key] : [];
        }
        const body = part.kind === "call" && depth < DEEPEST ? this.#getter(part.member) : undefined;
        const keys = body
          ? this.keysIn([...body.returned, ...body.branches.flatMap(({ tested }) => tested)], depth + 1)
          : [];
        return keys.length <= 2 ? keys : [];
      }),
    );
  }

  #getter(member: MemberRef): MethodBody | undefined {
    const isGetter = /(?:Config|OptionsResolver)$/.test(member.owner) && !member.type.endsWith("Config;");
    return isGetter ? this.evaluator.program.body(member) : undefined;
  }

  #isPlainBoolean(expression: Expression | undefined, depth = 0): boolean {
    if (expression?.kind !== "call" || depth > DEEPEST) return false;
    if (READS_BOOLEAN.test(expression.member.name)) return true;
    const body = this.#getter(expression.member);
    return body?.branches.length === 0 && this.#isPlainBoolean(body.returned[0], depth + 1);
  }

  /** The paths of a method's branches. Following one costs a walk over the method, so each is followed when asked for. */
  inMethod(body: MethodBody, code: Code): { guards: Guard[]; nearest: (at: Instruction) => Path | undefined } {
    const pathsFrom = memoize(({ at, tested }: MethodBody["branches"][number]): Path[] => {
      const keys = this.keysIn(tested);
      const isPlain =
        keys.length === 1 && (at.opcode === OP.ifeq || at.opcode === OP.ifne) && this.#isPlainBoolean(tested[0]);
      return unique([...at.jumps, ...(at.next === null ? [] : [at.next])]).map((target) => {
        const value = isPlain ? (at.opcode === OP.ifeq) === (target === at.next) : undefined;
        const instructions = new Set(reachedOnlyThrough(body.instructions, code, at, target));
        return { line: at.line, tested, settings: keys.map((key) => ({ key, value })), instructions };
      });
    });
    const onSettings = body.branches.filter(({ tested }) => this.keysIn(tested).length > 0).flatMap(pathsFrom);
    return {
      guards: onSettings.flatMap((path) => guardFor(path, body)),
      nearest(at) {
        const around = body.branches
          .filter((branch) => branch.at.offset < at.offset)
          .slice(-NEARBY_BRANCHES)
          .flatMap(pathsFrom)
          .filter(({ instructions }) => instructions.has(at));
        const inner = minBy(around, ({ instructions }) => instructions.size);
        // The other parts of `a && b` are branches of their own, on the same line or the one before.
        const whole = around.filter(({ line }) => inner && inner.line - line <= 1);
        return (
          inner && {
            ...inner,
            tested: whole.flatMap(({ tested }) => tested),
            settings: whole.flatMap(({ settings }) => settings),
          }
        );
      },
    };
  }
}

const NEARBY_BRANCHES = 6;

function guardFor({ settings: [setting], instructions }: Path, { calls }: MethodBody): Guard[] {
  if (setting?.value !== true) return [];
  const open = new Set(calls.filter(({ at }) => !instructions.has(at)).map(({ at }) => at.line));
  const lines = unique(calls.map(({ at }) => at.line)).filter((line) => !open.has(line));
  return lines.length > 0 ? [{ key: setting.key, lines }] : [];
}
