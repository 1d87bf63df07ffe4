import { count, series } from "../../../core/format.js";
import { makeVanishedTest } from "../../../derive/table/timeline.js";
import { isCompleted } from "../../../readers/hudi/table.js";
import { defineCheck, healthy, lacking, unhealthy } from "../check.js";
import { SAFE_DELETION } from "../ways-out.js";
import { unownedFiles } from "./unowned-files.js";

const ACTION = `Markers are how Hudi finds an unfinished write's files, so look at the \`unowned-files\` check first. ${SAFE_DELETION}`;

export const markers = defineCheck({
  id: "markers",
  about: "markers left by writes that are over",
  thresholds: {
    mostHarmless: {
      value: 10,
      why: "A driver that dies just after a commit leaves one set. More than ten means that removing them fails.",
    },
  },
  async check(context, { mostHarmless }) {
    const { table, instants } = context;
    const all = (await table.markers()).map(({ time }) => time);
    const pending = new Set(instants.filter((instant) => !isCompleted(instant)).map(({ time }) => time));
    const last = instants.at(-1)?.time ?? "";
    const left = all.filter((time) => !pending.has(time) && time <= last);
    const dangling = left.filter(makeVanishedTest(context));
    context.log.observe({
      "marker.folders": all.length,
      "leftover.marker.folders": left.length,
      "marker.folders.of.no.instant": dangling.length,
    });

    if (dangling.length > 0) {
      const summary = `${count(dangling.length, "write that is", "writes that are")} no longer on the timeline left markers in .hoodie/.temp: a rollback did not finish its work.`;
      return unhealthy(summary, { pattern: "HUDI-RCA-025", cause: unownedFiles, action: ACTION });
    }
    if (left.length > mostHarmless)
      return unhealthy(`${count(left.length, "finished write")} left markers in .hoodie/.temp.`, { action: ACTION });
    if (left.length > 0) return healthy(`Markers are left from ${series(left, 3)}, which finished; they do no harm.`);
    if (!table.hasContent && (await table.hoodie.folder(".temp").list()).length === 0) {
      return lacking(
        "a recursive listing of .hoodie/.temp",
        "The listing shows no markers, but may have left hidden folders out.",
      );
    }
    return healthy("No markers are left over.");
  },
});
