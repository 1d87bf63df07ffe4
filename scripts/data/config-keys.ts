// Joins the keys read from the release jars with those taken from the source of the other modules.
import { readFileSync } from "node:fs";
import { parse } from "yaml";
import { z } from "zod";
import { type KeyCatalog, type KeyForm, keysByAliasIn } from "../../src/catalog/config-keys.js";

const Default = z.union([z.boolean(), z.int(), z.string(), z.null()]);
const Prefix = z.string().regex(/^hoodie\..*\.$/);
const OutsideBundle = z.strictObject({
  open: z.array(Prefix),
  classes: z.record(z.string(), z.record(Prefix, z.record(z.string(), Default))),
});

const yamlOf = (name: string): unknown => parse(readFileSync(`catalog/config/${name}.yaml`, "utf8"));

function formOf(key: string, value: z.infer<typeof Default>, declaredIn: string, releases: string[]): KeyForm {
  const alias = key.replace("hoodie.streamer.", "hoodie.deltastreamer.");
  return {
    releases,
    type: typeof value === "boolean" ? "boolean" : typeof value === "number" ? "long" : "string",
    default: value === null ? undefined : String(value),
    aliases: alias === key ? undefined : [alias],
    declaredIn,
    outsideBundle: true,
  };
}

function spellingsIn(catalog: KeyCatalog): Record<string, string[]> {
  const keysByAlias = keysByAliasIn(catalog);
  const aliasesOf = (key: string): string[] => catalog.keys[key]?.flatMap((form) => form.aliases ?? []) ?? [];
  const spellings: Record<string, string[]> = {};
  for (const name of [...Object.keys(catalog.keys), ...keysByAlias.keys()]) {
    const keys = [name, ...(keysByAlias.get(name) ?? [])];
    const all = new Set([...keys, ...keys.flatMap(aliasesOf)]);
    if (all.size > 1) spellings[name] = [...all];
  }
  return spellings;
}

export function compile(): Record<string, unknown> {
  const { open, classes } = OutsideBundle.parse(yamlOf("outside-bundle"));
  const catalog: KeyCatalog = { ...JSON.parse(readFileSync("catalog/config/keys.json", "utf8")), open };
  for (const [declaredIn, prefixes] of Object.entries(classes)) {
    for (const [prefix, defaults] of Object.entries(prefixes)) {
      for (const [rest, value] of Object.entries(defaults)) {
        // The jars of these modules were read for an old release only, so the newer source counts for more.
        if (catalog.keys[prefix + rest]?.some((form) => !form.outsideBundle)) continue;
        catalog.keys[prefix + rest] = [formOf(prefix + rest, value, declaredIn, catalog.releases)];
      }
    }
  }
  const meanings = z.partialRecord(z.enum(Object.keys(catalog.keys)), z.string()).parse(yamlOf("meanings"));
  return {
    "config-keys": catalog,
    "config-spellings": spellingsIn(catalog),
    "config-meanings": meanings,
    "flink-options": JSON.parse(readFileSync("catalog/config/flink-options.json", "utf8")),
  };
}
