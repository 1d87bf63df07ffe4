// Writes docs/catalog/ from the data that `explain` prints. Run the build first.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { renderMarkdown } from "../src/render/markdown.js";
import { defaultText, releasesText, topicView } from "../src/render/views/topic.js";
import { allTopics, type KeyTopic, type Topic } from "../src/reports/explain/topics.js";

const FOLDER = "docs/catalog";
const NOTE = "`npm run docs` generates this page.";
const PAGES = {
  pattern: { file: "patterns.md", title: "Failure patterns" },
  ladder: { file: "ladders.md", title: "Ladders" },
  operation: { file: "operations.md", title: "Operations" },
  phase: { file: "phases.md", title: "Phases" },
  rule: { file: "rules.md", title: "Rules and health checks" },
  key: { file: "config-keys.md", title: "Config keys" },
};

/** GitHub's anchor for a heading. */
const anchorOf = (title: string): string =>
  title
    .toLowerCase()
    .replace(/[^\w -]/g, "")
    .replaceAll(" ", "-");

function topicsPage(topics: Topic[]): string {
  const views = topics.map(topicView);
  const contents = views.map(({ title }) => `- [${title}](#${anchorOf(title)})\n`).join("");
  return [contents, ...views.map(renderMarkdown)].join("\n");
}

function keysPage(keys: KeyTopic[]): string {
  const rows = keys.flatMap(({ forms, title }) =>
    forms.map((form, index) => [
      `\`${form.key}\``,
      releasesText(form),
      form.type,
      defaultText(form),
      index === forms.length - 1 ? title : "",
    ]),
  );
  const columns = ["Key", "Releases", "Type", "Default", "Meaning"].map((title) => ({ title }));
  return renderMarkdown({ title: "By release", blocks: [{ kind: "table", columns, rows }] });
}

const all = allTopics();
rmSync(FOLDER, { recursive: true, force: true });
mkdirSync(FOLDER, { recursive: true });
const index = Object.entries(PAGES).map(([kind, { file, title }]) => {
  const topics = all.filter((topic) => topic.kind === kind);
  const body = kind === "key" ? keysPage(topics as KeyTopic[]) : topicsPage(topics);
  writeFileSync(`${FOLDER}/${file}`, `# ${title}\n\n${NOTE}\n\n${body}`);
  return `| [${title}](${file}) | ${topics.length} |\n`;
});
const about = "`hudi-rca explain` prints the same topics, and searches them.";
writeFileSync(
  `${FOLDER}/README.md`,
  `# The catalog\n\n${about} ${NOTE}\n\n| Page | Topics |\n|---|--:|\n${index.join("")}`,
);
