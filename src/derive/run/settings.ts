// The Hudi release and the settings that a log shows. What it does not show is unknown, not at its default.

import { bareKey, PREFIX_STRIPPED_FROM } from "../../catalog/config.js";
import { bundleIn, isAtLeast } from "../../catalog/version.js";
import { memoize } from "../../core/collections.js";
import { lastOfEachKey, type Setting } from "../../core/setting.js";
import type { Environment, Properties, SqlExecution } from "../../readers/spark/model.js";
import type { Operation, RunTimeline, SourcedValue } from "./model.js";
import type { Statement } from "./statements.js";

const COMMAND = "sun.java.command";
const JAR_PROPERTIES = ["spark.jars", "spark.jars.packages", "spark.yarn.dist.jars", "spark.yarn.secondary.jars"];

/** Jars that the user added are looked at before the class path, where a platform keeps its own bundle. */
export function findHudiVersion({ spark, system, classpath }: Environment): SourcedValue | null {
  const places: [text: string | undefined, origin: string][] = [
    ...JAR_PROPERTIES.map((key): [string | undefined, string] => [spark[key], key]),
    [system[COMMAND], "the driver's command line"],
    ...classpath.map((entry): [string, string] => [entry, "the driver's class path"]),
  ];
  for (const [text, origin] of places) {
    const bundle = text?.includes("hudi-") ? bundleIn(text) : null;
    if (bundle) return { value: bundle.hudi, origin: `the bundle's name in ${origin}` };
  }
  return null;
}

const listed = (properties: Properties, origin: string): Setting[] =>
  Object.entries(properties).map(([key, value]) => ({ key, value, origin }));

/** Spark's own properties. Whether a `hoodie.*` key among them reaches a write is for `statementSettings` to say. */
export function sparkSettings({ spark }: Environment, origin: string): Setting[] {
  return listed(spark, origin).filter(({ key }) => !key.startsWith("hoodie."));
}

/** What holds for every write of the application: HoodieStreamer's flags. */
export function applicationSettings({ system }: Environment): Setting[] {
  // YARN puts `--arg` before each argument, and the command line has lost its quoting.
  const flags = (system[COMMAND] ?? "").matchAll(/--hoodie-conf (?:--arg )?([\w.-]+)=(\S*)/g);
  return lastOfEachKey(
    Array.from(flags, ([, key = "", value = ""]) => ({ key, value, origin: "--hoodie-conf on the command line" })),
  );
}

export const sessionSettings = ({ id, modifiedConfigs }: SqlExecution): Setting[] =>
  listed(modifiedConfigs, `session settings of SQL execution ${id}`);

/**
 * Returns a function that gives the settings in effect for a statement. Only SQL statements read the session's
 * `hoodie.*` keys, and those override the same keys with a `spark.` prefix.
 */
export function statementSettings({ spark }: Environment, version: string | null): (statement: Statement) => Setting[] {
  const ofApplication = listed(spark, "Spark properties").filter(({ key }) => key.includes("hoodie."));
  const isStrippedIn = memoize((api: "sql" | "dataFrame") => isAtLeast(version, PREFIX_STRIPPED_FROM[api]) === true);
  return ({ execution, commands }) => {
    const isSql = commands[0]?.command.isSql === true;
    const stripsPrefix = isStrippedIn(isSql ? "sql" : "dataFrame");
    if (!stripsPrefix && commands.length === 0) return [];
    const session = [...ofApplication, ...sessionSettings(execution)];
    const under = (prefix: string): Setting[] => session.filter(({ key }) => key.startsWith(prefix));
    return lastOfEachKey([
      ...(stripsPrefix ? under("spark.hoodie.").map((each) => ({ ...each, key: bareKey(each.key) })) : []),
      ...(isSql ? under("hoodie.") : []),
      ...commands.flatMap(({ command, execution: { id } }) =>
        command.options.map(([key, value]) => ({ key, value, origin: `options of SQL execution ${id}` })),
      ),
    ]);
  };
}

/** All that the log shows of an operation's settings: the application's, overridden by those of its statement. */
export function settingsInEffect(
  timeline: Pick<RunTimeline, "settings" | "operations">,
  operation: Operation | null,
): Setting[] {
  if (!operation) return timeline.settings;
  const parent = operation.parent === null ? null : (timeline.operations[operation.parent - 1] ?? null);
  const inherited = settingsInEffect(timeline, parent);
  return operation.settings.length === 0 ? inherited : lastOfEachKey([...inherited, ...operation.settings]);
}
