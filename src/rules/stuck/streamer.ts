// HoodieStreamer: command lines that cannot work, and the tables of a multi-table run that failed.

import { booleanOf } from "../../catalog/config.js";
import { present, unique } from "../../core/collections.js";
import type { Pointer } from "../../core/finding.js";
import { series } from "../../core/format.js";
import { linePointer } from "../../derive/run/driver/model.js";
import { change, defineRule, type StuckFacts } from "./facts.js";
import { asyncServiceStages, SCHEDULER_MODE } from "./services.js";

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
  check(facts) {
    const { streamer, source } = facts.streamer;
    if (!streamer.multiTable || streamer.flags.continuous !== "true") return [];
    return {
      severity: "critical",
      title: "The multi-table streamer runs with `--continuous`, so only its first table ingests.",
      detail: "It takes the tables one after another, and a continuous sync never returns.",
      evidence: [flagIn(source, "continuous")],
      action: "Start the job on a schedule, for one round each time. Or run one HoodieStreamer for each table.",
      changes: [change(facts, "--continuous", "unset")],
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
        evidence: failures.map(({ notice }) => linePointer(notice, notice)),
        action:
          "Each table's exception follows `error while running MultiTableDeltaStreamer` in the log. Alert on each table's last commit, not on the job's exit code.",
      };
    }),
});

/** What shows that compaction or clustering shares the writer's cores. */
function asyncServiceIn({ eventLog, driverLog, streamer, settings }: StuckFacts): Pointer | null {
  const [first] = eventLog ? asyncServiceStages(eventLog.timeline) : [];
  if (first) return { kind: "stage", id: first.stage.id, attempt: first.stage.attempt };
  if (driverLog?.asyncService) return linePointer(driverLog, driverLog.asyncService);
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
    const isFair = mode?.value.toUpperCase() === "FAIR" || facts.driverLog?.fairPools;
    if (!shown || isFair || !(mode || facts.streamer)) return [];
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
