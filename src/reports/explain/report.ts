import type { Report } from "../../core/report.js";
import type { Topic, TopicLink } from "./topics.js";

export interface ExplainReport extends Report<"explanation"> {
  query: string | null;
  /** The topics that the query names, in full. */
  topics: Topic[];
  /** When it names none: what a search finds, the best first, or the topics of the kind asked for. */
  matches: TopicLink[];
  /** The matches of a search that were left out. */
  moreMatches: number;
}
