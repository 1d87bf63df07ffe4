import type { Report } from "../../core/report.js";
import type { Topic, TopicLink } from "./topics.js";

export interface ExplainReport extends Report<"explanation"> {
  query: string | null;
  /** The topics that the query names, in full. */
  topics: Topic[];
  /**
   * When the query names no topic, this has the results of a search with the best first, or else all topics of the kind
   * that was asked for.
   */
  matches: TopicLink[];
  /** The matches of a search that were left out. */
  moreMatches: number;
}
