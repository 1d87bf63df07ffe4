// The JSON that Hudi's HoodieTableHealthChecker and HoodieTableLayoutAnalyzer print among their log lines.

import { asFields, asList, asNumber, asString, asStrings, type Fields } from "../../core/json.js";
import { withoutLogLines } from "./log/line.js";
import type { HealthCheckerReport, LayoutAnalyzerReport, ReportedCheck, SourceLine } from "./model.js";
import { findJsonObjects } from "./plain/json.js";
import { keepLineBreaks, LineIndex } from "./plain/lines.js";

export interface ToolReports {
  healthReports: HealthCheckerReport[];
  layoutReports: LayoutAnalyzerReport[];
  /** The lines on which a report starts that is not valid JSON. */
  broken: number[];
  /** The text without the reports, whose echo of the config is not a config. */
  rest: string;
}

const SIGN = /"(?:overallStatus|tableSizeStats)"/;

export function parseToolReports(original: string, source: string): ToolReports {
  const reports: ToolReports = { healthReports: [], layoutReports: [], broken: [], rest: original };
  if (!SIGN.test(original)) return reports;
  const text = withoutLogLines(original);
  const lines = new LineIndex(text);
  const kept = original.split("\n");
  for (const { value, text: json, offset } of findJsonObjects(text)) {
    if (!SIGN.test(json)) continue;
    const place = { source, line: lines.lineAt(offset) };
    if (!value) reports.broken.push(place.line);
    else if (Array.isArray(value.checks)) reports.healthReports.push(parseHealthReport(value, place));
    else if ("tableSizeStats" in value) reports.layoutReports.push(parseLayoutReport(value, place));
    kept.fill("", place.line - 1, place.line + keepLineBreaks(json).length);
  }
  return { ...reports, rest: kept.join("\n") };
}

function parseChecks(value: unknown): ReportedCheck[] {
  return asList(value)
    .map(asFields)
    .map((check) => ({
      name: asString(check.name) ?? "",
      status: asString(check.status)?.toUpperCase() ?? "",
      summary: asString(check.summary) ?? "",
      findings: asStrings(check.findings),
      effectiveConfigs: Object.fromEntries(
        Object.entries(asFields(check.effectiveConfigs)).map(([key, value]) => [
          key,
          asString(value) ?? JSON.stringify(value),
        ]),
      ),
    }));
}

function parseHealthReport(json: Fields, place: SourceLine): HealthCheckerReport {
  return {
    ...place,
    basePath: asString(json.basePath),
    tableType: asString(json.tableType),
    overallStatus: asString(json.overallStatus)?.toUpperCase() ?? "",
    checks: parseChecks(json.checks),
    errors: asStrings(json.errors),
  };
}

function parseLayoutReport(json: Fields, place: SourceLine): LayoutAnalyzerReport {
  const skew = asFields(json.skew);
  return {
    ...place,
    basePath: asString(json.basePath),
    metadataTableEnabled: typeof json.mdtEnabled === "boolean" ? json.mdtEnabled : null,
    partitions: asNumber(json.numPartitions),
    files: asNumber(json.totalFiles),
    bytes: asNumber(json.totalBytes),
    medianFileBytes: asNumber(asFields(json.tableSizeStats).median),
    skew: asNumber(skew.cv),
    largestPartitionShare: asNumber(skew.largestPartitionShare),
    detectors: parseChecks(asFields(json.tableCharacteristics).detectors),
  };
}
