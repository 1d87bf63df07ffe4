import { count, duration, number } from "../../../core/format.js";
import { DAY } from "../../../core/units.js";
import { archiveFolder } from "../../../readers/hudi/properties.js";
import { type Instant, isCompletedWrite } from "../../../readers/hudi/table.js";
import { defineCheck, type HealthContext, healthy, lackingProperty, unhealthy } from "../check.js";
import { mostWritesKept } from "../retention.js";
import { RELEASING_SAVEPOINT } from "../ways-out.js";

/**
 * At most this many savepoints are read, because reading one means decoding the name of every file that it protects.
 */
const MOST_NOTED = 3;
// Proof: release-savepoint
const ACTION =
  "Ask whoever took the savepoint whether it is still needed. Only then should a person release it (`savepoint delete` in " +
  "hudi-cli). Archival then resumes by itself; tuning it before does nothing.";

export const savepoint = defineCheck({
  id: "savepoint",
  about: "a savepoint that holds archival back",
  pattern: "HUDI-RCA-020",
  covers: ["archival"],
  thresholds: {
    staleAge: { value: 7 * DAY, why: "As in Hudi's checker. Age alone is a note, not a fault." },
    saneWrites: { value: 200, why: "Four times Flink's default for archival, the highest that Hudi ships." },
  },
  async check(context, { staleAge, saneWrites }) {
    const savepoints = context.completed("savepoint");
    context.log.observe({ "savepoint.count": savepoints.length });
    const [first] = savepoints;
    if (!first) return healthy("The table has no savepoint.");
    const kept = context.writesFrom(first.time);
    context.log.observe({ savepoints: savepoints.map(({ time }) => time), "writes.since.first.savepoint": kept });
    const [most] = await Promise.all([mostWritesKept(context), noteStale(context, savepoints, staleAge)]);

    const measured = `Savepoint ${first.time} keeps ${count(kept, "write")} on the active timeline`;
    const beyond = context.log.boolean("hoodie.archive.beyond.savepoint");
    if (beyond.value) {
      context.log.note(
        "With `hoodie.archive.beyond.savepoint`, Hudi refuses to restore, and queries skip each write that is archived after the savepoint.",
      );
      return healthy(`Archival is set to go on beyond savepoint ${first.time}.`);
    }
    if (most.known && kept <= most.value)
      return healthy(`${measured}, within the ${number(most.value)} that archival leaves.`);
    if (kept < context.writes.length && kept <= most.value)
      return healthy(`Archival has not come to savepoint ${first.time} yet.`);
    const archived = (await context.table.archivedInstants(first.time)).filter(isCompletedWrite);
    if (archived.some(({ time }) => time > first.time))
      return healthy(`Archival has gone on beyond savepoint ${first.time}.`);
    if (!most.known && kept <= saneWrites && !(kept > most.value && (await hasStoppedAt(context, first)))) {
      return lackingProperty(most.key, `${measured}.`, kept > most.value);
    }
    return unhealthy(`${measured}: archival cannot pass it.`, {
      instant: first.time,
      action: ACTION,
      ...RELEASING_SAVEPOINT,
    });
  },
});

/** Archival has run, and has taken every write before the savepoint. */
async function hasStoppedAt({ table, writes }: HealthContext, { time }: Instant): Promise<boolean> {
  const archive = archiveFolder(table.hoodie, table.properties);
  // An archive that is in `.hoodie` itself does not show in whether that folder is empty.
  return time <= (writes[0]?.time ?? "") && archive !== table.hoodie && (await archive.list()).length > 0;
}

async function noteStale({ table, asOf, log }: HealthContext, savepoints: Instant[], staleAge: number): Promise<void> {
  const oldest = savepoints.slice(0, MOST_NOTED);
  const results = await table.map(oldest, (instant) => table.result(instant));
  for (const [index, { time, start }] of oldest.entries()) {
    const result = results[index];
    const takenAt = (result?.kind === "savepoint" ? result.at : null) ?? start;
    const age = takenAt === null || asOf.time === null ? 0 : asOf.time - takenAt;
    if (age > staleAge)
      log.note(`Savepoint ${time} is ${duration(age)} old, and the cleaner keeps every file that it names.`);
  }
}
