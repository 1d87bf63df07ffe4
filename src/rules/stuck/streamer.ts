// HoodieStreamer: command lines that cannot work, and what its rounds did.

import { booleanOf } from "../../catalog/config.js";
import { present, unique } from "../../core/collections.js";
import type { Pointer } from "../../core/finding.js";
import { count, number, series, truncate } from "../../core/format.js";
import { pointerTo } from "../../derive/run/driver/model.js";
import type { SyncRound } from "../../readers/text/driver/model.js";
import { defineRule, type StuckFacts } from "./facts.js";
import { asyncStagesOf, SCHEDULER_MODE } from "./services.js";

const LONGEST_CHECKPOINT = 80;

const flagIn = (source: string, name: string): Pointer => ({
  kind: "setting",
  key: `--${name}`,
  value: "true",
  origin: source,
});

export const multiTableContinuous = defineRule({
  id: "multi-table-continuous",
  about: "the multi-table streamer with `--continuous`",
  needs: ["streamer"],
  check({ streamer: { streamer, source } }) {
    if (!streamer.multiTable || streamer.flags.continuous !== "true") return [];
    return {
      severity: "critical",
      title: "The multi-table streamer runs with `--continuous`, so only its first table ingests.",
      detail: "It takes the tables one after another, and a continuous sync never returns.",
      evidence: [flagIn(source, "continuous")],
      action: "Drop `--continuous` and start the job on a schedule, or run one HoodieStreamer for each table.",
    };
  },
});

export const tableFailedInMultiTable = defineRule({
  id: "multi-table-partial-failure",
  about: "a table that failed inside a multi-table run",
  needs: ["logs"],
  check: ({ logs }) =>
    logs.flatMap(({ notices }) => {
      const failures = notices.flatMap((notice) => {
        const names = /(?:failed for topics: \[|MultiTable\w* for table: )([\w., -]+)/.exec(notice.text)?.[1];
        return names ? [{ notice, tables: names.split(",").map((name) => name.trim()) }] : [];
      });
      // The closing list has every table, with its database.
      const listed = failures.filter(({ notice }) => notice.text.includes("topics"));
      const tables = unique((listed.length > 0 ? listed : failures).flatMap((each) => each.tables));
      if (tables.length === 0) return [];
      return {
        severity: "critical",
        title: `Ingestion failed for ${series(tables)}, and the multi-table run went on.`,
        detail:
          "The runner logs one table's exception, takes the next table and exits with 0, so a scheduler sees success.",
        evidence: failures.map(({ notice }) => pointerTo(notice, notice)),
        action:
          "Diagnose the exception that follows `error while running MultiTableDeltaStreamer`. Alert on each table's last commit, not on the job's exit code.",
      };
    }),
});

/** What shows that compaction or clustering shares the writer's cores. */
function asyncServiceIn({ eventLog, driverLog, streamer, settings }: StuckFacts): Pointer | null {
  const [first] = eventLog ? asyncStagesOf(eventLog.timeline) : [];
  if (first) return { kind: "stage", id: first.stage.id, attempt: first.stage.attempt };
  if (driverLog?.asyncService) return pointerTo(driverLog, driverLog.asyncService);
  const flags = streamer?.streamer.flags;
  if (!streamer || flags?.continuous !== "true") return null;
  const compacts = flags["table-type"] === "MERGE_ON_READ" && !flags["disable-compaction"];
  const clusters = booleanOf(settings, "hoodie.clustering.async.enabled");
  return compacts || clusters ? flagIn(streamer.source, "continuous") : null;
}

export const asyncWithoutFair = defineRule({
  id: "async-service-without-fair",
  about: "async compaction or clustering under FIFO scheduling",
  check(facts) {
    const shown = asyncServiceIn(facts);
    const mode = facts.settings.findLast(({ key }) => key === SCHEDULER_MODE);
    if (!shown || mode?.value.toUpperCase() === "FAIR" || !(mode || facts.streamer)) return [];
    return {
      severity: "info",
      title: mode
        ? "An async table service shares the job's cores under FIFO scheduling."
        : `An async table service shares the job's cores, and nothing given sets \`${SCHEDULER_MODE}\`.`,
      detail:
        "Hudi puts the writer and each service in a pool of its own, and Spark heeds pools only in FAIR mode. A long service can then hold up every write.",
      evidence: [shown, mode && ({ kind: "setting", ...mode } as const)].filter(present),
      action: "Set it with `--conf` at submission, since it is read only as Spark starts.",
      changes: [{ key: SCHEDULER_MODE, current: mode?.value ?? null, proposed: "FAIR" }],
    };
  },
});

const shown = ({ checkpoint }: SyncRound): string =>
  checkpoint === null ? "none" : `\`${truncate(checkpoint, LONGEST_CHECKPOINT)}\``;

export const streamerRounds = defineRule({
  id: "streamer-rounds",
  about: "whether HoodieStreamer's checkpoint moves from round to round",
  needs: ["driverLog"],
  thresholds: { rounds: { value: 3, why: "One or two commits can repeat a checkpoint after a restart." } },
  check({ driverLog: log, streamer }, limits) {
    const { rounds } = log;
    const [first, last] = [rounds[0], rounds.at(-1)];
    // The rounds of a multi-table run are those of different tables.
    if (!first || !last || first === last || streamer?.streamer.multiTable) return [];
    const ended = (outcome: SyncRound["outcome"]): number => rounds.filter((round) => round.outcome === outcome).length;
    const moves = rounds.filter((round, at) => at > 0 && round.checkpoint !== rounds[at - 1]?.checkpoint).length;
    const still = rounds.slice(rounds.findLastIndex(({ checkpoint }) => checkpoint !== last.checkpoint) + 1, -1);
    const repeats = still.filter(({ outcome }) => outcome === "committed").length;
    const detail = `Of ${count(rounds.length, "round")}, ${number(ended("committed"))} committed and ${number(ended("no-new-data"))} found no new data.`;
    const evidence = [pointerTo(log, first), pointerTo(log, last)];
    const action = "`hudi-rca table checkpoints` shows each commit's advance.";
    if (last.checkpoint !== null && repeats >= limits.rounds) {
      const title = `HoodieStreamer committed ${count(repeats, "time")} and resumed from the same checkpoint, ${shown(last)}, each time.`;
      return [{ severity: "warning", title, detail, evidence, action }];
    }
    const title =
      moves > 0
        ? `HoodieStreamer's checkpoint changed ${count(moves, "time")}, from ${shown(first)} to ${shown(last)}.`
        : `HoodieStreamer's checkpoint stayed at ${shown(last)}.`;
    return [{ severity: "info", title, detail, evidence, action }];
  },
});
