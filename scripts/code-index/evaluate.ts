// Works out as much of an expression's value as the jar alone can tell. Each part that depends on the run becomes
// `GAP`.
import { GAP } from "../../src/catalog/code/model.js";
import { type MemberRef, parameterTypes, returnType } from "./class-file.js";
import type { Call, Expression } from "./expressions.js";
import type { Program } from "./program.js";

/** A `ConfigProperty` of Hudi's, or a `ConfigOption` of Flink's, as its builder leaves it. */
export interface Property {
  kind: "property";
  key: string;
  /** Holds `GAP` when the jar does not tell it. */
  default?: string;
  aliases?: string[];
  values?: string[];
  inferred?: true;
  deprecated?: true;
}

interface Instance {
  kind: "instance";
  /** The constructor that made it. */
  member: MemberRef;
  args: Value[];
}

/** Text holds `GAP` for each part that is unknown, so `GAP` alone is any unknown value. */
export type Value =
  | string
  | bigint
  | Property
  | Instance
  | { kind: "list"; items: Value[] }
  | { kind: "class"; name: string }
  | { kind: "lambda"; member: MemberRef; args: Value[] };

const DEEPEST = 8;
const FORMAT_SLOT = /%(?:\d+\$)?[-#+ 0,(]*\d*(?:\.\d+)?[a-zA-Z%]/g;
/** Calls that return their first argument, only converted or wrapped. */
const WRAPS = /^(?:valueOf|toString|boxTo\w+|(?:generic)?[wW]rap(?:Ref)?Array|augmentString|asList|\w+Value|trim)$/;
const WORTH_FOLLOWING = /String;|ConfigProperty;|Object;|hudi\/.*(?:Type|Version);|^[IJZ]$/;

const is = <Kind extends string>(value: Value | undefined, kind: Kind): value is Extract<Value, { kind: Kind }> =>
  typeof value === "object" && value.kind === kind;
const items = (value: Value | undefined): Value[] => (is(value, "list") ? value.items : []);

const MILLIS: Record<string, bigint> = { MILLIS: 1n, SECONDS: 1000n, MINUTES: 60_000n, HOURS: 3_600_000n };

/** A call on a `TimeUnit`, such as `MINUTES.toSeconds(5)`. */
function convertedTime(unit: string, method: string, amount: Value | undefined): Value {
  const [from, to] = [MILLIS[unit], MILLIS[method.slice("to".length).toUpperCase()]];
  if (amount === undefined) return unit;
  return from && to && typeof amount === "bigint" ? (amount * from) / to : GAP;
}

export class Evaluator {
  readonly #fields = new Map<string, Value>();

  constructor(readonly program: Program) {}

  /** `args` are the values of the parameters of the method that holds the expression. */
  value(expression: Expression, args: Value[] = [], depth = 0): Value {
    if (expression.kind === "constant") return expression.value;
    if (expression.kind === "class") return expression;
    if (expression.kind === "parameter") return args[expression.index] ?? GAP;
    if (expression.kind === "caught" || expression.kind === "other") return GAP;
    const values = expression.args.map((arg) => this.value(arg, args, depth));
    switch (expression.kind) {
      case "array":
        return { kind: "list", items: values };
      case "lambda":
        return { kind: "lambda", member: expression.member, args: values };
      case "field":
        return this.field(expression.member, values[0]);
      case "new":
        return /String(?:Builder|Buffer|Ops)$/.test(expression.member.owner)
          ? values.filter((value) => typeof value === "string").join("")
          : { kind: "instance", member: expression.member, args: values };
      case "call":
        return this.#library(expression, values) ?? this.#follow(expression, values, depth);
      default:
        if (values.every((value) => typeof value === "bigint")) {
          return values.reduce((a, b) => (expression.kind === "sum" ? a + b : a * b));
        }
        return values.length > 2 ? values.map((value) => this.text(value)).join("") : GAP;
    }
  }

  /** As Java would print it. A lambda or a Scala closure gives the text that it returns. */
  text(value: Value | undefined, type = ""): string {
    if (typeof value === "string") return value;
    if (typeof value === "bigint") {
      return type === "Z" ? String(value === 1n) : type === "C" ? String.fromCharCode(Number(value)) : String(value);
    }
    if (is(value, "lambda")) return this.text(this.#result(value.member, value.args, 1));
    if (!is(value, "instance")) return GAP;
    const { owner } = value.member;
    if (owner.includes("$anonfun$"))
      return this.text(this.#result({ owner, name: "apply", type: "()Ljava/lang/String;" }, [value], 1));
    return this.program.isA(owner, "java/lang/Enum") ? this.text(value.args[0]) : GAP;
  }

  /** The value of a final field. `object` is absent for a static one. */
  field(member: MemberRef, object?: Value): Value {
    if (object !== undefined && !is(object, "instance")) return GAP;
    const isShared = !object || object.member.owner.endsWith("$");
    const id = `${member.owner}.${member.name}`;
    if (!isShared) return this.#initialValue(member, object);
    if (!this.#fields.has(id)) {
      this.#fields.set(id, GAP);
      this.#fields.set(id, this.#initialValue(member, object));
    }
    return this.#fields.get(id) ?? GAP;
  }

  #initialValue({ owner, name }: MemberRef, object?: Instance): Value {
    // A Scala object keeps its values in its one instance.
    if (name === "MODULE$") return { kind: "instance", member: { owner, name: "<init>", type: "()V" }, args: [] };
    if (owner.endsWith("/TimeUnit")) return name;
    const field = this.program.field(owner, name);
    if (!field || (!field.isFinal && !field.type.endsWith("ConfigProperty;"))) return GAP;
    const setter = object?.member ?? { owner: field.owner, name: "<clinit>", type: "()V" };
    const assigned = this.program.body(setter)?.assigned.get(name);
    return field.constant ?? (assigned ? this.value(assigned, object ? [object, ...object.args] : [], 1) : GAP);
  }

  #follow({ member, isVirtual }: Call, args: Value[], depth: number): Value {
    const [object] = args;
    if (!WORTH_FOLLOWING.test(returnType(member.type))) return GAP;
    if (!isVirtual || this.program.method(member)?.isPrivate) return this.#result(member, args, depth + 1);
    return is(object, "instance") ? this.#result({ ...member, owner: object.member.owner }, args, depth + 1) : GAP;
  }

  #result(member: MemberRef, args: Value[], depth: number): Value {
    const [returned, another] = depth > DEEPEST ? [] : (this.program.body(member)?.returned ?? []);
    return returned && !another ? this.value(returned, args, depth) : GAP;
  }

  /** The calls whose effect is known without their code. */
  #library({ member }: Call, args: Value[]): Value | undefined {
    const { owner, name, type } = member;
    const [first = GAP, second] = args;
    const [parameter] = parameterTypes(type);
    if (/\/Config(?:Property|Option)/.test(owner)) return this.#buildProperty(member, args);
    if (is(first, "class")) {
      if (name === "enumNames") return { kind: "list", items: this.#constants(first.name) };
      const full = first.name.replaceAll("/", ".");
      return { getName: full, getCanonicalName: full.replaceAll("$", "."), getSimpleName: full.split(/[.$]/).at(-1) }[
        name
      ];
    }
    if (is(first, "instance") && this.program.isA(first.member.owner, "java/lang/Enum")) {
      if (name === "name" || (name === "toString" && !this.program.method(member))) return this.text(first);
    }
    if (!/^(?:java|scala)\//.test(owner)) return undefined;
    if (owner.endsWith("/TimeUnit")) return convertedTime(this.text(first), name, second);
    if (name === "append" || name === "concat") return this.text(first) + this.text(second, parameter);
    if (name === "format" && typeof first === "string") return this.#fill(first, FORMAT_SLOT, items(second));
    if (name === "s" && is(first, "instance")) {
      const parts = items(first.args[0]).map((part) => this.text(part).replaceAll("\\n", "\n"));
      return this.#fill(parts.join("{}"), /\{\}/g, items(second));
    }
    if (name === "toLowerCase" || name === "toUpperCase") return this.text(first)[name]();
    const last = owner.startsWith("scala/") ? (args.at(-1) ?? GAP) : first;
    if (name.startsWith("stripMargin")) return this.text(last).replace(/^[ \t]*\|/gm, "");
    if (!WRAPS.test(name)) return GAP;
    return is(last, "list") ? (name === "toString" ? GAP : last) : this.text(last, parameter);
  }

  #fill(template: string, slot: RegExp, values: Value[]): string {
    let next = 0;
    const fixed: Record<string, string> = { "%%": "%", "%n": "\n" };
    return template.replace(slot, (found) => fixed[found] ?? (found.length > 2 ? GAP : this.text(values[next++])));
  }

  /** The message of a logger's call, in which `{}` stands for each further argument. */
  loggedText(template: Value | undefined): string {
    return this.text(template).replaceAll("{}", GAP);
  }

  #buildProperty({ name, type }: MemberRef, [property, arg]: Value[]): Value {
    if (name === "key" && typeof property === "string") {
      return property.includes(GAP) ? GAP : { kind: "property", key: property };
    }
    if (!is(property, "property")) return GAP;
    const texts = items(arg).map((item) => this.text(item));
    if (name === "key") return property.key;
    if (name === "defaultValue")
      return arg === undefined ? (property.default ?? GAP) : { ...property, default: this.#defaultText(arg) };
    if (name === "withAlternatives" || name === "withFallbackKeys")
      return { ...property, aliases: texts.filter((text) => !text.includes(GAP)) };
    if (name === "withValidValues")
      return texts.length === 0 || texts.join().includes(GAP) ? property : { ...property, values: texts };
    if (name === "withInferFunction") return { ...property, inferred: true };
    if (name === "deprecatedAfter") return { ...property, deprecated: true };
    // Hudi lists a key's values either outright, or by naming their enum as the key's documentation.
    if (name === "withDocumentation" && is(arg, "class")) return { values: this.#constants(arg.name), ...property };
    return /Config(?:Property|Option)/.test(returnType(type)) ? property : GAP;
  }

  /** A table's version is stored as its number. */
  #defaultText(value: Value): string {
    const isVersion = is(value, "instance") && value.member.owner.endsWith("/HoodieTableVersion");
    return this.text(isVersion ? value.args[2] : value);
  }

  #constants(enumName: string): string[] {
    const assigned = this.program.body({ owner: enumName, name: "<clinit>", type: "()V" })?.assigned ?? [];
    return [...assigned].flatMap(([name, value]) =>
      value.kind === "new" && value.member.owner.split(/\$\d/)[0] === enumName ? name : [],
    );
  }
}
