// Builds the report of `repro`: it picks the planner for the diagnosed pattern, and turns its plan into a script.

import { pattern, patterns, type ReproScript } from "../../catalog/patterns.js";
import { isAtLeast, isVendorBuild, parseVersion, releaseLine } from "../../catalog/version.js";
import { present } from "../../core/collections.js";
import { series } from "../../core/format.js";
import type { Report } from "../../core/report.js";
import { withoutMetaColumns } from "../../rules/schema/index.js";
import { safeColumns } from "./columns.js";
import { changedConfig } from "./conflict-plan.js";
import { duplicateKeys } from "./duplicates-plan.js";
import { missingKey } from "./key-plan.js";
import type { Planner, ReproFacts } from "./plan.js";
import { droppedColumn, misshapenRecord, retypedColumn } from "./schema-plans.js";
import { renderScript } from "./script.js";
import { stakesOfFix } from "./stakes.js";
import { unparsedTimestamp } from "./timestamp-plan.js";

export interface Reproduction {
  /** What the first run shows, and what the second changes. */
  shows: string;
  fix: string;
  hudiVersion: string;
  sparkVersion: string;
  /** The command that runs the script once it is saved as `repro.py`. */
  command: string;
  /** What was assumed, and what the script cannot show. */
  notes: string[];
  /** PySpark. */
  script: string;
}

export interface ReproReport extends Report<"reproduction"> {
  /** The diagnosed pattern. */
  pattern: { id: string; title: string } | null;
  reproduction: Reproduction | null;
  /** Set when there is no reproduction. */
  whyNot: string | null;
}

const PLANNERS: Record<ReproScript, Planner> = {
  "retyped-column": retypedColumn,
  "missing-key": missingKey,
  "dropped-column": droppedColumn,
  "misshapen-record": misshapenRecord,
  "unparsed-timestamp": unparsedTimestamp,
  "changed-config": changedConfig,
  "duplicate-keys": duplicateKeys,
};

export const reproducibleIds = (): string[] => patterns().flatMap(({ id, repro }) => (repro ? id : []));

const WHY_NOT_BY_CATEGORY = {
  "input/config":
    "It depends on a source, a catalog, another job or the table's history, and a few rows have none of these.",
  "sizing/scale": "It takes the real volume of data, files or commits.",
  environment: "It lies in the cluster, the storage or the network, which a script cannot bring along.",
  defect: "It takes a race or an interrupted write, and the state that this left in the table.",
  "not-a-failure": "Nothing failed: Hudi behaves as designed.",
};

export type Known = Omit<ReproFacts, "version"> & { hudiVersion: string | null; sparkVersion: string | null };

/** The releases on which the lab runs the scripts. */
const TRIED_ON = { oldest: "0.14.0", newest: "1.2.0" };

/** The newest Spark line for which each Hudi release has a Scala 2.12 bundle. */
function usualSpark(hudi: string): string {
  if (isAtLeast(hudi, "0.15.0")) return "3.5";
  if (isAtLeast(hudi, "0.14.0")) return "3.4";
  return isAtLeast(hudi, "0.12.0") ? "3.3" : "3.2";
}

/**
 * Chooses the Hudi and Spark releases for the script. Only the version numbers are used, because a vendor's build is in
 * no public repository, and its suffix is untrusted text from the evidence.
 */
function chooseReleases(known: Known): { hudi: string; spark: string; notes: string[] } {
  const parsed = parseVersion(known.hudiVersion ?? "");
  const hudi = parsed ? `${parsed.major}.${parsed.minor}.${parsed.patch}` : TRIED_ON.newest;
  const notes = [
    !parsed &&
      `The evidence does not show the Hudi version, so this is for ${hudi}. Give yours with \`--hudi-version\`.`,
    isVendorBuild(known.hudiVersion ?? "") &&
      `The job runs a vendor's build, and Apache Hudi ${hudi} is only a baseline for it. To try that build, use \`--jars\` with its bundle in place of \`--packages\`.`,
    !isAtLeast(hudi, TRIED_ON.oldest) && `These scripts have not been tried on releases before ${TRIED_ON.oldest}.`,
  ];
  return { hudi, spark: releaseLine(known.sparkVersion ?? "") ?? usualSpark(hudi), notes: notes.filter(present) };
}

/** The script for a diagnosed pattern, or the reason that there is none. */
export function reproduce(id: string | null, known: Known): Pick<ReproReport, "pattern" | "reproduction" | "whyNot"> {
  const found = id === null ? undefined : pattern(id);
  if (!found) {
    const whyNot = "The evidence matches no pattern. `hudi-rca diagnose` says what else to bring.";
    return { pattern: null, reproduction: null, whyNot };
  }
  const named = { id: found.id, title: found.title };
  const { hudi, spark, notes } = chooseReleases(known);
  const safe = (columns: Known["tableColumns"]): Known["tableColumns"] =>
    columns && safeColumns(withoutMetaColumns(columns));
  const facts = {
    ...known,
    version: hudi,
    tableColumns: safe(known.tableColumns),
    incomingColumns: safe(known.incomingColumns),
  };
  const numbers = reproducibleIds().map((one) => one.slice(-3));
  const plan = (found.repro && PLANNERS[found.repro](facts)) ?? {
    why: `${WHY_NOT_BY_CATEGORY[found.category]} Scripts exist for ${series(numbers, Infinity)}.`,
  };
  if ("why" in plan) return { pattern: named, reproduction: null, whyNot: plan.why };

  const scala = isAtLeast(spark, "4.0") ? "2.13" : "2.12";
  const command = `spark-submit --packages org.apache.hudi:hudi-spark${spark}-bundle_${scala}:${hudi} repro.py`;
  const header = [
    `${found.id}: ${found.title}`,
    "Shows the failure and then the fix, on invented rows, in a new temporary folder.",
    "",
    `  ${command}`,
    "",
  ];
  const reproduction = {
    shows: plan.shows,
    fix: plan.fix,
    hudiVersion: hudi,
    sparkVersion: spark,
    command,
    notes: [...notes, ...(plan.notes ?? []), ...stakesOfFix(plan, facts)],
    script: renderScript(plan, header),
  };
  return { pattern: named, reproduction, whyNot: null };
}
