// Time that a driver log shows going to something other than the write.

import { driverActivities } from "../../catalog/workflow.js";
import { maxBy, median, present, sum } from "../../core/collections.js";
import { count, duration, percent } from "../../core/format.js";
import { type Millis, SECOND } from "../../core/units.js";
import { linePointer, spanOf } from "../../derive/run/driver/model.js";
import { overlay } from "../../derive/run/driver/overlay.js";
import { lengthOf } from "../../derive/run/model.js";
import type { DriverLog, Passage } from "../../readers/text/driver/model.js";
import { change, defineRule, WORTH_A_WORD } from "./facts.js";

interface Spent {
  ms: Millis;
  /** The passages that took long, in time order. */
  slow: Passage[];
  longest: Passage;
  /** `41s of the log's 2m 10s (32%)`. */
  words: string;
}

const timeIn = (passage: Passage): Millis => lengthOf(spanOf(passage));

function spentOn(log: DriverLog, activity: string, limits: Record<"share" | "seconds", number>): Spent | null {
  const passages = [...log.waits, ...log.steps].filter((each) => each.activity === activity);
  const merged = overlay([passages.map((passage) => ({ ...spanOf(passage), passage }))]);
  const slow = merged.filter((each) => lengthOf(each) >= limits.seconds * SECOND).map(({ passage }) => passage);
  const [ms, whole] = [sum(merged, lengthOf), log.last.time - log.first.time];
  const longest = maxBy(slow, timeIn);
  if (!longest || ms < limits.share * whole) return null;
  return {
    ms,
    slow,
    longest,
    words: `${duration(ms)} of the log's ${duration(whole)} (${percent(Math.min(1, ms / whole))})`,
  };
}

const describeLongest = ({ slow, longest }: Spent, noun: string): string =>
  slow.length > 1 ? `; the longest of ${count(slow.length, `slow ${noun}`)} took ${duration(timeIn(longest))}` : "";

/** Fewer passages than this cannot show a trend. */
const FEWEST_FOR_GROWTH = 6;

function describeGrowth(passages: Passage[]): string | null {
  const third = Math.floor(passages.length / 3);
  const [early = 0, late = 0] = [passages.slice(0, third), passages.slice(-third)].map(
    (part) => median(part.map(timeIn)) ?? 0,
  );
  return passages.length >= FEWEST_FOR_GROWTH && late >= 2 * early
    ? `It grew from ${duration(early)} to ${duration(late)} a sync, as it does when each sync reads more of the archived timeline.`
    : null;
}

export const slowCatalogSync = defineRule({
  id: "slow-catalog-sync",
  about: "a catalog sync that holds up the writer",
  needs: ["driverLog"],
  thresholds: WORTH_A_WORD,
  check(facts, limits) {
    const { driverLog: log } = facts;
    const spent = spentOn(log, "catalog-sync", limits);
    if (!spent) return [];
    const full = log.fullSyncs.length > 1 ? log.fullSyncs.at(-1) : undefined;
    const detail = [
      "The sync runs on the driver after the commit, so the data is already in the table while the executors sit idle.",
      describeGrowth(spent.slow),
      full &&
        `It listed every partition ${count(log.fullSyncs.length, "time")}, because the catalog's last synced commit is missing or archived.`,
    ];
    return {
      severity: "warning",
      title: `Catalog sync took ${spent.words}${describeLongest(spent, "sync")}.`,
      detail: detail.filter(present).join(" "),
      evidence: [spent.longest.from, spent.longest.to, full].filter(present).map((mark) => linePointer(log, mark)),
      action:
        "Have the catalog return only the partitions that changed, or leave the sync to the sync tool, run on its own schedule. Check that the table's `last_commit_time_sync` in the catalog advances, and that the catalog does not throttle the job.",
      changes: [change(facts, "hoodie.datasource.hive_sync.filter_pushdown_enabled", "true")].filter(
        ({ current }) => current !== "true",
      ),
      risk: "With a separate sync, readers of the catalog see new partitions and columns later. The filter is for Hive and Glue only.",
      gainMs: spent.ms,
    };
  },
});

export const lockWait = defineRule({
  id: "lock-wait",
  about: "time spent waiting for the table's lock",
  needs: ["driverLog"],
  thresholds: WORTH_A_WORD,
  check({ driverLog: log }, limits) {
    const spent = spentOn(log, "lock", limits);
    if (!spent) return [];
    const owner = log.lockOwner;
    return {
      severity: "warning",
      title: `Waiting for the table's lock took ${spent.words}${describeLongest(spent, "wait")}.`,
      detail: `Writers and table services hold the lock in turn while they check for conflicts and commit, metadata table included.${owner ? ` The last holder logged: ${owner.text}` : ""}`,
      evidence: [spent.longest.from, spent.longest.to, owner].filter(present).map((mark) => linePointer(log, mark)),
      action:
        "Find the other writers: `hudi-rca table timeline` shows what else committed meanwhile. Run fewer at once, or leave cleaning, archival and compaction to one of them. If nothing else committed, the lock service is slow or a dead writer still holds the lock.",
      risk: "A lock must stay until its holder is known to be dead. Longer timeouts hide the queue and do not shorten it.",
      gainMs: spent.ms,
    };
  },
});

const NEXT_STEPS: Record<string, string> = {
  "metadata-compaction":
    "The metadata table is Merge-on-Read whatever the data table's type, and compacts inside the writer. `hudi-rca table health` shows how many delta commits it had to merge, and what held it back.",
  archive: "`hudi-rca table health` shows how long the active timeline is, and what holds archival back.",
  clean: "`hudi-rca table health` shows whether the cleaner is working off a backlog.",
  rollback: "An earlier write failed, and this one undoes it first. `hudi-rca table timeline` shows which.",
  "service-plan":
    "Planning lists every partition, in the writer's own thread even when the service is async. Plan less often, or in a job of its own.",
  "service-wait":
    "The writer stops until the async service catches up. Give the service more resources, or a job of its own.",
};

export const slowStep = defineRule({
  id: "slow-driver-step",
  about: "housekeeping that takes much of a driver log's time",
  needs: ["driverLog"],
  thresholds: {
    share: { value: 0.25, why: "Of the log. A healthy write spends up to about this much on housekeeping." },
    seconds: { value: 30, why: "A small table's housekeeping takes seconds." },
  },
  check: ({ driverLog: log }, limits) =>
    Object.entries(NEXT_STEPS).flatMap(([activity, action]) => {
      const spent = spentOn(log, activity, limits);
      if (!spent) return [];
      const title = `The driver spent ${spent.words} ${driverActivities()[activity]}.`;
      return { severity: "warning", title, evidence: [linePointer(log, spent.longest.from)], action, gainMs: spent.ms };
    }),
});
