// Writes catalog/config/flink-options.json: the options that `FlinkOptions` declares in each Flink bundle of catalog/code/jars.yaml.
import { readFileSync, writeFileSync } from "node:fs";
import { parse } from "yaml";
import { GAP } from "../../src/catalog/code/model.js";
import type { FlinkOption } from "../../src/catalog/flink-options.js";
import { Evaluator } from "./evaluate.js";
import { jarPath } from "./maven.js";
import { Program, readJar } from "./program.js";

const DECLARING_CLASS = "org/apache/hudi/configuration/FlinkOptions";
/** The classes from which an option takes its key or its default. */
const CONSULTED =
  /^org\/apache\/hudi\/(?:configuration|config|common\/(?:config|model|table|util)|keygen|index|hive|sync|util)\//;

async function optionsIn(jar: string): Promise<[string, FlinkOption][]> {
  const program = new Program((await readJar(jar, (name) => CONSULTED.test(name))).classes);
  const evaluator = new Evaluator(program);
  const fields = program.classes.get(DECLARING_CLASS)?.fields ?? [];
  return fields
    .filter(({ type }) => type.endsWith("/ConfigOption;"))
    .map((field) => {
      const option = evaluator.field(field);
      if (typeof option !== "object" || option.kind !== "property")
        throw new Error(`${field.name} in ${jar} has no key`);
      const type = /(\w+);>;$/.exec(field.genericType ?? "")?.[1] ?? "String";
      const stated = option.default?.includes(GAP) ? undefined : option.default;
      return [option.key, { constant: field.name, type, default: stated, fallbacks: option.aliases }];
    });
}

const listed: Record<string, { jars: string[] }> = parse(readFileSync("catalog/code/jars.yaml", "utf8")).hudi;
const releases: string[] = [];
for (const [version, { jars }] of Object.entries(listed)) {
  const name = jars.find((jar) => jar.startsWith("hudi-flink"));
  if (!name) continue;
  const options = await optionsIn(jarPath({ group: "org.apache.hudi", name, version }));
  const lines = options.map(([key, option]) => `    ${JSON.stringify(key)}: ${JSON.stringify(option)}`);
  releases.push(`  "${version}": {\n${lines.sort().join(",\n")}\n  }`);
}
writeFileSync("catalog/config/flink-options.json", `{\n${releases.join(",\n")}\n}\n`);
