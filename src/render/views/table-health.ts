import { groupBy, present, unique } from "../../core/collections.js";
import { count, duration, number, series, size, timestamp } from "../../core/format.js";
import type { PendingInstant } from "../../derive/table/model.js";
import type { Blocker, CheckResult, HealthReport } from "../../reports/table/health/report.js";
import {
  type Block,
  type Cell,
  facts,
  heading,
  listSection,
  note,
  right,
  type Span,
  section,
  type Text,
  toned,
  type View,
} from "../view.js";
import { firstRows, titleOf } from "./table-parts.js";

export function view(report: HealthReport, { verbose = false }: { verbose?: boolean }): View {
  const { tableName, basePath, tableType, tableVersion, blocker, checks, errors, pending, waste } = report;
  const explained = new Set([blocker?.check, ...(blocker?.chain ?? []).map(({ check }) => check)]);
  const others = checks.filter(({ name, status }) => status === "UNHEALTHY" && !explained.has(name));
  return {
    title: titleOf({ name: tableName, location: basePath, type: tableType, version: tableVersion }, "health"),
    verdict: verdictOf(report),
    blocks: [
      ...(blocker ? blockerBlocks(blocker, checks) : []),
      ...listSection("Also unhealthy", others.map(faultLines)),
      ...section("Waste", waste?.findings.length && { kind: "findings", findings: waste.findings }),
      ...listSection(
        "Checks that failed to run",
        errors.map((error) => [error]),
      ),
      ...section("Pending instants", ...firstRows(PENDING_COLUMNS, pending, pendingRow)),
      ...section(blocker ? "Other checks" : "Checks", ...statusTable(checks)),
      ...(verbose ? checks.flatMap(measurements) : []),
      ...caveats(report).map(note),
    ],
  };
}

const isOpen = ({ needs }: CheckResult): boolean => needs !== null;

function verdictOf({ blocker, checks, errors, waste }: HealthReport): NonNullable<View["verdict"]> {
  if (blocker) return { text: `Unhealthy. ${blocker.summary}`, tone: "bad" };
  const [wasted] = waste?.findings ?? [];
  if (wasted) return { text: `Wasteful. ${wasted.title}`, tone: "warn" };
  const passed = checks.filter(({ status }) => status === "HEALTHY").length;
  const open = [...checks.filter(isOpen).map(({ name }) => name), ...errors.map((error) => error.split(":")[0] ?? "")];
  const doubted = checks.find(({ doubt }) => doubt);
  if (doubted) return { text: `Not settled: ${doubted.name}. ${doubted.doubt}`, tone: "warn" };
  if (passed === 0) return { text: "No verdict: no check could be made on this input.", tone: "warn" };
  const passes = count(passed, "check passes", "checks pass");
  if (open.length === 0) return { text: `Healthy: ${passes}.`, tone: "good" };
  return {
    text: `Only partly checked. Not settled: ${series(open, 4)}. ${count(passed, "other check passes", "other checks pass")}.`,
    tone: "warn",
  };
}

function blockerBlocks({ check, chain, pattern, action, pending, summary }: Blocker, checks: CheckResult[]): Block[] {
  const notesOf = (name: string): string[] => checks.find((result) => result.name === name)?.findings ?? [];
  const rows: ([string, Text] | false | null)[] = [
    ["Check", check],
    ...notesOf(check).map((text): [string, Text] => ["", text]),
    pending && !summary.includes(pending.why) && ["Its writer", pending.why],
    ...chain.map((link): [string, Text] => ["So", [toned("strong", `${link.check}: `), link.summary]]),
    action !== null && ["Way out", action],
    pattern !== null && ["More", `\`hudi-rca explain ${pattern}\``],
  ];
  return [heading("Mend this first"), { kind: "facts", rows: rows.filter(present) }];
}

function faultLines({ name, summary, findings, action, causedBy }: CheckResult): Text[] {
  const next = causedBy ? `This follows from \`${causedBy}\`.` : action;
  return [[toned("bad", `${name}: `), summary], ...findings, next].filter(present);
}

const PENDING_COLUMNS = [
  "instant",
  "kind",
  "state",
  right("age"),
  right("writes since"),
  right("plan"),
  "heartbeat",
  "its job",
];
const JOBS = {
  alive: toned("good", "recently at work"),
  gone: toned("bad", "gone"),
  unknown: toned("warn", "not known"),
};

function pendingRow({ time, kind, state, ageMs, laterWrites, planBytes, heartbeat, writer }: PendingInstant): Cell[] {
  const [age, plan] = [ageMs ? duration(ageMs) : "", planBytes ? size(planBytes) : ""];
  return [time, kind, state, age, number(laterWrites), plan, heartbeat, JOBS[writer]];
}

/** What is still open comes first, and a reason that several checks share is given once. */
function statusTable(checks: CheckResult[]): Block[] {
  const rest = checks
    .filter(({ status }) => status !== "UNHEALTHY")
    .sort((a, b) => Number(isOpen(b)) - Number(isOpen(a)));
  const rows = [...groupBy(rest, (check) => [check.summary, ...check.findings].join(" "))].flatMap(([text, alike]) =>
    alike.map((check, index) => [statusOf(check), check.name, index === 0 ? text : toned("dim", "The same.")]),
  );
  return rows.length > 0 ? [{ kind: "table", columns: [{ title: "" }, { title: "" }, { title: "" }], rows }] : [];
}

function statusOf(check: CheckResult): Span {
  if (check.status === "HEALTHY") return toned("good", "healthy");
  return isOpen(check) ? toned("warn", "skipped") : toned("dim", "n/a");
}

function measurements({ name, effectiveConfigs }: CheckResult): Block[] {
  const rows = Object.entries(effectiveConfigs);
  return section(name, rows.length > 0 && facts(...rows));
}

function caveats({ checks, coverage, asOf, pending, engine }: HealthReport): string[] {
  const needs = unique(checks.map((check) => check.needs).filter(present));
  const keys = needs.filter((need) => /^\w+(\.\w+)+$/.test(need));
  const inputs = needs.filter((need) => !keys.includes(need));
  const sampled = [
    coverage && coverage.partitionsListed !== coverage.partitions && count(coverage.partitionsListed, "partition"),
    coverage &&
      coverage.commitsRead > 0 &&
      coverage.commitsRead < coverage.commits &&
      `the newest ${count(coverage.commitsRead, "commit")}`,
  ].filter(present);
  return [
    engine === "flink" && "Flink writes this table, so its defaults apply.",
    keys.length > 0 &&
      `To settle more, give ${series(keys.map((key) => `\`${key}\``))} with \`--props\` or \`--hoodie-conf\`. If the writer does not set ${keys.length > 1 ? "them" : "it"}, add \`--apply-all-defaults\`.`,
    inputs.length > 0 && `The skipped checks need ${inputs.join("; ")}.`,
    sampled.length > 0 && `The checks on files looked at a sample: ${series(sampled)}. \`--full-scan\` looks at all.`,
    asOf.basis === "last-activity" &&
      asOf.time !== null &&
      pending.length > 0 &&
      `This looks like a copy, so ages run to its last activity, ${timestamp(asOf.time)}.`,
  ].filter(present);
}
