import { expect, test } from "vitest";
import { readHudiJar } from "../../scripts/code-index/hudi-jar.ts";
import { jarPath } from "../../scripts/code-index/maven.ts";
import { classHistory, indexedReleases, linesIn } from "../../src/catalog/code/lookup.ts";

test("a jar from Maven gives the facts that the committed index has of it", { timeout: 180_000 }, async () => {
  const { classes, keys } = await readHudiJar(
    jarPath({ group: "org.apache.hudi", name: "hudi-common", version: "0.13.0" }),
  );
  const release = indexedReleases().indexOf("0.13.0");
  expect(Object.keys(classes).length).toBeGreaterThan(400);
  for (const [name, { sites, methods }] of Object.entries(classes)) {
    const indexed = classHistory(name)[release];
    // The index takes a class that two of a release's jars hold from the first of them.
    if (indexed.module !== "hudi-common") continue;
    expect(indexed.sites, name).toEqual(sites);
    expect(Object.values(indexed.methods).map(linesIn), name).toEqual(Object.values(methods).map(({ lines }) => lines));
  }
  expect(keys.find(({ key }) => key === "hoodie.metadata.enable")).toMatchObject({ default: "true" });
});
