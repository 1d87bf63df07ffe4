import { givenVersion } from "../catalog/version.js";
import { present } from "../core/collections.js";
import { SCHEMA_VERSION } from "../core/report.js";
import { gatherEvidence } from "../evidence/gather.js";
import type { OpenOptions } from "../io/open.js";
import { libraryCall } from "../privacy/exit.js";
import { diagnoseFacts } from "../reports/diagnose/diagnose.js";
import { type FactOptions, gatherDiagnosisFacts } from "../reports/diagnose/facts.js";
import { type ReproReport, reproduce, reproducibleIds } from "../reports/repro/reproduce.js";

export interface ReproOptions extends OpenOptions, FactOptions {
  /** For evidence that does not show it. */
  sparkVersion?: string;
}

/** Diagnoses the evidence, and gives a PySpark script that shows the fault and its fix on invented rows. */
export const repro = libraryCall(async function repro(
  locations: string[],
  options: ReproOptions = {},
): Promise<ReproReport> {
  const hudiVersion = givenVersion(options.hudiVersion) ?? undefined;
  const givenSpark = givenVersion(options.sparkVersion, "Spark");
  const evidence = await gatherEvidence(locations, options);
  const facts = await gatherDiagnosisFacts(evidence, { ...options, hudiVersion });
  const { attribution, candidates, findings, warnings } = await diagnoseFacts(facts);
  const others = facts.failure || attribution.id ? [] : [...findings, ...candidates];
  const silent = others.find(({ id }) => reproducibleIds().includes(id));
  if (silent) warnings.push(`The evidence allows ${silent.id}, but does not establish it.`);
  const sparkVersions = [
    givenSpark,
    facts.run?.run.application.sparkVersion,
    ...evidence.logs.map((log) => log.sparkVersion),
  ];
  const result = reproduce(attribution.id ?? silent?.id ?? null, {
    settings: facts.settings,
    tableProperties: facts.tableProperties ?? [],
    tableColumns: facts.tableColumns,
    incomingColumns: facts.incomingColumns,
    message: facts.failure?.trace.chain.map(({ message }) => message).join("\n") ?? "",
    hudiVersion: facts.hudiVersion?.value ?? null,
    sparkVersion: sparkVersions.find(present) ?? null,
  });
  return { schemaVersion: SCHEMA_VERSION, kind: "reproduction", ...result, warnings };
});
