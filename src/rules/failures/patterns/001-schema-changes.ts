// Names the columns behind a schema failure, and the commits that changed them.
import { present } from "../../../core/collections.js";
import type { Pointer } from "../../../core/finding.js";
import { series, shellWord } from "../../../core/format.js";
import type { Table } from "../../../readers/hudi/table.js";
import type { Column } from "../../../readers/text/model.js";
import { avroColumns } from "../../../readers/text/schema/avro.js";
import { changeText, diffColumns, judgeChanges, typeText } from "../../schema/index.js";
import { type Claim, claim, type Facts, type PatternMatch } from "../facts.js";
import type { PatternCode, Refinement } from "../pattern-code.js";

const RETYPED = "HUDI-RCA-001";
const DROPPED = "HUDI-RCA-003";
const MOST_COLUMNS = 10;
const MOST_COMMITS = 5;

export const schemaChanges: PatternCode = {
  ids: [RETYPED, DROPPED, "HUDI-RCA-004", "HUDI-RCA-108", "HUDI-RCA-111"],
  refine: refineBySchemas,
};

async function refineBySchemas(facts: Facts, { id, variant, details }: PatternMatch): Promise<Refinement> {
  const { tableColumns, incomingColumns, settings, hudiVersion, failure } = facts;
  if (failure?.phase === "compaction") return deferredFailure(facts.table, failure.at);
  if (!tableColumns) return {};
  if (!incomingColumns) return variant === "decimal" ? decimalColumns(tableColumns, schemaSources(facts)) : {};

  const changes = judgeChanges(tableColumns, incomingColumns, { settings, version: hudiVersion?.value ?? null }).filter(
    ({ fix }) => fix !== null,
  );
  const sources = schemaSources(facts);
  const reasons = changes
    .slice(0, MOST_COLUMNS)
    .map((change) => claim(`${changeText(change)} ${change.fix}`, ...sources));
  if (changes.length > 1) {
    reasons.push(claim(`Hudi stops at the first difference, and all ${changes.length} need mending.`, ...sources));
  }
  reasons.push(...diffOffer(facts));
  const restates = changes.some(({ path }) => variant === "unnamed" || path === details.column);
  const dropped = changes.some(({ kind }) => kind === "dropped" || kind === "letter-case");
  const retyped = changes.some(({ kind }) => kind === "retyped");
  if (variant === "unnamed" && retyped && !dropped) return { reasons, restates, settled: true, id: RETYPED };
  return { reasons, restates, settled: id === RETYPED ? retyped : id === DROPPED ? dropped : changes.length > 0 };
}

/**
 * Suggests `schema diff` when the trace or log prints both schemas, so that the user need not copy them out. It is not
 * suggested for stdin, which cannot be read again.
 */
function diffOffer({ evidence, failure }: Facts): Claim[] {
  if (failure?.at.kind !== "line" || failure.at.source === "stdin") return [];
  const { source } = failure.at;
  const roles = evidence.schemas.filter((schema) => schema.source === source).map(({ role }) => role);
  if (!roles.includes("table") || !roles.includes("incoming")) return [];
  return [claim(`\`hudi-rca schema diff ${shellWord(source)}\` compares the two schemas in it.`, failure.at)];
}

/** Avro's message gives no column, so the table's schema narrows it down. */
function decimalColumns(columns: Column[], sources: Pointer[]): Refinement {
  const decimals = columns
    .filter(({ type }) => type.kind === "decimal")
    .map(({ name, type }) => `\`${name}\` ${typeText(type)}`);
  return decimals.length > 0
    ? { reasons: [claim(`The table's decimal columns are ${series(decimals, MOST_COLUMNS)}.`, ...sources)] }
    : {};
}

function schemaSources({ evidence, table }: Facts): Pointer[] {
  const paths = [...evidence.schemas.map(({ source }) => source), evidence.schemas.length < 2 && table?.location];
  return [...new Set(paths.filter(present))].map((path) => ({ kind: "file", path }));
}

/** On Merge-on-Read a bad write succeeds, since it only appends to a log. Compaction is the first to read it back. */
async function deferredFailure(table: Table | null, at: Pointer): Promise<Refinement> {
  const lead = claim(
    "Compaction only met the fault. The write that caused it committed earlier, perhaps in another job: look at the writes since the last compaction, and at what changed upstream.",
    at,
  );
  const commits = table ? (await describeSchemaCommits(table)).slice(-MOST_COMMITS) : [];
  return { reasons: [lead, ...commits], settled: commits.length > 0 };
}

async function describeSchemaCommits(table: Table): Promise<Claim[]> {
  const versions = (await table.schemaChanges()).map(({ time, schema }) => ({
    time,
    columns: avroColumns(JSON.parse(schema)),
  }));
  return versions.flatMap(({ time, columns }, index) => {
    const changes = diffColumns(versions[index - 1]?.columns ?? columns, columns);
    if (time === null || changes.length === 0) return [];
    const described = changes.map(({ path, kind }) => `\`${path}\` ${kind.replace("-", " ")}`);
    return claim(`Commit ${time} changed the schema: ${series(described)}.`, { kind: "instant", time });
  });
}
