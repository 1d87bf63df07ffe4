// Finds the topics that a query to `explain` names, or else those whose text matches it.

import { bareKey } from "../../catalog/config.js";
import { closestWord, keyGuesser } from "../../catalog/config-search.js";
import { present, sum } from "../../core/collections.js";
import { mapStrings } from "../../core/walk.js";
import { ruleNamed } from "../../rules/registry.js";
import { symptomDescribed } from "./symptoms.js";
import type { Topic } from "./topics.js";

/** One spelling for `L3` and `l03`, for `HUDI-RCA-008` and `8`, and for `bulk_insert` and `bulk insert`. */
function folded(name: string): string {
  const [, ladder = "", number] = /^(?:(?:hudi-)?rca-|(l))?0*(\d{1,3})$/i.exec(name.trim()) ?? [];
  return number === undefined
    ? name
        .trim()
        .toLowerCase()
        .replace(/[\s_]+/g, "-")
    : ladder.toLowerCase() + number;
}

const topicNames = (topic: Topic): string[] => (topic.kind === "key" ? [topic.id, ...topic.otherNames] : [topic.id]);

/** The topics with this name. `compaction` is an operation, a phase and a check. */
export function topicsNamed(query: string, topics: readonly Topic[]): Topic[] {
  const name = folded(bareKey(query.replace(/=.*/s, "").trim()));
  const named = (wanted: string): Topic[] =>
    topics.filter((topic) => topicNames(topic).some((one) => folded(one) === wanted));
  const found = [name, `hoodie.${name}`].map(named).find((list) => list.length > 0) ?? [];
  const byId = found.filter(({ id }) => folded(id) === name);
  return byId.length > 0 ? byId : found;
}

const FILLER = new Set("a an the is are was of in to my i it why what how do does hoodie hudi".split(" "));
const MOST_WORDS = 30;

/** Drops a plural or a verb's ending, so that `duplicates` finds `duplicate`. */
const wordStem = (word: string): string => (word.length > 4 ? word.replace(/(?:ing|e?s|ed)$/, "") : word);

/** Lower-case words, each after one space, so that ` oom` is not found in `bloom`. A class name gives its parts too. */
function spaced(text: string): string {
  const parts = text.replace(/([a-z])([A-Z])/g, "$1 $2");
  return ` ${parts === text ? text : `${text} ${parts}`}`.toLowerCase().replace(/[^a-z0-9]+/g, " ");
}

function searchableText(topic: Topic): string {
  const texts: string[] = [];
  mapStrings(topic.kind === "pattern" ? { ...topic, sources: [] } : topic, (text) => {
    texts.push(text);
    return text;
  });
  return spaced(texts.join(" "));
}

/** The patterns and rules that explain the symptom which a query describes. */
function topicsOfSymptom(query: string, topics: readonly Topic[]): Topic[] {
  const symptom = symptomDescribed(query);
  if (!symptom) return [];
  return topics.filter((topic) => {
    if (topic.kind === "pattern") return topic.symptoms.includes(symptom);
    return topic.kind === "rule" && ruleNamed(topic.id)?.symptoms?.includes(symptom);
  });
}

/**
 * The topics that a query may mean: any whose name it misspells, those that explain the symptom it describes, and then
 * those that hold all of its words, the best first.
 */
export function search(query: string, topics: readonly Topic[]): Topic[] {
  const typed = spaced(query.toLowerCase().replace(/\boom\b/, "out of memory"))
    .split(" ", MOST_WORDS)
    .filter(present);
  const words = typed.filter((word) => !FILLER.has(word)).map((word) => ` ${wordStem(word)}`);
  const phrase = ` ${wordStem(typed.join(" "))}`;
  const scored = topics.flatMap((topic) => {
    const text = searchableText(topic);
    if (words.length === 0 || !words.every((word) => text.includes(word))) return [];
    const heading = spaced(`${topicNames(topic).join(" ")} ${topic.title}`);
    const score = sum([...words, phrase], (word) => Number(heading.includes(word))) + (text.includes(phrase) ? 4 : 1);
    // There are ten keys for every other topic, and one without a description is rarely what was meant.
    return { topic, score: topic.kind === "key" ? score * (topic.title ? 0.6 : 0.3) : score };
  });
  const found = scored.sort((a, b) => b.score - a.score).map(({ topic }) => topic);
  const meant =
    keyGuesser()(query) ??
    closestWord(
      query,
      topics.map(({ id }) => id),
      query.length > 5 && !/\d/.test(query) ? 2 : 0,
    );
  return [
    ...new Set([...(meant === null ? [] : topicsNamed(meant, topics)), ...topicsOfSymptom(query, topics), ...found]),
  ];
}
