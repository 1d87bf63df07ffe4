import { InputError } from "../core/errors.js";
import { series, truncate } from "../core/format.js";
import { SCHEMA_VERSION } from "../core/report.js";
import { libraryCall, maskMessage } from "../privacy/exit.js";
import type { ExplainReport } from "../reports/explain/report.js";
import { search, topicsNamed } from "../reports/explain/search.js";
import { allTopics, linkTo, TOPIC_KINDS, type Topic, usersOfKey } from "../reports/explain/topics.js";

export interface ExplainOptions {
  /** Search even when the query is a topic's name. */
  search?: boolean;
}

const MOST_MATCHES = 20;

/** Explains a pattern, ladder, operation, phase, rule or config key. Without a query, lists all but the keys. */
export const explain = libraryCall(function explain(
  query: string | null = null,
  options: ExplainOptions = {},
): ExplainReport {
  const all = allTopics();
  const asked = query?.trim() || null;
  const report = (topics: Topic[], matches: Topic[], moreMatches = 0): ExplainReport => ({
    schemaVersion: SCHEMA_VERSION,
    kind: "explanation",
    query: asked,
    topics: topics.map((topic) => (topic.kind === "key" ? { ...topic, usedBy: usersOfKey(topic, all) } : topic)),
    matches: matches.map(linkTo),
    moreMatches,
    warnings: [],
  });
  const allButKeys = all.filter(({ kind }) => kind !== "key");
  if (asked === null) return report([], allButKeys);

  const named = options.search ? [] : topicsNamed(asked, all);
  if (named.length > 0) return report(named, []);
  const ofKind = all.filter(({ kind }) => `${kind}s` === asked.toLowerCase());
  if (ofKind.length > 0) return report([], ofKind);
  const found = search(asked, all);
  if (found.length > 0) return report([], found.slice(0, MOST_MATCHES), Math.max(0, found.length - MOST_MATCHES));
  const kinds = series(
    TOPIC_KINDS.map((kind) => `${kind}s`),
    Infinity,
    "or",
  );
  throw new InputError(
    `nothing is known about "${truncate(maskMessage(asked), 80)}". Try fewer words, or list the ${kinds}.`,
  );
});
