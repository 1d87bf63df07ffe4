// Compiles the YAML files of catalog/code/, and checks each entry against the code index.
import { readFileSync } from "node:fs";
import { parse } from "yaml";
import { z } from "zod";
import type { CodeKnowledge } from "../../src/catalog/code/knowledge.js";
import { GAP, type IndexedMessage } from "../../src/catalog/code/model.js";
import { openPack } from "../../src/catalog/code/pack.js";

const read = (name: string): unknown => parse(readFileSync(`catalog/code/${name}.yaml`, "utf8"));

export function compile(): Record<string, CodeKnowledge> {
  const index = openPack("catalog/code/index.bin");
  const messages = index<IndexedMessage[]>("messages") ?? [];
  const { keys } = JSON.parse(readFileSync("catalog/config/keys.json", "utf8"));
  const words = z.string().min(1);
  const Activity = z.strictObject({
    code: words,
    doing: words,
    during: words.optional(),
    setting: words
      .refine((key) => Object.hasOwn(keys, key), { error: ({ input }) => `No release declares ${input}` })
      .optional(),
    without: words.optional(),
  });
  const Warning = z.strictObject({
    starts: words.refine((start) => messages.some(([message]) => message.startsWith(start)), {
      error: ({ input }) => `No release logs "${input}"`,
    }),
    harmless: z.boolean(),
    means: words,
    unless: words.optional(),
    do: words.optional(),
    set: z.record(z.string(), z.coerce.string()).optional(),
  });
  return {
    "code-knowledge": {
      activities: z.array(Activity).parse(read("activities")),
      warnings: z.array(Warning).parse(read("warnings")),
      afterLoggedErrors: (index<string[]>("after logged errors") ?? []).map((message) => message.split(GAP, 1).join()),
      packages: z.record(words, words).parse(read("packages")),
    },
  };
}
