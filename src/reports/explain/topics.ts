// Everything that can be explained, in one shape. The `explain` command and the pages in docs/catalog are made of these.
import { type KeyForm, keyCatalog, keyForms, keyMeaning, spellingIn, spellingsOf } from "../../catalog/config-keys.js";
import { type Ladder, ladders } from "../../catalog/ladders.js";
import { type Pattern, patterns } from "../../catalog/patterns.js";
import { type OperationInfo, workflow } from "../../catalog/workflow.js";
import { compareText, unique } from "../../core/collections.js";
import type { Phase } from "../../core/phase.js";
import { RULES_BY_COMMAND } from "../../rules/registry.js";

export const TOPIC_KINDS = ["pattern", "ladder", "operation", "phase", "rule", "key"] as const;
export type TopicKind = (typeof TOPIC_KINDS)[number];

/** Enough to list a topic and to ask for it. */
export interface TopicLink {
  kind: TopicKind;
  id: string;
  title: string;
}

export interface PatternTopic extends TopicLink, Omit<Pattern, "examples" | "signatures"> {
  kind: "pattern";
  /** The exception lines of traces that show it. */
  seenAs: string[];
}

export interface LadderTopic extends TopicLink, Ladder {
  kind: "ladder";
  usedBy: TopicLink[];
}

export interface OperationTopic extends TopicLink, Pick<OperationInfo, "phases"> {
  kind: "operation";
}

export interface PhaseTopic extends TopicLink {
  kind: "phase";
  id: Phase;
  summary: string;
  /** What decides its number of tasks, and the settings that move that number. */
  tasks: string;
  settings: string[];
  failureCauses: string[];
  steps: { id: string; summary: string }[];
}

export interface RuleTopic extends TopicLink {
  kind: "rule";
  /** The command that runs it. */
  command: string;
  thresholds: { name: string; value: number; why: string }[];
}

export interface KeyTopic extends TopicLink {
  kind: "key";
  otherNames: string[];
  /** Oldest first, each under the name that its releases use. */
  forms: (KeyForm & { key: string })[];
  /** Filled in only for the topic that was asked for. */
  usedBy: TopicLink[];
}

export type Topic = PatternTopic | LadderTopic | OperationTopic | PhaseTopic | RuleTopic | KeyTopic;

export const linkTo = ({ kind, id, title }: TopicLink): TopicLink => ({ kind, id, title });

const EXCEPTION_LINE = /^\S*(?:Exception|Error)\b.*$/gm;

function patternTopic({ examples, signatures: _, ...pattern }: Pattern): PatternTopic {
  const lastLines = examples.match.flatMap(
    (trace) => trace.replaceAll("Caused by: ", "").match(EXCEPTION_LINE)?.at(-1) ?? [],
  );
  return { kind: "pattern", ...pattern, seenAs: unique(lastLines) };
}

function ruleTopics(): RuleTopic[] {
  return Object.entries(RULES_BY_COMMAND).flatMap(([command, rules]) =>
    rules.map(({ id, about, thresholds = {} }) => ({
      kind: "rule",
      id,
      title: about,
      command,
      thresholds: Object.entries(thresholds).map(([name, { value, why }]) => ({ name, value, why })),
    })),
  );
}

/** One topic for each setting, under its newest name. */
function keyTopics(): KeyTopic[] {
  const { keys, releases } = keyCatalog();
  const newest = releases.at(-1) ?? null;
  return Object.keys(keys)
    .filter((key) => spellingIn(key, newest) === key)
    .sort(compareText)
    .map((id) => {
      const otherNames = spellingsOf(id).slice(1);
      const olderNames = otherNames.filter((name) => spellingIn(name, newest) === id);
      const forms = [...olderNames, id].flatMap((key) => keyForms(key).map((form) => ({ key, ...form })));
      return { kind: "key", id, title: keyMeaning(id) ?? "", otherNames, forms, usedBy: [] };
    });
}

export function allTopics(): Topic[] {
  const patternTopics = patterns().map(patternTopic);
  const usersOf = (ladder: Ladder): TopicLink[] =>
    patternTopics.filter((one) => one.ladders.includes(ladder.id)).map(linkTo);
  return [
    ...patternTopics,
    ...ladders().map((ladder): Topic => ({ kind: "ladder", ...ladder, usedBy: usersOf(ladder) })),
    ...workflow().operations.map(
      ({ id, summary, phases }): Topic => ({ kind: "operation", id, title: summary, phases }),
    ),
    ...workflow().phases.map(
      ({ steps, ...phase }): Topic => ({
        kind: "phase",
        ...phase,
        title: phase.summary.replace(/(?<=\.) .*/s, ""),
        steps: steps.map(({ id, summary }) => ({ id, summary })),
      }),
    ),
    ...ruleTopics(),
    ...keyTopics(),
  ];
}

/** The topics whose text names a key, under any of its names. */
export function usersOfKey({ id, otherNames }: KeyTopic, topics: readonly Topic[]): TopicLink[] {
  const names = new Set([id, ...otherNames]);
  const keysIn = (topic: Topic): string[] => JSON.stringify(topic).match(/hoodie\.[\w.]*\w/g) ?? [];
  return topics.filter((topic) => topic.kind !== "key" && keysIn(topic).some((key) => names.has(key))).map(linkTo);
}
