// Joins the config keys that each jar declares into the catalog of keys through the releases.
import { GAP, type IndexedClass, topLevelClass } from "../../src/catalog/code/model.js";
import type { KeyForm, KeyType } from "../../src/catalog/config-keys.js";
import { isAtLeast, releaseLine } from "../../src/catalog/version.js";
import { groupBy, unique } from "../../src/core/collections.js";
import type { DeclaredKey } from "./config-keys.js";
import type { HudiRelease } from "./releases.js";

type Form = Omit<KeyForm, "releases" | "assumed"> & { assumed?: true };

/** Earlier releases hold their keys as plain text, with nothing that ties a key to its default. */
const FIRST_WITH_DECLARED_KEYS = "0.9.0";
/** Modules that are indexed for too few releases to tell when a key came or went. */
const OUTSIDE_BUNDLE = /utilities|flink|aws|gcp|azure|java-client|kafka/;

const merged = (rows: DeclaredKey[], field: "parsers" | "aliases" | "values"): string[] =>
  unique(rows.flatMap((row) => row[field] ?? [])).sort();

/** The widest type that any code reads it as, since a value is only wrong when no reader can take it. */
function widestType(rows: DeclaredKey[]): KeyType {
  const parsers = merged(rows, "parsers");
  const names = parsers.length > 0 ? parsers : rows.map(({ javaType }) => javaType);
  const value = rows[0]?.default ?? "";
  if (names.includes("Double") || names.includes("Float")) return "number";
  if (names.includes("Long")) return "long";
  if (names.includes("Int") || names.includes("Integer")) return "int";
  if (names.includes("Boolean") || /^(?:true|false)$/.test(value)) return "boolean";
  return /^-?[\d.]+$/.test(value) ? "number" : "string";
}

/** Several classes may declare one key. Where their defaults differ, the one that applies depends on the code path. */
function joinedForm(declarations: DeclaredKey[]): Form | undefined {
  const rows = declarations.toSorted((a, b) => (a.declaredIn < b.declaredIn ? -1 : 1));
  const [first] = rows;
  if (!first) return undefined;
  const orNothing = (list: string[]): string[] | undefined => (list.length > 0 ? list : undefined);
  const isComputed = first.default?.includes(GAP);
  const declarer = rows.find(({ declaredIn }) => !declaredIn.includes(".DataSource")) ?? first;
  return {
    type: widestType(rows),
    default: isComputed ? undefined : first.default,
    inferred: isComputed || rows.some((row) => row.inferred || row.default !== first.default) || undefined,
    aliases: orNothing(merged(rows, "aliases").filter((alias) => alias !== first.key)),
    values: orNothing(merged(rows, "values")),
    deprecated: rows.some((row) => row.deprecated) || undefined,
    declaredIn: declarer.declaredIn.replace(/.*\./, "").replace("$", ""),
  };
}

/** For a release whose jar was not read: the form in the same line, or else what the releases around it agree on. */
function assumedForm(forms: (Form | undefined)[], isRead: boolean[], index: number, names: string[]): Form | undefined {
  const before = isRead.lastIndexOf(true, index);
  const after = isRead.indexOf(true, index);
  const around = [before, after].filter((one) => one >= 0);
  const inLine = around.filter((one) => releaseLine(names[one] ?? "") === releaseLine(names[index] ?? ""));
  const witnesses = (inLine.length > 0 ? inLine : around).map((one) => forms[one]);
  const form = witnesses.find(Boolean);
  const agree = witnesses.every((witness) => !witness || witness.default === form?.default);
  const values = witnesses.every((witness) => String(witness?.values) === String(form?.values))
    ? form?.values
    : undefined;
  return form && { ...form, values, ...(agree ? {} : { default: undefined, inferred: true }), assumed: true };
}

/** The text of catalog/config/keys.json, with a line for each key so that its changes can be reviewed. */
export function keyCatalogText(all: HudiRelease[], classes: Map<string, IndexedClass>): string {
  const skipped = all.findIndex(({ release }) => isAtLeast(release, FIRST_WITH_DECLARED_KEYS));
  const releases = all.slice(skipped).map(({ release, jars }) => {
    const rows = jars.flatMap(({ keys }) => keys);
    const names = new Set(rows.flatMap((row) => [row.key, ...(row.aliases ?? [])]));
    return {
      release,
      names,
      rows: groupBy(rows, ({ key }) => key),
      literals: new Set(jars.flatMap(({ keyLiterals }) => keyLiterals)),
    };
  });
  const names = releases.map(({ release }) => release);
  const keys = unique(releases.flatMap(({ rows }) => [...rows.keys()])).sort();

  function formsThroughReleases(key: string): KeyForm[] {
    const declarers = unique(releases.flatMap(({ rows }) => rows.get(key)?.map(({ declaredIn }) => declaredIn) ?? []));
    const histories = declarers.flatMap((name) => classes.get(topLevelClass(name)) ?? []);
    const read = releases.map(({ rows }) => joinedForm(rows.get(key) ?? []));
    const newest = read.findLast(Boolean);
    if (newest && histories.every(({ versions }) => versions.every(({ module }) => OUTSIDE_BUNDLE.test(module)))) {
      return [{ releases: names, ...newest, outsideBundle: true }];
    }
    const isRead = read.map(
      (form, index) => Boolean(form) || histories.every(({ byRelease }) => byRelease[skipped + index] !== null),
    );
    const forms = releases.map((release, index): Form | undefined => {
      if (!isRead[index]) return assumedForm(read, isRead, index, names);
      // Some keys were plain text in the code before they were declared.
      const isPlainText = !release.names.has(key) && release.literals.has(key) && index < read.findIndex(Boolean);
      return (
        read[index] ??
        (newest && isPlainText ? { type: newest.type, inferred: true, declaredIn: newest.declaredIn } : undefined)
      );
    });
    const held = forms.flatMap((form, index) => (form ? { form, release: names[index] ?? "" } : []));
    return [...groupBy(held, ({ form }) => JSON.stringify({ ...form, assumed: undefined }))].map(([text, same]) => {
      const assumed = same.filter(({ form }) => form.assumed).map(({ release }) => release);
      return {
        releases: same.map(({ release }) => release),
        ...JSON.parse(text),
        assumed: assumed.length > 0 ? assumed : undefined,
      };
    });
  }

  const isDeclaredOrStem = (literal: string, among: string[]): boolean =>
    among.some((name) => name === literal || name.startsWith(`${literal}.`));
  const undeclared = releases.flatMap(({ literals, names }, index) => {
    const later = unique(releases.slice(index).flatMap((release) => [...release.names]));
    return [...literals].filter(
      (literal) => !literal.endsWith(".") && !names.has(literal) && !isDeclaredOrStem(literal, later),
    );
  });
  const lines = keys.map((key) => `${JSON.stringify(key)}: ${JSON.stringify(formsThroughReleases(key))}`);
  return `{"releases": ${JSON.stringify(names)},\n"keys": {\n${lines.join(",\n")}\n},\n"undeclared": ${JSON.stringify(unique(undeclared).sort(), null, 1)}}\n`;
}
