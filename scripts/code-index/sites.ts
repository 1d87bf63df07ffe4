// Finds the places in a method that throw or log, with the fixed parts of their messages.
import { GAP, type Site, type TestedSetting } from "../../src/catalog/code/model.js";
import { type MemberRef, parameterTypes } from "./class-file.js";
import type { Conditions, Path } from "./conditions.js";
import type { Evaluator, Value } from "./evaluate.js";
import { allSubexpressions, type Call, type Expression, type MethodBody } from "./expressions.js";
import type { Instruction } from "./instructions.js";

type Found = Omit<Site, "method" | "line" | "settings">;

/** Helpers that throw for their caller, and what they throw. The message follows the condition, where there is one. */
const CHECKS: [owner: RegExp, method: string, exception: string, prefix?: string][] = [
  [/ValidationUtils$|Preconditions$/, "checkArgument", "IllegalArgumentException"],
  [/ValidationUtils$|Preconditions$/, "checkState", "IllegalStateException"],
  [/Preconditions$/, "checkNotNull", "NullPointerException"],
  [/^java\/util\/Objects$/, "requireNonNull", "NullPointerException"],
  [/^scala\/Predef\$$/, "assert", "AssertionError", "assertion failed: "],
  [/^scala\/Predef\$$/, "require", "IllegalArgumentException", "requirement failed: "],
  [/^scala\/sys\/package\$$/, "error", "RuntimeException"],
];
const LOG_LEVELS: [method: RegExp, kind: Site["kind"]][] = [
  [/^(?:warn|logWarning)$/, "warning"],
  [/^(?:error|fatal|logError)$/, "error"],
  [/^(?:info|logInfo)$/, "info"],
];
const THROWABLE = /(?:Exception|Error|Throwable);?$/;
const COUNTS_ERRORS = /^has(?:Global)?Errors?$|ErrorRecords|WriteErrors/;
const LONGEST_MESSAGE = 400;
/** When a condition seems to test more settings than this, it really tests an object that was built from them. */
const MOST_SETTINGS = 3;

export class SiteFinder {
  constructor(
    readonly evaluator: Evaluator,
    readonly conditions: Conditions,
  ) {}

  sitesIn(
    body: MethodBody,
    nearest: (at: Instruction) => Path | undefined,
    caught: Set<Instruction>,
  ): Omit<Site, "method">[] {
    return body.calls.flatMap((call) => {
      const found = this.#thrown(call) ?? this.#checked(call) ?? this.#logged(call);
      if (!found) return [];
      const path = found.kind === "check" ? undefined : nearest(call.at);
      const tested = found.kind === "check" ? testedBy(call, body) : (path?.tested ?? []);
      const settings: TestedSetting[] = path?.settings ?? this.conditions.keysIn(tested).map((key) => ({ key }));
      const message = found.message.replace(new RegExp(`${GAP}+`, "g"), GAP).slice(0, LONGEST_MESSAGE);
      const cause =
        found.kind === "throw" ? (found.cause ?? this.#lostCause(call, message, tested, caught)) : undefined;
      return {
        ...found,
        line: call.at.line,
        message,
        cause,
        settings: settings.length > 0 && settings.length <= MOST_SETTINGS ? settings : undefined,
      };
    });
  }

  #thrown({ kind, member, args }: Call): Found | undefined {
    if (kind !== "new" || !THROWABLE.test(member.owner) || member.owner === "scala/MatchError") return undefined;
    const types = parameterTypes(member.type);
    const hasCause = types.some((type) => THROWABLE.test(type));
    const message = this.#messageGivenTo(
      member,
      args.map((arg) => this.evaluator.value(arg)),
    );
    return {
      kind: "throw",
      exception: member.owner.split("/").at(-1),
      message,
      cause: hasCause ? "attached" : undefined,
    };
  }

  /** Some of Hudi's exceptions word their own message, so it is followed up to the JDK's constructor. */
  #messageGivenTo(made: MemberRef, args: Value[]): string {
    const inherited = this.evaluator.program
      .body(made)
      ?.calls.find((call) => call.kind === "call" && call.member.name === "<init>");
    if (inherited) {
      const passed = inherited.args.slice(1).map((arg) => this.evaluator.value(arg, [GAP, ...args]));
      return this.#messageGivenTo(inherited.member, passed);
    }
    const types = parameterTypes(made.type);
    const text = types.findIndex((type) => /\/(?:String|Object);$/.test(type));
    return types.length === 0 ? "" : this.evaluator.text(args[text]);
  }

  #checked({ member, args }: Call): Found | undefined {
    const [, , exception, prefix = ""] =
      CHECKS.find(([owner, name]) => name === member.name && owner.test(member.owner)) ?? [];
    if (!exception) return undefined;
    const argument = args.slice(-parameterTypes(member.type).length)[member.name === "error" ? 0 : 1];
    const message = argument ? prefix + this.evaluator.text(this.evaluator.value(argument)).replaceAll("%s", GAP) : "";
    return { kind: "check", exception, message };
  }

  #logged({ member, args: [, template] }: Call): Found | undefined {
    const kind = LOG_LEVELS.find(([method]) => method.test(member.name))?.[1];
    if (!kind || !template || !(/Log(?:ger)?$/.test(member.owner) || member.name.startsWith("log"))) return undefined;
    return { kind, message: this.evaluator.loggedText(this.evaluator.value(template)) };
  }

  #lostCause(call: Call, message: string, tested: Expression[], caught: Set<Instruction>): Site["cause"] {
    if (caught.has(call.at) && !allSubexpressions(call.args).some(({ kind }) => kind === "caught")) return "dropped";
    const calls = allSubexpressions(tested).filter((part): part is Call => part.kind === "call");
    const countsErrors = allSubexpressions(tested).some(
      (part) => "member" in part && COUNTS_ERRORS.test(part.member.name),
    );
    // Spark's writer answers whether the write worked, in a tuple, and has logged why it did not.
    const reportsFailure =
      /^Failed\b/.test(message) &&
      calls.some(({ member }) => /\)Lscala\/Tuple\d;$/.test(member.type) && this.#logsError(member));
    return countsErrors || reportsFailure ? "logged" : undefined;
  }

  #logsError(member: MemberRef, depth = 0, seen = new Set<MethodBody>()): boolean {
    const body = depth > 6 ? undefined : this.evaluator.program.body(member);
    if (!body || seen.has(body)) return false;
    seen.add(body);
    const lambdas = allSubexpressions(body.calls).flatMap((part) => (part.kind === "lambda" ? part.member : []));
    const own = [...body.calls.map((call) => call.member), ...lambdas].filter(({ owner }) =>
      owner.startsWith(member.owner.replace(/\$$/, "")),
    );
    return (
      body.calls.some((call) => this.#logged(call)?.kind === "error") ||
      own.some((callee) => this.#logsError(callee, depth + 1, seen))
    );
  }
}

/** A check's condition is its first argument, or the comparisons just before it that give that argument. */
function testedBy({ args, at, member }: Call, { branches }: MethodBody): Expression[] {
  const condition = args.slice(args.length - parameterTypes(member.type).length).slice(0, 1);
  const comparisons = branches.filter((branch) => branch.at.line === at.line);
  return [...condition, ...comparisons.flatMap(({ tested }) => tested)];
}
