// Parses the job descriptions that Hudi sets. Up to Hudi 0.15 a description is just the activity, and the class is in
// the job group. From 1.0.2 it has the form `Class:activity`.

import { allSteps, matcher, type PhaseStep } from "../../catalog/workflow.js";
import { lazy } from "../../core/data.js";

export const METADATA_SUFFIX = "_metadata";

/** A job description that Hudi set. It may be left over from an earlier job. */
export interface Label {
  step: PhaseStep;
  activity: string;
  module: string | null;
  /** The data table, also where the description names its metadata table. */
  table: string | null;
  path: string | null;
  instant: string | null;
  onMetadata: boolean;
}

const MODULE = /^([\w.$]+)(?: recursive listing step \d+)?:(?=\S)/;
const TABLE =
  /(?:: ?|^Clustering records for | (?:metadata|in) table | partitions on | files in \d+ partitions from )([\w.-]+)(?:$| with prefix)/;
const MARKER_FOLDER = /^Parallel listing paths ([^,]+?)(\/\.hoodie\/metadata)?\/\.hoodie\/\.temp\/(\d+)/;
const INSTANT = /^(?:Upserting (?:at|with instant)|Cleaning up marker directories for commit) (\d+)/;
/** Only this much is read, because the description of a listing names every path. */
const LONGEST_READ = 1000;

const stepOfActivity = lazy(() => matcher(allSteps(), (step) => step.description));

/** `null` for a description that is not Hudi's. The label's `table` may name a metadata table until `resolveTables` runs. */
export function parseDescription(description: string): Label | null {
  const [prefix = "", module = null] = MODULE.exec(description) ?? [];
  const activity = description.slice(prefix.length, LONGEST_READ);
  const step = stepOfActivity()(activity);
  if (!step) return null;
  const [, path = null, metadataFolder, markedInstant] = MARKER_FOLDER.exec(activity) ?? [];
  const instant = markedInstant ?? INSTANT.exec(activity)?.[1];
  return {
    step,
    activity,
    module,
    table: TABLE.exec(activity)?.[1] ?? null,
    path,
    // The metadata table starts from instants that are all zeros but for a counter.
    instant: instant === undefined || instant.startsWith("0") ? null : instant,
    onMetadata: step.phase === "metadata-write" || metadataFolder !== undefined,
  };
}

/** Marks the labels that name a metadata table. It needs them all, because a data table's name can end in `_metadata` too. */
export function resolveTables(labels: readonly Label[]): void {
  const dataTables = new Set<string>();
  for (const { table, activity } of labels) {
    if (table?.endsWith(METADATA_SUFFIX)) dataTables.add(table.slice(0, -METADATA_SUFFIX.length));
    // The metadata table has no index to look keys up in.
    if (table && /^(?:Tagging|Load latest base files)/.test(activity)) dataTables.add(table);
  }
  for (const label of labels) {
    if (!label.table?.endsWith(METADATA_SUFFIX) || dataTables.has(label.table)) continue;
    label.table = label.table.slice(0, -METADATA_SUFFIX.length);
    label.onMetadata = true;
  }
}
