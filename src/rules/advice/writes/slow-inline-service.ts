import { numberOf } from "../../../catalog/config.js";
import { sum } from "../../../core/collections.js";
import { count, duration, number, percent } from "../../../core/format.js";
import { SECOND } from "../../../core/units.js";
import { lengthOf } from "../../../derive/run/model.js";
import { defineRule, stagesIn, type Tuning, tuningFor } from "../facts.js";
import { mergeIntoOneFinding, type Wording } from "../hits.js";

const SERVICES = ["compaction", "clustering", "clean", "archive"] as const;
type Service = (typeof SERVICES)[number];

export default defineRule({
  id: "slow-inline-service",
  about: "compaction, clustering, cleaning or archival that the writer waits for",
  thresholds: {
    share: {
      value: 0.2,
      why: "Of the writes' time. A service has to run somewhere, so a smaller share is not worth moving.",
    },
    seconds: { value: 2, why: "One run of a service spends about this long on planning and on its own commit." },
  },
  check(facts, limits) {
    const writes = new Map(facts.writes.map((write) => [write.id, write]));
    const writingMs = sum(facts.writes, lengthOf);
    return SERVICES.flatMap((service) => {
      const runs = facts.timeline.operations.flatMap((operation) => {
        const { type, parent, table, time } = operation;
        const ms = lengthOf(operation) - time.concurrentMs;
        const write = writes.get(parent ?? 0);
        const slow = type === service && write?.table === table && ms >= limits.seconds * SECOND;
        return slow ? { write, ms } : [];
      });
      const gainMs = sum(runs, ({ ms }) => ms);
      const last = runs.at(-1);
      if (!last || gainMs < writingMs * limits.share) return [];
      const stages = runs.flatMap(({ write }) => stagesIn(write, service));
      return mergeIntoOneFinding([{ stages, gainMs }], "service", () => ({
        title: `Inline ${NOUNS[service]} ran in ${number(runs.length)} of ${count(writes.size, "write")} and took ${duration(gainMs)}, which is ${percent(gainMs / writingMs)} of their time.`,
        ...remedy(service, tuningFor(facts, last.write)),
      }));
    });
  },
});

const NOUNS: Record<Service, string> = {
  compaction: "compaction",
  clustering: "clustering",
  clean: "cleaning",
  archive: "archival",
};

/** The key that says after how many commits a service runs, and Hudi's default for it. */
const CADENCES = {
  compaction: ["hoodie.compact.inline.max.delta.commits", 5],
  clustering: ["hoodie.clustering.inline.max.commits", 4],
} as const;

function remedy(service: Service, { settings, change }: Tuning): Omit<Wording, "title"> {
  if (service === "clean") {
    return {
      action: "Clean beside the next write.",
      changes: [change("hoodie.clean.async.enabled", true)],
      risk: "The cleaner then commits from a second thread, which needs a lock provider.",
    };
  }
  if (service === "archive") {
    return { action: "Find what has let the timeline grow: `hudi-rca table health`.", risk: "None." };
  }
  const [key, usual] = CADENCES[service];
  if ((numberOf(settings, key) ?? usual) < usual) {
    return {
      detail: "Each run rewrites whole file groups, however little has changed in them.",
      action: "Run it less often.",
      changes: [change(key, usual)],
      risk: `Queries are slower between runs: they meet more ${service === "compaction" ? "log files" : "small or unsorted files"}.`,
    };
  }
  return {
    action: "Let the writer only plan it, and run the plans in another job.",
    changes: [change(`hoodie.${service === "compaction" ? "compact" : service}.schedule.inline`, true)],
    risk: "That job is a second writer: both need the same lock provider.",
  };
}
