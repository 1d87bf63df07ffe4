import { indexHeader } from "../../catalog/code/lookup.js";
import { isLiteral } from "../../catalog/config.js";
import { keyCatalog, releaseFor } from "../../catalog/config-keys.js";
import { compareVersions } from "../../catalog/version.js";
import { present, unique } from "../../core/collections.js";
import { InputError } from "../../core/errors.js";
import { codeSeries, series } from "../../core/format.js";
import { SCHEMA_VERSION } from "../../core/report.js";
import type { Setting } from "../../core/setting.js";
import { deriveTableFacts } from "../../derive/table/facts.js";
import type { Table } from "../../readers/hudi/table.js";
import { runRules } from "../../rules/rule.js";
import { SEVERITIES } from "../../rules/severity.js";
import { EFFECTS, type UpgradeFacts } from "../../rules/upgrade/facts.js";
import { UPGRADE_RULES } from "../../rules/upgrade/index.js";
import { possibleWriters, tableVersionAfter } from "../../rules/upgrade/releases.js";
import type { UpgradeFinding, UpgradeReport } from "./report.js";

export interface Upgrade {
  /** The release to upgrade to, as `targetRelease` gives it. */
  target: string;
  /** The release that writes the table now, where it is known. */
  from?: string | null;
  /** The writer's whole config, where it is known. */
  settings?: readonly Setting[] | null | undefined;
  /** The keys that the writer's code sets to something that the file does not show. */
  unresolved?: readonly Setting[] | undefined;
}

/** The targets whose upgrades `fixtures/lab/upgrade` has run. */
const RUN_IN_THE_LAB = ["0.15.0", "1.0.2", "1.1.1", "1.2.0"];

export async function assessUpgrade(table: Table, upgrade: Upgrade): Promise<UpgradeReport> {
  const facts = await upgradeFacts(table, upgrade);
  const { findings, checked } = await runRules(UPGRADE_RULES, facts);
  return {
    schemaVersion: SCHEMA_VERSION,
    kind: "upgrade",
    source: table.location,
    table: table.properties.name,
    tableType: table.properties.type,
    release: facts.target,
    releases: facts.current,
    tableVersion: { before: facts.version, after: facts.nextVersion },
    findings: findings.sort(worstFirst),
    checked,
    notExamined: notExamined(facts),
    warnings: [...table.warnings],
  };
}

async function upgradeFacts(table: Table, upgrade: Upgrade): Promise<UpgradeFacts> {
  const { target, from = null, settings = null, unresolved = [] } = upgrade;
  const { version, values, source, fault } = table.properties;
  if (version === null || source === "none") {
    throw new InputError(
      `${table.location}: an upgrade depends on what hoodie.properties holds, and that file ${fault ?? "could not be read"}. Give the table's folder, or a copy of its .hoodie folder.`,
    );
  }
  if (from !== null && compareVersions(from, target) > 0) {
    throw new InputError(`Hudi ${target} is older than ${from}, so this is no upgrade.`);
  }
  const writers = possibleWriters(table.properties, version);
  const older = writers.filter((release) => compareVersions(release, target) < 0);
  return {
    ...(await deriveTableFacts(table, { settings: settings ?? [], hudiVersion: from })),
    target,
    current: from ? [from] : older.length > 0 ? older : writers,
    version,
    nextVersion: tableVersionAfter(version, target, settings ?? []),
    settings,
    unknownKeys: unique(
      [...unresolved, ...(settings ?? []).filter(({ value }) => !isLiteral(value))].map(({ key }) => key),
    ).filter((key) => key.startsWith("hoodie.")),
    stored: Array.from(values, ([key, value]) => ({ key, value, origin: "hoodie.properties" })),
  };
}

const worstFirst = (a: UpgradeFinding, b: UpgradeFinding): number =>
  EFFECTS.indexOf(a.effect) - EFFECTS.indexOf(b.effect) ||
  SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity) ||
  Number(a.unconfirmed ?? 0) - Number(b.unconfirmed ?? 0);

function notExamined(facts: UpgradeFacts): string[] {
  const { target, settings, unknownKeys, stored, writer, version, nextVersion, completed } = facts;
  const release = releaseFor(target) as string;
  const sparkLines = indexHeader().sparkLines[release] ?? [];
  const ownClasses = [...stored, ...(settings ?? [])].filter(
    ({ key, value }) =>
      /^hoodie\..*\.(?:class|classes|impls|provider)$/.test(key) && /^(?!org\.apache\.)\w+\.[\w.]+$/.test(value),
  );
  return [
    settings === null &&
      "The writer's settings, which the table does not store. Give them with `--props` to find the classes, values and settings that are gone.",
    unknownKeys.length > 0 &&
      `The value of ${codeSeries(unknownKeys)}, which the file does not show. Give it with \`--hoodie-conf\`.`,
    ownClasses.length > 0 &&
      `Your own code in ${codeSeries(unique(ownClasses.map(({ key }) => key)))}. Compile it against Hudi ${target}, whose interfaces may differ.`,
    writer.flink &&
      "Flink's options and saved state. Flink writes this table, and what is said here was learned with Spark.",
    nextVersion > version &&
      completed("savepoint").length > 0 &&
      "A restore to a savepoint that was made before the upgrade.",
    !RUN_IN_THE_LAB.includes(target) &&
      (keyCatalog().releases.includes(target)
        ? `A real upgrade to ${target}. What is said here comes from its classes and settings, and from runs of the releases around it.`
        : `Hudi ${target} itself, which is taken to be like ${release}.`),
    "Writes other than upserts through Spark's DataFrame writer, such as those of SQL statements and HoodieStreamer.",
    `Other engines that read the table, the catalog, and your Spark.${sparkLines.length > 0 ? ` Hudi ${release} has bundles for Spark ${series(sparkLines, Infinity)}.` : ""}`,
  ].filter(present);
}
