// Writes the index of Hudi's code from the jars in catalog/code/jars.yaml.
// Given a release and its artifacts, as in `1.3.0 hudi-spark3.5-bundle_2.12`, it first adds them to that list.
import { readFileSync, writeFileSync } from "node:fs";
import { brotliCompressSync } from "node:zlib";
import { parseDocument } from "yaml";
import { z } from "zod";
import type { CodeIndexHeader } from "../../src/catalog/code/model.js";
import { OFFSET_BYTES, SHARDS, shardFor } from "../../src/catalog/code/pack.js";
import { compareVersions } from "../../src/catalog/version.js";
import { groupBy } from "../../src/core/collections.js";
import { readHudiJar } from "./hudi-jar.js";
import { keyCatalogText } from "./key-catalog.js";
import { type LibraryRelease, libraryClasses, readLibraryJar } from "./libraries.js";
import { readArtifact } from "./maven.js";
import {
  bundledPackages,
  classHistories,
  type HudiRelease,
  messageList,
  messagesAfterLoggedErrors,
} from "./releases.js";
import { writePublicWords } from "./words.js";

const LIST = "catalog/code/jars.yaml";
const Names = z.array(z.string());
const JarList = z.strictObject({
  hudi: z.record(z.string(), z.strictObject({ spark: Names, jars: Names })),
  libraries: z.record(z.string(), z.record(z.string(), Names)),
});

function packed(entries: [string, unknown][]): Buffer {
  const byShard = groupBy(entries, ([key]) => shardFor(key));
  const shards = Array.from({ length: SHARDS }, (_, shard) =>
    brotliCompressSync(JSON.stringify(byShard.get(shard) ?? [])),
  );
  const offsets = Buffer.alloc((SHARDS + 1) * OFFSET_BYTES);
  let end = offsets.length;
  for (const [index, shard] of [Buffer.alloc(0), ...shards].entries()) {
    end += shard.length;
    offsets.writeUInt32BE(end, index * OFFSET_BYTES);
  }
  return Buffer.concat([offsets, ...shards]);
}

const document = parseDocument(readFileSync(LIST, "utf8"));
const [added, ...addedJars] = process.argv.slice(2);
if (added) {
  // A new release is taken to have bundles for the same Spark lines as the last one.
  const spark = Object.values(JarList.parse(document.toJS()).hudi).at(-1)?.spark;
  document.setIn(["hudi", added], document.createNode({ spark, jars: addedJars }, { flow: true }));
}
const list = JarList.parse(document.toJS());

const releases: HudiRelease[] = [];
for (const [version, { jars }] of Object.entries(list.hudi).sort(([a], [b]) => compareVersions(a, b))) {
  const release: HudiRelease = { release: version, jars: [] };
  for (const name of jars) {
    release.jars.push({ name, ...(await readArtifact({ group: "org.apache.hudi", name, version }, readHudiJar)) });
  }
  releases.push(release);
}

const libraries: LibraryRelease[] = [];
for (const [library, versions] of Object.entries(list.libraries)) {
  for (const [version, names] of Object.entries(versions)) {
    const release: LibraryRelease = { library, release: version, jars: [] };
    for (const name of names) {
      const artifact = { group: `org.apache.${library.toLowerCase()}`, name, version };
      const classes = await readArtifact(artifact, (path) => readLibraryJar(path, library));
      release.jars.push({ artifact: name.replace(/_2\.1\d$/, ""), classes });
    }
    libraries.push(release);
  }
}

const jars = releases.flatMap(({ jars }) => jars);
const classes = classHistories(releases);
const messages = messageList(classes);
const header: CodeIndexHeader = {
  releases: releases.map(({ release }) => release),
  sparkLines: Object.fromEntries(Object.entries(list.hudi).map(([release, { spark }]) => [release, spark])),
  jars: releases.flatMap(({ release, jars }) => jars.map(({ name }) => ({ name, release }))),
};
const prefixed = (prefix: string, entries: Map<string, unknown>): [string, unknown][] =>
  [...entries].map(([name, value]) => [`${prefix} ${name}`, value]);
const bySimpleName = groupBy(classes.keys(), (name) => name.slice(name.lastIndexOf(".") + 1));

writeFileSync(
  "catalog/code/index.bin",
  packed([
    ["header", header],
    ["messages", messages],
    ["after logged errors", messagesAfterLoggedErrors(classes)],
    ...prefixed("class", classes),
    ...prefixed("named", bySimpleName),
    ...prefixed(
      "library",
      libraryClasses(
        jars.map(({ uses }) => uses),
        libraries,
      ),
    ),
    ...prefixed("package", bundledPackages(jars)),
  ]),
);
writeFileSync("catalog/config/keys.json", keyCatalogText(releases, classes));
writePublicWords(
  messages,
  jars.flatMap(({ keys }) => keys.map(({ key }) => key)),
);
if (added) writeFileSync(LIST, document.toString({ flowCollectionPadding: false, lineWidth: 120 }));
