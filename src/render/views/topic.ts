// One topic as a page, for the terminal and for docs/catalog.
import { CONDITIONS, describeEngines, GATES, type RemedyStep } from "../../catalog/ladders.js";
import { NEEDS } from "../../catalog/patterns.js";
import { present, unique } from "../../core/collections.js";
import { series } from "../../core/format.js";
import type { KeyTopic, PatternTopic, PhaseTopic, RuleTopic, Topic, TopicLink } from "../../reports/explain/topics.js";
import { changeLine, stakeLines } from "../findings.js";
import {
  type Block,
  facts,
  listSection,
  paragraph,
  section,
  type Text,
  tableBlock,
  toned,
  type View,
} from "../view.js";

const code = (text: string): string => `\`${text}\``;

const filledFacts = (rows: [label: string, value: string][]): Block => facts(...rows.filter(([, value]) => value));

const links = (topics: TopicLink[]): string[] => topics.map(({ id, title }) => `${code(id)}: ${title}`);

function proofLine({ proven }: RemedyStep): Text | null {
  if (!proven) return null;
  const only = proven.releases.length === 1 ? " only" : "";
  return toned("dim", `Proven on Hudi ${series(proven.releases)}${only}: ${proven.shows.join(" ")}`);
}

function stepLines(step: RemedyStep): Text[] {
  const conditions = [
    step.when && CONDITIONS[step.when],
    step.engines && describeEngines(step.engines),
    step.variants && `the case is ${series(step.variants, Infinity, "or")}`,
    step.since && `Hudi is ${step.since} or later`,
    step.before && `Hudi is older than ${step.before}`,
  ].filter(present);
  return [
    step.do,
    conditions.length > 0 && toned("dim", `Only if ${series(conditions)}.`),
    ...Object.entries(step.set ?? {}).map(([key, proposed]) => changeLine({ key, current: null, proposed })),
    ...stakeLines(step),
    step.counterIntuitive && [toned("warn", "Counter-intuitive: "), step.counterIntuitive],
    step.gate && toned("warn", GATES[step.gate]),
    proofLine(step),
  ].filter(present);
}

const GROUNDS_TEXT = { run: "a run on real Hudi", source: "the source code", maintainer: "a maintainer's word" };

function patternBlocks(pattern: PatternTopic): Block[] {
  return [
    paragraph(pattern.mechanism),
    filledFacts([
      ["Category", pattern.category],
      ["Symptoms", series(pattern.symptoms)],
      ["Evidence", series(pattern.needs.map((need) => NEEDS[need]))],
      ["Procedures", series(pattern.ladders)],
      ...pattern.fixes.map(({ version, what }): [string, string] => [`From ${version}`, what]),
      ["Confirmed by", pattern.settledBy ? GROUNDS_TEXT[pattern.settledBy] : ""],
      ["Reproduced", pattern.reproduced.length > 0 ? `on Hudi ${series(pattern.reproduced)}` : "no"],
    ]),
    ...section("Seen as", pattern.seenAs.length > 0 && { kind: "code", text: pattern.seenAs.join("\n") }),
    ...listSection("What to do", pattern.steps.map(stepLines), true),
    ...listSection("To find out", pattern.questions),
    ...listSection("Sources", pattern.sources.map(code)),
  ];
}

function phaseBlocks(phase: PhaseTopic): Block[] {
  const steps = phase.steps.map(({ id, summary }) => `${code(id)}: ${summary}`);
  return [
    paragraph(phase.summary),
    filledFacts([
      ["Tasks", phase.tasks],
      ["Settings", series(phase.settings.map(code), Infinity)],
    ]),
    ...listSection("Steps", steps),
    ...listSection("What makes it fail", phase.failureCauses),
  ];
}

function ruleBlocks({ id, title, command, thresholds }: RuleTopic): Block[] {
  const limits = thresholds.map(({ name, value, why }) => [code(`${id}.${name}=${value}`), why]);
  return [
    filledFacts([
      ["Looks for", title],
      ["Run by", code(`hudi-rca ${command}`)],
    ]),
    ...listSection("Thresholds", limits),
  ];
}

export function defaultText({ default: value, inferred }: KeyTopic["forms"][number]): string {
  const stated = value === undefined ? "none" : value === "" ? "empty" : code(value);
  return inferred ? `${stated}, or inferred` : stated;
}

export function releasesText({ releases, outsideBundle }: KeyTopic["forms"][number]): string {
  return outsideBundle ? "not known" : unique([releases[0], releases.at(-1)]).join(" to ");
}

function keyBlocks({ id, title, otherNames, forms, usedBy }: KeyTopic): Block[] {
  const renamed = forms.some(({ key }) => key !== id);
  const choices = forms.some(({ values }) => values);
  const titles = ["Releases", renamed && "Name", "Type", "Default", choices && "Values"].filter(present);
  const rows = forms.map((form) =>
    [
      `${releasesText(form)}${form.deprecated ? ", deprecated" : ""}`,
      renamed && code(form.key),
      form.type,
      defaultText(form),
      choices && (form.values?.join(", ") ?? "any"),
    ].filter(present),
  );
  return [
    ...(title ? [paragraph(title)] : []),
    tableBlock(titles, rows),
    filledFacts([
      ["Other names", series(otherNames.map(code), Infinity)],
      ["Declared in", code(forms.at(-1)?.declaredIn ?? "")],
    ]),
    ...listSection("See also", links(usedBy)),
  ];
}

export function topicView(topic: Topic): View {
  switch (topic.kind) {
    case "pattern":
      return { title: `${topic.id}: ${topic.title}`, blocks: patternBlocks(topic) };
    case "ladder":
      return {
        title: `${topic.id}: ${topic.title}`,
        blocks: [
          paragraph(topic.summary),
          ...listSection("Steps", topic.steps.map(stepLines), true),
          ...listSection("Used by", links(topic.usedBy)),
        ],
      };
    case "operation":
      return {
        title: `The operation ${code(topic.id)}`,
        blocks: [paragraph(topic.title), filledFacts([["Phases", topic.phases.join(", ")]])],
      };
    case "phase":
      return { title: `The phase ${code(topic.id)}`, blocks: phaseBlocks(topic) };
    case "rule":
      return { title: `The rule ${code(topic.id)}`, blocks: ruleBlocks(topic) };
    case "key":
      return { title: topic.id, blocks: keyBlocks(topic) };
  }
}
