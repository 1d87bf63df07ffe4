// Each difference between two schemas, judged for the releases that the writer may be.
import { booleanOf } from "../../catalog/config.js";
import { isAtLeast, releaseLine, releasesForTableVersion } from "../../catalog/version.js";
import { groupBy } from "../../core/collections.js";
import { series } from "../../core/format.js";
import type { Setting } from "../../core/setting.js";
import type { Column } from "../../readers/text/model.js";
import { isUnsizedDecimal } from "../../readers/text/schema/types.js";
import { type ChangeKind, type ColumnChange, diffColumns, typeText } from "./diff.js";
import { judge } from "./judge.js";
import { type Judgement, type Mode, type SchemaVerdict, TRIED_RELEASES } from "./verdict.js";

export interface SchemaFacts {
  tableColumns: readonly Column[] | null;
  incomingColumns: readonly Column[] | null;
  /** The writer's settings. A schema setting that is not among them is taken to be at its default, which is off. */
  settings: readonly Setting[];
  version: string | null;
  /** Without a Hudi version, it rules out the releases that are too old for the table. */
  tableVersion?: number | null;
}

/** One difference between the schemas, and what Hudi makes of it. */
export interface JudgedChange {
  path: string;
  kind: ChangeKind;
  /** `null` on the side that lacks the column. */
  tableType: string | null;
  incomingType: string | null;
  verdict: SchemaVerdict;
  why: string;
  /** What to do, unless the change is harmless. */
  fix: string | null;
  /** The verdict of each release that was tried. */
  byRelease: Record<string, SchemaVerdict>;
}

export const FILL_NULLS = "hoodie.write.set.null.for.missing.columns";

/** Tests the settings in the order that Hudi's writer does. */
export function findSchemaMode(settings: readonly Setting[]): Mode {
  if (booleanOf(settings, "hoodie.datasource.write.reconcile.schema")) {
    return booleanOf(settings, "hoodie.schema.on.read.enable") ? "on-read" : "reconcile";
  }
  if (booleanOf(settings, "hoodie.datasource.write.schema.allow.auto.evolution.column.drop")) return "allow-drop";
  return booleanOf(settings, FILL_NULLS) ? "fill-nulls" : "default";
}

/** 0.14.1 brought much of the schema check of 0.15, so 0.14.0 does not stand for it. */
export function triedReleaseFor(version: string | null): string | null {
  const release = TRIED_RELEASES.find((tried) => releaseLine(tried) === releaseLine(version ?? "")) ?? null;
  return release === "0.14.0" && isAtLeast(version, "0.14.1") ? null : release;
}

/** The tried releases that a writer may behave like. */
function releasesLike(version: string | null, tableVersion: number | null = null): string[] {
  if (version === null) {
    const oldest = releasesForTableVersion(tableVersion ?? 0)?.first ?? "0.0";
    const newEnough = TRIED_RELEASES.filter((release) => isAtLeast(release, oldest));
    return newEnough.length > 0 ? newEnough : TRIED_RELEASES;
  }
  if (triedReleaseFor(version)) return TRIED_RELEASES;
  const before = TRIED_RELEASES.findLast((release) => isAtLeast(version, release));
  const after = TRIED_RELEASES.find((release) => isAtLeast(release, version));
  return before && after ? [before, after] : TRIED_RELEASES;
}

export function judgeChanges(
  tableColumns: readonly Column[],
  incomingColumns: readonly Column[],
  { settings, version, tableVersion }: Pick<SchemaFacts, "settings" | "version" | "tableVersion">,
): JudgedChange[] {
  const mode = findSchemaMode(settings);
  const releases = releasesLike(version, tableVersion);
  const changes = diffColumns(tableColumns, incomingColumns);
  const addsColumns = changes.some(({ kind }) => kind === "added");
  return changes.map((change) => {
    const byRelease = new Map(releases.map((release) => [release, judge(change, { release, mode }, addsColumns)]));
    const [verdict, why] = byRelease.get(triedReleaseFor(version) ?? "") ?? acrossReleases(byRelease);
    return {
      path: change.path,
      kind: change.kind,
      tableType: change.table && columnText(change.table),
      incomingType: change.incoming && columnText(change.incoming),
      verdict,
      why,
      fix: verdict === "accepted" || verdict === "converted" ? null : describeFix(change),
      byRelease: Object.fromEntries([...byRelease].map(([release, [its]]) => [release, its])),
    };
  });
}

const columnText = ({ type, nullable }: Column): string => `${typeText(type)}${nullable ? "" : " not null"}`;

function acrossReleases(byRelease: Map<string, Judgement>): Judgement {
  const groups = [...groupBy(byRelease, ([, [verdict]]) => verdict)];
  const newest = [...byRelease.values()].at(-1);
  if (groups.length === 1 && newest) return newest;
  const parts = groups.map(([verdict, entries]) => `${verdict} on ${series(entries.map(([release]) => release))}`);
  return ["unknown", `It depends on the release: ${parts.join("; ")}.`];
}

function describeFix({ kind, path, table, incoming }: ColumnChange): string | null {
  const type = table && typeText(table.type);
  switch (kind) {
    case "dropped":
      // Proof: null-column
      return table?.nullable
        ? `Add it back to the batch as \`cast(null as ${type})\`, if each row that the batch updates may lose its stored value.`
        : "Give it a value in every row.";
    case "letter-case":
      return `Rename \`${incoming?.name}\` to \`${table?.name}\` in the batch.`;
    case "retyped":
      if ([table, incoming].some((column) => column && isUnsizedDecimal(column.type))) {
        return "Give the schema as `df.schema.json()` prints it. For a Glue DynamicFrame, call `toDF()` first.";
      }
      // Proof: cast-back, cast-back-decimal
      return `Cast \`${path}\` to \`${type}\` in the batch, or write the new type under a new name. Check first that every value fits, since a cast can change one with no error.`;
    case "added":
      return "Make the new column nullable.";
    default:
      return null;
  }
}
