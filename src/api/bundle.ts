import { type ArchiveFormat, type ArchiveMember, packArchive } from "../bundle/archive.js";
import { type LogEntry, refuseOversizedLog } from "../bundle/event-log.js";
import { type PackedPart, packInputs } from "../bundle/parts.js";
import type { BundledFile, BundleReport } from "../bundle/report.js";
import { productVersion } from "../core/data.js";
import { InputError } from "../core/errors.js";
import { SCHEMA_VERSION } from "../core/report.js";
import { gatherEntries, gatherEvidence } from "../evidence/gather.js";
import type { Entry } from "../io/entry.js";
import { memoryFile } from "../io/memory.js";
import { folderFromFiles } from "../io/tree.js";
import { libraryCall, maskReport } from "../privacy/exit.js";
import { learnFields } from "../privacy/fields.js";
import { Redaction } from "../privacy/redaction.js";
import { BUNDLE_FORMAT, BUNDLE_VERSION, MANIFEST } from "../readers/bundle/parts.js";
import { renderMarkdown } from "../render/markdown.js";
import { view } from "../render/views/diagnose.js";
import { diagnoseEvidence } from "../reports/diagnose/diagnose.js";
import type { LazyDiagnosisReport } from "../reports/diagnose/report.js";
import { type DiagnoseOptions, refuseBadOptions } from "./diagnose.js";

export type { BundleReport };

export interface BundleOptions extends DiagnoseOptions {
  /** The default is `tgz`, a gzipped tar. */
  format?: ArchiveFormat | undefined;
}

export interface Bundle {
  /** `diagnose`, `phases` and the table calls read it as they do the original evidence. */
  archive: Uint8Array;
  report: BundleReport;
}

const REPLACED = [
  "buckets and paths",
  "hosts and addresses",
  "users and accounts",
  "literals, keys and partition values",
  "every word that is not Hudi's or Spark's",
];

/** Each stage adds about 900 bytes to the JSON report, and V8 cannot hold a string of over 512 MiB. */
const MOST_STAGES_IN_REPORT = 250_000;

/** Packs the redacted evidence and its diagnosis. It takes the options of `diagnose`. */
export const bundle = libraryCall(async function bundle(
  locations: string[],
  options: BundleOptions = {},
): Promise<Bundle> {
  refuseBadOptions(options);
  if (![undefined, "tgz", "tar", "zip"].includes(options.format))
    throw new InputError(`A bundle's format is tgz, tar or zip, and not ${options.format}.`);
  const redaction = new Redaction();
  const entries = new Map<string, LogEntry>();
  const evidence = await gatherEvidence(locations, {
    ...options,
    beforeEventLog: refuseOversizedLog,
    onInput: (input) => entries.set(input.location, input),
  });
  const original = await diagnoseEvidence(evidence, options);
  await redaction.learn(evidence);
  learnFields(redaction.names, original);
  const parts = await packInputs(redaction.names, evidence, entries);

  // The stored report is made from the redacted evidence. So it cannot reveal more than that evidence does, and it
  // shows what redaction lost.
  const diagnosis = maskReport(await diagnoseEvidence(await gatherEntries([asBundleFolder(parts)]), options));
  const all = [...parts, ...reportParts(diagnosis)];
  const { id, title } = diagnosis.attribution;
  const contents = {
    files: all.map(describePart),
    replaced: { kinds: REPLACED, values: redaction.names.hidden },
    attribution: { id, title },
    warnings: [...original.warnings.map((warning) => redaction.text(warning)), ...differences(original, diagnosis)],
  };
  const archive = packArchive([makeManifest(contents), ...all], options.format);
  const report = {
    schemaVersion: SCHEMA_VERSION,
    kind: "bundle",
    version: BUNDLE_VERSION,
    bytes: archive.length,
  } as const;
  return { archive, report: { ...report, ...contents } };
});

const describePart = ({ name, content, kept, removed }: PackedPart): BundledFile => ({
  name,
  bytes: content.length,
  kept,
  removed,
});
const jsonBytes = (value: unknown): Buffer => Buffer.from(`${JSON.stringify(value, null, 1)}\n`);

function makeManifest(contents: Pick<BundleReport, "files">): ArchiveMember {
  const format = { format: BUNDLE_FORMAT, version: BUNDLE_VERSION, madeBy: `hudi-rca ${productVersion()}` };
  return { name: MANIFEST, content: jsonBytes({ ...format, ...contents }) };
}

function asBundleFolder(parts: PackedPart[]): Entry {
  const files = [makeManifest({ files: parts.map(describePart) }), ...parts].map(({ name, content }) => ({
    path: name,
    file: memoryFile({ name, location: name, modified: null }, content),
  }));
  return folderFromFiles("bundle", files);
}

function reportParts(diagnosis: LazyDiagnosisReport): PackedPart[] {
  const isLong = (diagnosis.phases?.stages.length ?? 0) > MOST_STAGES_IN_REPORT;
  const json = Buffer.from(JSON.stringify(isLong ? { ...diagnosis, phases: null } : diagnosis));
  const removed = isLong ? ["the phases of so long a run, which `hudi-rca phases` gives from the event log above"] : [];
  const markdown = Buffer.from(renderMarkdown(view(diagnosis)));
  return [
    { name: "report.md", content: markdown, kept: "the diagnosis of the files above", removed: [] },
    { name: "report.json", content: json, kept: "the same, as JSON", removed },
  ];
}

function differences(original: LazyDiagnosisReport, bundled: LazyDiagnosisReport): string[] {
  const [was, is] = [original, bundled].map(({ attribution }) => attribution.id ?? "no pattern");
  return was === is
    ? []
    : [`The original evidence gives ${was}, but after redaction it gives ${is}. Say so when you share it.`];
}
