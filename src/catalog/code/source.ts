// Where a class of Hudi's lies in its repository, and which bundle carries it.
import { isAtLeast } from "../version.js";
import type { ClassVersion } from "./model.js";

const REPOSITORY = "https://github.com/apache/hudi";

/** The folder that holds each module, where that is not the repository's root. The first match counts. */
const PARENT_FOLDERS: [module: RegExp, folder: string, since?: string][] = [
  [/^hudi-(?:client-common|(?:spark|flink|java)-client)$/, "hudi-client/"],
  [/^hudi-spark/, "hudi-spark-datasource/"],
  [/^hudi-flink/, "hudi-flink-datasource/", "0.11.0"],
  [/sync/, "hudi-sync/"],
  [/^hudi-metaserver-/, "hudi-platform-service/hudi-metaserver/"],
];

/** The line on GitHub, at the release's tag. */
export function sourceUrl(className: string, { module, file }: ClassVersion, line: number, release: string): string {
  const [, parent = ""] =
    PARENT_FOLDERS.find(([name, , since]) => name.test(module) && (!since || isAtLeast(release, since))) ?? [];
  const folders = ["src/main", file.endsWith(".scala") ? "scala" : "java", ...className.split(".").slice(0, -1)];
  return `${REPOSITORY}/blob/release-${release}/${parent}${module}/${folders.join("/")}/${file}#L${line}`;
}

/**
 * A link to a search of Hudi's issues. Pass only words from Hudi's code, never the user's, because the link opens a
 * public site.
 */
export function issueSearchUrl(words: string[]): string {
  return `${REPOSITORY}/issues?q=${words.map(encodeURIComponent).join("+")}`;
}

/** The bundle to add for a class of a module. */
export function bundleForModule(module: string): string {
  if (/^hudi-flink/.test(module)) return "the `hudi-flink` bundle for your Flink";
  if (module === "hudi-utilities")
    return "`hudi-utilities-bundle`, or `hudi-utilities-slim-bundle` beside the Spark bundle";
  if (module === "hudi-aws") return "`hudi-aws-bundle`";
  if (module === "hudi-hadoop-mr")
    return "`hudi-hadoop-mr-bundle` for Hive, or the Hudi bundle for your Spark or Flink";
  const line = /^hudi-spark(\d\.\d)\.x$/.exec(module)?.[1];
  if (line) return `\`hudi-spark${line}-bundle\``;
  return module.startsWith("hudi-spark")
    ? "the `hudi-spark` bundle for your Spark"
    : "the Hudi bundle for your Spark or Flink";
}
