// Parses the lines of an event log without the parts that a bundle has no use for, which are over half of a log. The
// scanner skips the same lists (`scan/holes.ts`), but it gives only the few fields of a record, and a bundle keeps more.
import { asFields, asList, type Fields, isFields, numberOrZero, parseJson } from "../core/json.js";
import { attemptKey, parseEvent } from "../readers/spark/event-fields.js";

/**
 * A list in one kind of event, with the texts that open and close it. Both have quotes that are not escaped, so neither
 * can lie inside a string.
 */
interface UnusedList {
  event: string;
  start: string;
  end: string;
}

const unusedList = (kind: string, start: string, end: string): UnusedList => ({
  event: `{"Event":"SparkListener${kind}",`,
  start,
  end,
});

const UNUSED_LISTS = [
  unusedList("TaskEnd", '"Accumulables":[', ']},"Task '),
  // Each stage that runs is described again by its own events.
  unusedList("JobStart", '"Stage Infos":[', '],"Stage IDs":'),
  // The stage's start has listed the same RDDs.
  unusedList("StageCompleted", '"RDD Info":[', '],"Parent IDs":'),
];

const PROPERTIES = ',"Properties":';
const HAS_PROPERTIES = /^\{"Event":"SparkListener(?:JobStart|StageSubmitted)",/;

/** Give it the lines of one log, in order. A line that is laid out in any other way than Spark's is parsed whole. */
export class LeanEventParser {
  /** The stages whose start has listed their RDDs, and that have not ended. */
  readonly #described = new Set<number>();
  #properties: { text: string; parsed: unknown } = { text: "", parsed: null };

  /** `null` for a line that is not an event. Events that follow one another can share one object of `Properties`. */
  parse(line: string): Fields | null {
    const lean = withoutUnusedList(line);
    const event = this.#parseSharingProperties(lean) ?? parseEvent(lean) ?? parseEvent(line);
    const stage = asFields(event?.["Stage Info"]);
    const key = attemptKey(numberOrZero(stage["Stage ID"]), numberOrZero(stage["Stage Attempt ID"]));
    if (event?.Event === "SparkListenerStageSubmitted" && asList(stage["RDD Info"]).length > 0)
      this.#described.add(key);
    const lacksStart = event?.Event === "SparkListenerStageCompleted" && !this.#described.delete(key);
    return lacksStart ? parseEvent(line) : event;
  }

  /** A job and all its stages have the same properties, which Spark writes last. */
  #parseSharingProperties(line: string): Fields | null {
    const at = HAS_PROPERTIES.test(line) ? line.indexOf(PROPERTIES) : -1;
    const event = at > 0 && line.endsWith("}") && parseEvent(`${line.slice(0, at)}}`);
    if (!event) return null;
    const text = line.slice(at + PROPERTIES.length, -1);
    if (text !== this.#properties.text) this.#properties = { text, parsed: parseJson(text) };
    event.Properties = this.#properties.parsed;
    return isFields(event.Properties) ? event : null;
  }
}

function withoutUnusedList(line: string): string {
  const list = UNUSED_LISTS.find(({ event }) => line.startsWith(event));
  if (!list) return line;
  const start = line.indexOf(list.start);
  const end = start < 0 ? -1 : line.indexOf(list.end, start);
  // A line that runs into the next one, after a cut or a stretch of zeroed sectors inside the list, must stay damaged.
  if (end < 0 || line.includes('Event":"', start) || line.includes("\0", start)) return line;
  return line.slice(0, start + list.start.length) + line.slice(end);
}
