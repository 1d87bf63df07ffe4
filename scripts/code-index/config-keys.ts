// The config keys that a jar declares, and the catalog of them through the releases.
import { groupBy, unique } from "../../src/core/collections.js";
import type { Member } from "./class-file.js";
import type { Evaluator, Property } from "./evaluate.js";
import type { Expression } from "./expressions.js";

/** One declaration of a key. Several classes may declare the same key. */
export interface DeclaredKey extends Omit<Property, "kind"> {
  /** In full, with dots. */
  declaredIn: string;
  /** The simple name of the Java type that it is declared with. */
  javaType: string;
  /** The types that the code parses its value as: `Long` for `getLong`. */
  parsers: string[];
}

const PROPERTY = "Lorg/apache/hudi/common/config/ConfigProperty;";
const PARSER = /^(?:get|parse|to)(Int|Integer|Long|Boolean|Double|Float)(?:OrDefault|WithAltKeys)?$/;
const PASSES_VALUE_ON = /^(?:key|getString|getStringOrDefault|getStringWithAltKeys|defaultValue)$/;

export function declaredKeys(evaluator: Evaluator): DeclaredKey[] {
  const files = [...evaluator.program.classes.values()];
  const calls = files.flatMap(({ methods }) =>
    methods.flatMap((method) => evaluator.program.body(method)?.calls ?? []),
  );
  // Most keys are declared as text. The call that reads one, such as `getLong`, gives its real type.
  const reads = calls.flatMap(({ member, args }) => {
    const parser = PARSER.exec(member.name)?.[1];
    return parser ? args.flatMap(propertiesPassedOn).map((field) => ({ field, parser })) : [];
  });
  const readsByField = groupBy(reads, ({ field }) => field);
  const fields = files.flatMap(({ fields }) => fields.filter(({ type }) => type === PROPERTY));
  return fields.flatMap((field) => {
    const property = valueIn(evaluator, field);
    if (!property || !/^_?\.?hoodie\./.test(property.key)) return [];
    const { kind: _, ...declared } = property;
    return {
      ...declared,
      declaredIn: field.owner.replaceAll("/", ".").replace(/\$$/, ""),
      javaType: /(\w+);>;$/.exec(field.genericType ?? "")?.[1] ?? "",
      parsers: unique(readsByField.get(`${field.owner}.${field.name}`)?.map(({ parser }) => parser) ?? []),
    };
  });
}

function propertiesPassedOn(expression: Expression): string[] {
  if (expression.kind === "field" && expression.member.type === PROPERTY)
    return [`${expression.member.owner}.${expression.member.name}`];
  const passesOn = expression.kind === "call" && PASSES_VALUE_ON.test(expression.member.name);
  return passesOn ? expression.args.flatMap(propertiesPassedOn) : [];
}

function valueIn(evaluator: Evaluator, field: Member): Property | undefined {
  if (!field.isStatic && !field.owner.endsWith("$")) return undefined;
  const value = evaluator.field(field, field.isStatic ? undefined : evaluator.field({ ...field, name: "MODULE$" }));
  return typeof value === "object" && value.kind === "property" ? value : undefined;
}
