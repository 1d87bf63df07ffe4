import { present, sum } from "../../../core/collections.js";
import { count, number, series } from "../../../core/format.js";
import type { Damage } from "../../../derive/table/storage/tally.js";
import { notApplicable } from "../../rule.js";
import { defineCheck, healthy, lacking, NEEDS_CONTENT, unhealthy } from "../check.js";
import { describeScope, partitionsWith, withoutData } from "../scope.js";

const MOST_NAMED = 5;
// Proof: replace-damaged-file
const ACTION =
  "No clean can have done this, so look for a lifecycle rule, a script or a partial copy. Have a person bring the files back " +
  "from object versions or a backup. Every other way out loses rows, and `hudi-rca explain L14` says which.";

export const committedFiles = defineCheck({
  id: "committed-files",
  about: "committed files that are missing from storage or have the wrong size",
  async check(context) {
    if (!context.table.hasContent)
      return lacking(NEEDS_CONTENT, "A listing does not show which files the commits wrote.");
    const { tallies, coverage } = await context.survey();
    if (tallies.length === 0 || context.writes.length === 0) return withoutData(context);
    const damaged = tallies.flatMap(({ partition, damaged }) =>
      damaged.map((file) => ({ ...file, name: [partition, file.name].filter(present).join("/") })),
    );
    const missing = damaged.filter(({ found }) => found === null).length;
    const expected = sum(tallies, (tally) => tally.expected);
    context.log.observe({
      "files.checked": expected,
      "missing.files": missing,
      "wrong.size.files": damaged.length - missing,
      "damaged.files": damaged.slice(0, MOST_NAMED).map(({ name }) => name),
      partitions: partitionsWith(tallies, (tally) => tally.damaged.length),
    });
    if (expected === 0 && coverage.commitsRead === 0)
      return lacking(NEEDS_CONTENT, "The newest commit cannot be read.");
    if (expected === 0) return notApplicable("No commit that was read names a file that is still needed.");
    if (damaged.length === 0)
      return healthy(
        `${count(expected, "current file is", "current files are")} on storage at the committed size, in ${describeScope(coverage)}.`,
      );
    for (const file of damaged.slice(0, MOST_NAMED)) context.log.note(describe(file));
    const faults = [
      missing > 0 && `${count(missing, "committed file is", "committed files are")} missing from storage`,
      damaged.length > missing &&
        `${count(damaged.length - missing, "committed file has", "committed files have")} the wrong size`,
    ];
    return unhealthy(`${series(faults.filter(present))}.`, { instant: damaged[0]?.commit, action: ACTION });
  },
});

function describe({ name, commit, expected, found }: Damage): string {
  if (found === null) return `${name}, written by ${commit}, is missing.`;
  return `${name} has ${count(found, "byte")}, where ${commit} wrote ${number(expected ?? 0)}.`;
}
