import { groupBy } from "../../core/collections.js";
import { count, number } from "../../core/format.js";
import type { ExplainReport } from "../../reports/explain/report.js";
import { symptomDescribed } from "../../reports/explain/symptoms.js";
import type { TopicLink } from "../../reports/explain/topics.js";
import { heading, note, right, tableBlock, toned, type View } from "../view.js";
import { topicView } from "./topic.js";

/** How many topics each kind has, and one of them. */
function overview(topics: TopicLink[]): View {
  const rows = [...groupBy(topics, ({ kind }) => kind)].map(([kind, alike]) => [
    `hudi-rca explain ${kind}s`,
    number(alike.length),
    alike[0]?.id ?? "",
  ]);
  const table = tableBlock(["To list them", right("Topics"), "Such as"], rows);
  const hint =
    "`hudi-rca explain TOPIC` shows one, and other words are searched for. `explain keys` lists config keys.";
  return { title: "What can be explained", blocks: [table, note(hint)] };
}

export function view({ query, topics, matches, moreMatches }: ExplainReport): View {
  if (query === null) return overview(matches);
  const [first, ...others] = topics.map(topicView);
  if (first) {
    return {
      ...first,
      blocks: [...first.blocks, ...others.flatMap(({ title, blocks }) => [heading(title), ...blocks])],
    };
  }
  const rows = matches.map(({ id, kind, title }) => [id, toned("dim", kind), title]);
  const more =
    moreMatches > 0 ? `Add a word to narrow the ${count(moreMatches, "other match", "other matches")}. ` : "";
  const symptom = symptomDescribed(query);
  const advice = `To find which cause is yours, run \`hudi-rca diagnose TABLE EVENT_LOG --symptom ${symptom}\`, with whichever inputs you have.`;
  return {
    title: `Topics for "${query}"`,
    verdict: symptom && { text: advice, tone: "strong" },
    blocks: [tableBlock(["Topic", "Kind", "About"], rows), note(`${more}\`hudi-rca explain TOPIC\` shows one.`)],
  };
}
