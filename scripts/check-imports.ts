// Checks that src/ keeps to the layers in docs/architecture.md, that no files import each other in a circle, and that
// no two files export the same type name.
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, sep } from "node:path";

const MOST_LAYERS = 10;

/** The rows of the architecture's table, such as "| 2 | `catalog/`, `io/` | ...", so that the page cannot fall out of date. */
const layers = [...readFileSync("docs/architecture.md", "utf8").matchAll(/^\| \d+ \| ([^|]+)\|/gm)].map(
  ([, cell = ""]) => [...cell.matchAll(/`([\w.]+)\/?`/g)].map(([, name]) => name),
);
const files = readdirSync("src", { recursive: true, encoding: "utf8" }).filter((file) => file.endsWith(".ts"));
const sources = new Map(files.map((file) => [file, readFileSync(join("src", file), "utf8")]));

const folderOf = (file: string): string => file.split(sep)[0] ?? file;
const layerOf = (file: string): number => layers.findIndex((layer) => layer.includes(folderOf(file)));

function importsOf(file: string): string[] {
  const specifiers = (sources.get(file) ?? "").matchAll(/(?:from |import\()"(\.[^"]+)\.js"/g);
  return [...specifiers].map(([, specifier]) => join(dirname(file), `${specifier}.ts`));
}

function layerFaults(file: string): string[] {
  if (layerOf(file) < 0) return [`src/${file} is in no layer of docs/architecture.md.`];
  return importsOf(file)
    .filter((target) => folderOf(target) !== folderOf(file) && layerOf(target) >= layerOf(file))
    .map((target) => `src/${file} may not import src/${target}.`);
}

function circles(): string[] {
  const found: string[] = [];
  const finished = new Set<string>();
  const visit = (file: string, path: string[]): void => {
    if (finished.has(file)) return;
    if (path.includes(file)) {
      found.push(`These files import each other in a circle: ${[...path.slice(path.indexOf(file)), file].join(" > ")}`);
      return;
    }
    for (const target of new Set(importsOf(file))) visit(target, [...path, file]);
    finished.add(file);
  };
  for (const file of files) visit(file, []);
  return found;
}

function repeatedTypeNames(): string[] {
  const homes = new Map<string, string[]>();
  for (const [file, source] of sources) {
    for (const [, name = ""] of source.matchAll(/^export (?:type|interface|(?:abstract )?class) (\w+)/gm)) {
      homes.set(name, [...(homes.get(name) ?? []), `src/${file}`]);
    }
  }
  return [...homes]
    .filter(([, declaredIn]) => declaredIn.length > 1)
    .map(([name, declaredIn]) => `The type name ${name} is exported by ${declaredIn.join(" and ")}.`);
}

const faults = [...files.flatMap(layerFaults), ...circles(), ...repeatedTypeNames()];
if (layers.length > MOST_LAYERS) faults.push(`There are ${layers.length} layers, and ${MOST_LAYERS} is the most.`);
console.log(faults.join("\n") || `Imports point one way in ${files.length} files and ${layers.length} layers.`);
process.exitCode = faults.length > 0 ? 1 : 0;
