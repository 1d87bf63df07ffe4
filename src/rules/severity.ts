import type { Finding, Severity } from "../core/finding.js";

/** The severities, from the most serious to the least. */
export const SEVERITIES: readonly Severity[] = ["critical", "warning", "info"];
/** For sorting: what the evidence shows comes before what it only suggests. */
export const factsFirst = (a: Finding, b: Finding): number => Number(a.unconfirmed ?? 0) - Number(b.unconfirmed ?? 0);
export const gravestFirst = (a: Finding, b: Finding): number =>
  SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity);
