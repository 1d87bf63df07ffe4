// Builds dist/: the bundled program, and catalog/ and workflow/ validated and compiled to JSON so that no command parses YAML.
import { copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, resolve } from "node:path";
import { build, type OutputOptions, type RolldownOutput } from "rolldown";
import { noticesFor } from "./notices.js";

const { dependencies } = JSON.parse(readFileSync("package.json", "utf8"));
/** These are bundled, because Node takes longer to find their many small files than to run them. */
const INLINED = [
  "@aws-sdk/client-s3",
  "commander",
  "cli-table3",
  "wrap-ansi",
  "string-width",
  "@exodus/bytes",
  "p-limit",
  "dot-properties",
  "fastest-levenshtein",
  "d3-scale",
  "hyparquet",
  "hysnappy",
  "stream-json",
  "papaparse",
  "htmlparser2",
  "zstddec",
];
const external = Object.keys(dependencies).filter((name) => !INLINED.includes(name));
const filesIn = (folder: string): string[] => readdirSync(folder, { recursive: true, encoding: "utf8" });

async function compileData(): Promise<void> {
  mkdirSync("dist/data", { recursive: true });
  copyFileSync("catalog/code/index.bin", "dist/data/code-index.bin");
  for (const name of filesIn("scripts/data").filter((file) => file.endsWith(".ts"))) {
    const { compile }: { compile: () => Record<string, unknown> } = await import(`./data/${name}`);
    for (const [key, data] of Object.entries(compile())) writeFileSync(`dist/data/${key}.json`, JSON.stringify(data));
  }
}

const entries = (files: string[]): Record<string, string> =>
  Object.fromEntries(files.map((file) => [basename(file, ".ts"), `src/${file}`]));

/** Less source is compiled sooner. Functions keep their names, for the stack trace of a fault. */
const MINIFY = { compress: false, mangle: { toplevel: false, keepNames: true }, codegen: { removeWhitespace: true } };

function bundle(files: string[], output: OutputOptions): Promise<RolldownOutput> {
  return build({
    input: entries(files),
    platform: "node",
    // The ES modules of a package let the bundler leave out what is not used, which is most of the AWS SDK.
    resolve: { mainFields: ["module", "main"], conditionNames: ["module", "import", "node", "default"] },
    preserveEntrySignatures: "allow-extension",
    // Given `fetch`, zstddec loads Node's whole HTTP client only to decode a `data:` URL.
    transform: { define: { fetch: "undefined" } },
    external: (id) => external.some((name) => id === name || id.startsWith(`${name}/`)),
    output: {
      dir: "dist",
      comments: false,
      charset: "ascii",
      minify: MINIFY,
      chunkFileNames: "chunks/[name]-[hash].js",
      ...output,
    },
  });
}

/**
 * Node takes about a millisecond to load each file, and left alone the bundler makes forty for one command. Each of
 * these groups of modules gets one file, with all that it imports and that no earlier one took.
 */
const CHUNK_ROOTS = [
  ["fronts/cli/main.ts"],
  [
    "io/open.ts",
    "io/decode.ts",
    "io/text.ts",
    "readers/bundle/parts.ts",
    "catalog/version.ts",
    "core/json.ts",
    "readers/spark/layout.ts",
  ],
  ["api/lazy-phases.ts"],
  ["api/table.ts"],
  ["api/phases-reporter.ts"],
  ["api/lazy-diagnose.ts"],
];
const groups = CHUNK_ROOTS.map((roots) => ({
  name: basename(roots[0] as string, ".ts"),
  test: (id: string) => roots.some((root) => id === resolve("src", root)),
}));

const bundleProgram = (): Promise<RolldownOutput> =>
  bundle(["index.ts", "fronts/cli/main.ts", "api/sweep.worker.ts"], { codeSplitting: { groups } });

/**
 * A large log has to wait for this thread to start. So it is built on its own with only what it needs, in CommonJS,
 * which loads sooner.
 */
const bundleScanThread = (): Promise<RolldownOutput> =>
  bundle(["readers/spark/scan/scan.worker.ts"], {
    format: "cjs",
    entryFileNames: "[name].cjs",
    chunkFileNames: "chunks/[name]-[hash].cjs",
  });

const D3_NOTICE = "/*! Includes parts of D3, Copyright Mike Bostock, under the ISC licence. */";

async function bundlePage(): Promise<RolldownOutput> {
  const output = { file: "dist/page.js", minify: true, postBanner: D3_NOTICE };
  const page = await build({ input: "src/render/html/browser/main.ts", platform: "browser", output });
  const styles = ["page", "chart"].map((name) => readFileSync(`src/render/html/${name}.css`, "utf8"));
  writeFileSync("dist/page.css", styles.join("").replace(/\s+/g, " "));
  return page;
}

rmSync("dist", { recursive: true, force: true });
const [bundles] = await Promise.all([Promise.all([bundleProgram(), bundleScanThread(), bundlePage()]), compileData()]);
const chunks = bundles.flatMap(({ output }) => output.filter((file) => file.type === "chunk"));
writeFileSync("dist/THIRD-PARTY.txt", noticesFor(chunks.flatMap(({ moduleIds }) => moduleIds)));
