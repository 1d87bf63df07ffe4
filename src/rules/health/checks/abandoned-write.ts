import { count } from "../../../core/format.js";
import { defineCheck, healthy } from "../check.js";
import { stuck, undecided } from "../ways-out.js";
import { rollback } from "./rollback.js";

export const abandonedWrite = defineCheck({
  id: "abandoned-write",
  about: "a pending write that nothing is at work on",
  async check(context) {
    const pending = (await context.pending()).filter(({ kind }) => kind === "write");
    // Flink opens its next instant ahead of the data, so even a job that was stopped cleanly leaves one.
    const open = context.writer.flink && pending.at(-1)?.laterWrites === 0 ? pending.at(-1) : undefined;
    const writes = pending.filter((write) => write !== open);
    const abandoned = writes.filter(({ writer }) => writer === "gone");
    context.log.observe({ "pending.writes": pending.length, "abandoned.writes": abandoned.map(({ time }) => time) });
    if (open && context.writes.length === 0)
      context.log.note(
        "Flink has never committed. It does so only when a checkpoint completes, so see that checkpointing is on.",
      );
    if (open?.writer === "gone") context.log.note(`The Flink job seems to have stopped. ${open.why}`);

    const [first] = abandoned;
    if (first) {
      if (abandoned.length > 1)
        context.log.note(`${count(abandoned.length - 1, "later write was", "later writes were")} abandoned too.`);
      return stuck(first, context.job, { cause: rollback });
    }
    const unsure = writes.find(({ writer }) => writer === "unknown");
    if (unsure) return undecided(unsure);
    if (writes[0]) return healthy(`Write ${writes[0].time} is under way. ${writes[0].why}`);
    return healthy(
      open
        ? `Write ${open.time} is the instant that Flink keeps open for its next checkpoint.`
        : "No write is pending.",
    );
  },
});
