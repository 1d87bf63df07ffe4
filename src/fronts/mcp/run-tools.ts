import { z } from "zod";
import { compare } from "../../api/compare.js";
import { checkConfig } from "../../api/config.js";
import { diagnose } from "../../api/diagnose.js";
import { explain } from "../../api/explain.js";
import { phases } from "../../api/phases.js";
import { diffSchemas } from "../../api/schema.js";
import { SYMPTOMS } from "../../catalog/patterns.js";
import { QUERY_ENGINES } from "../../catalog/query-engines.js";
import { InputError } from "../../core/errors.js";
import { SECOND } from "../../core/units.js";
import { view as compareView } from "../../render/views/compare.js";
import { view as configView } from "../../render/views/config.js";
import { view as diagnoseView } from "../../render/views/diagnose.js";
import { view as explainView } from "../../render/views/explain.js";
import { type Moment, view as phasesView } from "../../render/views/phases.js";
import { view as schemaView } from "../../render/views/schema.js";
import { defineTool, flag, type Tool, text, words } from "./tool.js";

const eventLog = z.string().describe("A Spark event log: a file, a rolling log's folder, or a zip");
const tables = words("Tables that the job wrote, to add what each commit wrote");
const hudiVersion = text("Such as 0.15.0, where the evidence does not show it");
const evidence = {
  paths: words("Files, folders, archives and tables, in any order"),
  texts: words("Pasted text, one item for each trace, config or schema"),
};

/** The locations of paths and pasted texts together, and the texts by their locations. */
function inputsOf(paths: string[] = [], pasted: string[] = []): { locations: string[]; texts: Map<string, string> } {
  const texts = new Map(pasted.map((item, at) => [pasted.length > 1 ? `pasted-${at + 1}` : "pasted", item]));
  return { locations: [...paths, ...texts.keys()], texts };
}

const momentAt = (seconds?: number): Moment | undefined =>
  seconds === undefined ? undefined : { afterMs: seconds * SECOND };

export const RUN_TOOLS: Tool[] = [
  defineTool({
    name: "diagnose",
    description:
      "Why a Hudi job failed or stalled. Start here, with all the evidence at once: traces, driver and executor logs, " +
      "thread dumps, writer configs, schemas, event logs and tables. The answer names any evidence that would settle more.",
    input: {
      ...evidence,
      symptom: z
        .enum(SYMPTOMS)
        .optional()
        .describe(
          "What the user sees, when nothing throws. duplicates, missing-rows and not-updated read the table's keys",
        ),
      reader: z.enum(QUERY_ENGINES).optional().describe("For stale-reads, the engine that runs the query"),
      hudiVersion,
    },
    run({ paths, texts: pasted, ...rest }, options) {
      const { locations, texts } = inputsOf(paths, pasted);
      return diagnose(locations, { ...rest, ...options, texts });
    },
    view: diagnoseView,
  }),
  defineTool({
    name: "phases",
    description: "Where the time of one Spark run went, by Hudi operation and phase, and what is worth changing.",
    input: {
      eventLog,
      tables,
      driverLog: text("The driver's log at level INFO, to name the time in which no task ran"),
      hudiVersion,
    },
    focus: {
      operation: z.coerce.string().optional().describe("Show one operation, by its number or its instant"),
      batch: z.int().optional().describe("Show one streaming batch"),
      stage: z.int().optional().describe("Show one stage, with the evidence for its phase"),
      stages: flag("List the stages"),
      since: z.number().optional().describe("Show from so many seconds into the run"),
      until: z.number().optional().describe("Show up to so many seconds into the run"),
    },
    run: ({ eventLog, ...rest }, options) => phases(eventLog, { ...rest, ...options }),
    view: (report, focus) =>
      phasesView(report, { ...focus, since: momentAt(focus.since), until: momentAt(focus.until) }),
  }),
  defineTool({
    name: "compare",
    description: "Why a run got slower: what changed between two event logs, and what accounts for the difference.",
    input: { before: eventLog, after: eventLog, tables, beforeVersion: hudiVersion, afterVersion: hudiVersion },
    run: ({ before, after, tables, beforeVersion, afterVersion }, options) =>
      compare(before, after, {
        ...options,
        before: { tables, hudiVersion: beforeVersion },
        after: { tables, hudiVersion: afterVersion },
      }),
    view: compareView,
  }),
  defineTool({
    name: "config_check",
    description:
      "Finds keys in a writer's config that are misspelled, renamed, unparseable or at odds with each other. " +
      "Add the table to find drift from it. Hudi ignores an unknown key silently, so check any config that you propose.",
    input: { ...evidence, hudiVersion },
    run({ paths, texts: pasted, ...rest }, options) {
      const { locations, texts } = inputsOf(paths, pasted);
      return checkConfig(locations, { ...rest, ...options, texts });
    },
    view: configView,
  }),
  defineTool({
    name: "schema_diff",
    description: "Each difference between a table's schema and an incoming one, and whether Hudi accepts it.",
    input: {
      table: z.string().describe("A table, or a file with its schema"),
      incoming: text("A file with Avro, Spark JSON, DDL or printSchema text"),
      incomingText: text("The same as pasted text"),
      props: text("A file with the writer's config, for its schema settings"),
      hudiVersion,
    },
    run({ table, incoming, incomingText, ...rest }, options) {
      const { locations, texts } = inputsOf(incoming ? [incoming] : [], incomingText ? [incomingText] : []);
      const [location, another] = locations;
      if (!location || another) throw new InputError("give either incoming or incomingText");
      return diffSchemas(table, location, { ...rest, ...options, texts });
    },
    view: schemaView,
  }),
  defineTool({
    name: "explain",
    description:
      "Explains a failure pattern (HUDI-RCA-003), ladder (L3), operation, phase, rule or config key, or searches for " +
      "words. Use it instead of recalling a key or a default. Reads no file.",
    input: {
      topic: z.string().describe("A name, some words, or a kind to list, such as patterns"),
      search: flag("Search even when the words name a topic"),
    },
    run: ({ topic, search }) => explain(topic, { search }),
    view: explainView,
  }),
];
