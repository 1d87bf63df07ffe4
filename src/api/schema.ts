import { givenVersion, isVendorBuild } from "../catalog/version.js";
import { present } from "../core/collections.js";
import { InputError } from "../core/errors.js";
import { SCHEMA_VERSION } from "../core/report.js";
import { gatherEvidence, noEvidenceError } from "../evidence/gather.js";
import { readConfig } from "../evidence/read.js";
import { roleByFileName } from "../evidence/schema-roles.js";
import type { OpenOptions } from "../io/open.js";
import { libraryCall } from "../privacy/exit.js";
import type { Table } from "../readers/hudi/table.js";
import type { Column, Schema } from "../readers/text/model.js";
import { avroColumns } from "../readers/text/schema/avro.js";
import { findSchemaMode, judgeChanges, triedReleaseFor, withoutMetaColumns } from "../rules/schema/index.js";
import type { SchemaDiffReport, SchemaSide } from "../rules/schema/report.js";
import { VERDICTS } from "../rules/schema/verdict.js";

export interface SchemaDiffOptions extends OpenOptions {
  /**
   * The writer's release. If neither this nor a log gives it, each verdict is one on which all the releases that were
   * tried agree.
   */
  hudiVersion?: string;
  /** The location of the writer's config, for its schema settings. Without it they are at their defaults. */
  props?: string;
}

const WANTED = "a table, a schema failure's trace, or a schema as Avro, Spark JSON, DDL or printSchema text";

type Candidate = Pick<Schema, "role" | "columns"> & { form: string };

/** The schemas in one input, any of which may serve as the table's or as the incoming one. */
interface Source {
  location: string;
  schemas: Candidate[];
  tableVersion: number | null;
  hudiVersion: string | null;
  warnings: string[];
}

/**
 * Compares two schemas, each from a schema file, a table or a failure that prints both, and says what an upsert would
 * make of each change. Without `incoming`, both come from the first input.
 */
export const diffSchemas = libraryCall(async function diffSchemas(
  table: string,
  incoming?: string,
  options: SchemaDiffOptions = {},
): Promise<SchemaDiffReport> {
  const given = givenVersion(options.hudiVersion);
  const first = await readSource(table, options);
  if (incoming === undefined && first.schemas.length < 2) {
    throw new InputError(`${table} holds one schema. Give the incoming one after it.`);
  }
  const second = incoming === undefined || incoming === table ? first : await readSource(incoming, options);
  const [before, after] = [pickSchema(first, "table"), pickSchema(second, "incoming")];
  const version = given ?? second.hudiVersion ?? first.hudiVersion;
  const { settings } = options.props === undefined ? { settings: [] } : await readConfig(options.props, options);
  const changes = judgeChanges(before.columns, after.columns, { settings, version, tableVersion: first.tableVersion });
  changes.sort((a, b) => VERDICTS.indexOf(a.verdict) - VERDICTS.indexOf(b.verdict));
  return {
    schemaVersion: SCHEMA_VERSION,
    kind: "schema-diff",
    table: before.side,
    incoming: after.side,
    hudiVersion: version,
    release: triedReleaseFor(version),
    mode: findSchemaMode(settings),
    verdict: changes[0]?.verdict ?? "accepted",
    changes,
    warnings: [
      ...new Set([...first.warnings, ...second.warnings]),
      ...doubtsAboutOrder(first, second),
      ...(version === null ? [] : doubtsAbout(version)),
    ],
  };
});

function doubtsAboutOrder(first: Source, second: Source): string[] {
  const isTables = ({ schemas }: Source): boolean =>
    schemas.every(({ role, columns }) => role === "table" || withoutMetaColumns(columns).length < columns.length);
  const [ofFirst, ofSecond] = [first, second].map(({ location }) => roleByFileName(location));
  const namesSaySo = ofFirst !== ofSecond && (ofFirst === "incoming" || ofSecond === "table");
  if (isTables(first) || !(isTables(second) || namesSaySo)) return [];
  return [
    `${second.location} looks like the table's schema, but it was given second and is judged as the incoming one. Give the table's first.`,
  ];
}

function doubtsAbout(version: string): string[] {
  return [
    !triedReleaseFor(version) && `Hudi ${version} was not tried. The verdicts are those that the tried releases share.`,
    isVendorBuild(version) && `${version} is a vendor's build, which may accept more than Apache's release.`,
  ].filter(present);
}

async function readSource(location: string, options: OpenOptions): Promise<Source> {
  const evidence = await gatherEvidence([location], { ...options, wanted: WANTED });
  const [table, otherTable] = evidence.tables.map((each) => each.table);
  if (otherTable) throw new InputError(`${location} holds more than one table. Give one.`);
  const schemas = table ? [await storedSchema(table, location)] : evidence.schemas;
  if (schemas.length === 0) throw noEvidenceError(evidence, WANTED);
  return {
    location,
    schemas,
    tableVersion: table?.properties.version ?? null,
    hudiVersion: evidence.logs.map(({ hudiVersion }) => hudiVersion).find(present) ?? null,
    warnings: [...evidence.warnings, ...(table?.warnings ?? [])],
  };
}

async function storedSchema(table: Table, location: string): Promise<Candidate> {
  const stored = await table.schema();
  if (!stored)
    throw new InputError(`No commit of ${location} has a schema that can be read. Give the schema as a file.`);
  const form = stored.time ? `commit ${stored.time}` : "as created";
  return { form, role: "table", columns: avroColumns(JSON.parse(stored.schema)) };
}

/** An input's only schema or, of several, the last that is labelled with the role. */
function pickSchema({ location, schemas }: Source, role: Schema["role"]): { side: SchemaSide; columns: Column[] } {
  const schema = schemas.length === 1 ? schemas[0] : schemas.findLast((candidate) => candidate.role === role);
  if (!schema) {
    throw new InputError(
      `${location} holds several schemas, and none is labelled "${role} schema". Give each in a file.`,
    );
  }
  const columns = withoutMetaColumns(schema.columns);
  return { side: { source: location, readAs: schema.form, columns: columns.length }, columns };
}
