import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { booleanOf, defaultIn, isKnownKey, listOf, numberOf, spellingIn, stringOf } from "../../src/catalog/config.js";
import { keyNames } from "../../src/catalog/config-keys.js";
import { settingsOf } from "../support/observed.js";

const [OLD, NEW] = ["hoodie.cleaner.commits.retained", "hoodie.clean.commits.retained"];

test("a setting is found under either name, and behind the spark. prefix", () => {
  expect(numberOf(settingsOf({ [OLD]: "3" }), NEW)).toBe(3);
  expect(numberOf(settingsOf({ [`spark.${NEW}`]: "4" }), OLD)).toBeNull();
  expect(numberOf(settingsOf({ [NEW]: "5", [OLD]: "3", [`spark.${NEW}`]: "4" }), NEW)).toBe(5);
  expect(
    stringOf(settingsOf({ "hoodie.deltastreamer.source.kafka.topic": "t" }), "hoodie.streamer.source.kafka.topic"),
  ).toBe("t");
});

test("what is absent, redacted or unparseable is unknown, and never the default", () => {
  const settings = settingsOf({ a: "*********(redacted)", b: "300MB", c: "yes", d: "" });
  expect([numberOf(settings, NEW), stringOf(settings, "a"), numberOf(settings, "b"), booleanOf(settings, "c")]).toEqual(
    [null, null, null, null],
  );
  expect([numberOf(settings, "d"), listOf(settings, "d")]).toEqual([null, []]);
});

test("a key is spelled as its release spells it", () => {
  expect(["0.12.2", "0.14.1-amzn-0", "1.0.0", "1.9.0", null].map((version) => spellingIn(NEW, version))).toEqual([
    OLD,
    OLD,
    NEW,
    NEW,
    NEW,
  ]);
  expect(spellingIn("hoodie.streamer.source.dfs.root", "0.13.1")).toBe("hoodie.deltastreamer.source.dfs.root");
});

test("without a release, a default is one that all releases share", () => {
  const key = "hoodie.merge.allow.duplicate.on.inserts";
  expect(["0.14.0", "1.2.0", null].map((version) => defaultIn(key, version))).toEqual(["false", "true", null]);
  expect(defaultIn(NEW, null)).toBe("10");
});

test("the names of Object's own members are no keys", () => {
  expect(["constructor", "__proto__"].filter(isKnownKey)).toEqual([]);
});

test("every hoodie. key in our own text is one that Hudi reads", () => {
  const files = ["src", "catalog", "workflow", "docs"]
    .flatMap((folder) => readdirSync(folder, { recursive: true, withFileTypes: true }))
    .filter((entry) => entry.isFile() && !entry.parentPath.endsWith(join("catalog", "config")))
    .map((entry) => join(entry.parentPath, entry.name));
  const names = keyNames();
  // A stem, as in `hoodie.write.lock.*`, is fine where some key begins with it.
  const isRead = (name) =>
    isKnownKey(name) || names.some((key) => key.startsWith(`${name}.`) || key.startsWith(`${name}_`));
  const strangers = files.flatMap((file) =>
    [
      ...readFileSync(file, "utf8").matchAll(
        /(?<![\w./$-]|\\)(?:spark\.)?(hoodie(?:\.[\w-]*[a-zA-Z\d])+)(?![\w(]|\.\w)/g,
      ),
    ]
      .filter(([, name]) => !isRead(name) && !name.endsWith(".tar.gz"))
      .map(([, name]) => `${file}: ${name}`),
  );
  expect(files.length).toBeGreaterThan(100);
  expect([...new Set(strangers)]).toEqual([]);
});
