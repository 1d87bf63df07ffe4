import { present, unique } from "../../core/collections.js";
import { codeSeries, count, duration, number, series, size, timestamp } from "../../core/format.js";
import type { PendingInstant } from "../../derive/table/model.js";
import type { Blocker, CheckResult, HealthReport } from "../../reports/table/health/report.js";
import { CHECKS } from "../../rules/health/index.js";
import { answerFrom, changeLine, changeRow, findingsSection, stakeLines, stakeRows, taggedTitle } from "../findings.js";
import {
  type Answer,
  type Block,
  type Cell,
  facts,
  type LabelledRow,
  listSection,
  note,
  plain,
  presentRows,
  right,
  type Span,
  section,
  type Text,
  tableBlock,
  toned,
  type Verdict,
  type View,
  type ViewOptions,
} from "../view.js";
import { describeRule, everyCheck } from "./checks.js";
import { firstRows, tableTitle } from "./table-parts.js";

const MOST_NAMED = 2;

export function view(report: HealthReport, { verbose = false }: ViewOptions = {}): View {
  const { tableName, basePath, tableType, tableVersion, blocker, checks, errors, pending, waste } = report;
  const { verdict, answer } = conclusion(report);
  const explained = new Set([blocker?.check, ...(blocker?.chain ?? []).map(({ check }) => check)]);
  const others = checks.filter(({ name, status }) => status === "UNHEALTHY" && !explained.has(name));
  // A report has no waste when the user chose the checks, and then wants to see each of them.
  const listsChecks = verbose || waste === null;
  return {
    title: tableTitle({ name: tableName, location: basePath, type: tableType, version: tableVersion }, "health"),
    verdict,
    answer,
    blocks: [
      ...listSection("Also unhealthy", others.map(faultLines)),
      ...findingsSection("Waste", waste?.findings ?? [], answer?.finding),
      ...listSection("Checks that failed to run", errors),
      ...section("Pending instants", ...firstRows(PENDING_COLUMNS, pending, pendingRow)),
      ...(listsChecks
        ? section(blocker ? "Other checks" : "Checks", ...statusTable(checks))
        : remarks(checks, verdict)),
      ...(verbose ? [...checks.flatMap(measurements), ...everyCheck(waste?.checked ?? [], "Checks for waste")] : []),
      ...[unexamined(checks, answer), ...caveats(report)].filter(present).map(note),
    ],
  };
}

const isOpen = ({ needs }: CheckResult): boolean => needs !== null;
const isSettingKey = (need: string): boolean => /^\w+(\.\w+)+$/.test(need);

function conclusion({ blocker, checks, errors, waste }: HealthReport): { verdict: Verdict; answer?: Answer } {
  if (blocker) {
    const verdict: Verdict = { text: `Unhealthy. ${blocker.summary} [${blocker.check}]`, tone: "bad" };
    return { verdict, answer: blockerAnswer(blocker, checks) };
  }
  const [wasted] = waste?.findings ?? [];
  if (wasted)
    return { verdict: { text: `Wasteful. ${taggedTitle(wasted)}`, tone: "warn" }, answer: answerFrom(wasted) };
  const open = checks.filter(isOpen);
  const doubted = checks.find(({ doubt }) => doubt);
  const answer = { rows: howToSettle(doubted ? [doubted] : open) };
  if (doubted) return { verdict: { text: `Not settled. ${doubted.doubt} [${doubted.name}]`, tone: "warn" }, answer };
  const passed = checks.filter(({ status }) => status === "HEALTHY").length;
  if (passed === 0)
    return { verdict: { text: "No verdict: no check could be made on this input.", tone: "warn" }, answer };
  const passes = count(passed, "check passes", "checks pass");
  const unsettled = open.length + errors.length;
  if (unsettled === 0) return { verdict: { text: `Healthy: ${passes}.`, tone: "good" } };
  const text = `Only partly checked: ${passes}, and ${number(unsettled)} could not be made.`;
  return { verdict: { text, tone: "warn" }, answer };
}

function blockerAnswer(blocker: Blocker, checks: CheckResult[]): Answer {
  const { check, chain, pattern, action, changes, pending, summary } = blocker;
  const notes = checks.find(({ name }) => name === check)?.findings ?? [];
  const why = [...notes, pending && !summary.includes(pending.why) && pending.why].filter(present);
  const rows = presentRows(
    why.length > 0 && ["Why", why.join(" ")],
    action && ["Do", action],
    ...changes.map(changeRow),
    ...stakeRows(blocker),
    ...chain.map((link): LabelledRow => ["It causes", tagged(link.summary, link.check)]),
    pattern && ["More", `\`hudi-rca explain ${pattern}\``],
  );
  return { rows };
}

const tagged = (summary: string, check: string): Text => [summary, toned("dim", ` [${check}]`)];

/** Why checks could not be made, and what they need. */
function howToSettle(open: CheckResult[]): LabelledRow[] {
  const reasons = open.map(({ needs, summary }) =>
    isSettingKey(needs ?? "") ? "A table does not store the limits that its writer sets." : summary,
  );
  return presentRows(
    open.length > 0 && ["Why", unique(reasons).join(" ")],
    open.length > 0 && ["Do", whatToGive(open)],
  );
}

function whatToGive(open: CheckResult[]): string {
  const needs = unique(open.map((check) => check.needs).filter(present));
  const inputs = needs.filter((need) => !isSettingKey(need));
  const keys = needs.filter(isSettingKey);
  const sentences = [
    inputs.length > 0 && `The skipped checks need ${inputs.join("; ")}.`,
    keys.length > 0 &&
      `Give ${codeSeries(keys)} with \`--props\` or \`--hoodie-conf\`. If the writer does not set ${keys.length > 1 ? "them" : "it"}, add \`--apply-all-defaults\`.`,
  ];
  return sentences.filter(present).join(" ");
}

/** What the default view keeps of the checks that found no fault: their notes, and doubts that the verdict does not state. */
function remarks(checks: CheckResult[], verdict: Verdict): Block[] {
  const lines = checks
    .filter(({ status }) => status !== "UNHEALTHY")
    .flatMap(({ name, doubt, findings }) =>
      unique([doubt, ...findings])
        .filter(present)
        .filter((text) => !verdict.text.includes(text))
        .map((text) => [tagged(text, name)]),
    );
  return listSection("Worth knowing", lines);
}

/** One line on the checks that could not be made. What they need is left out where the answer has said it. */
function unexamined(checks: CheckResult[], answer?: Answer): string | null {
  const said = answer?.rows.map(([, text]) => plain(text)).join(" ") ?? "";
  const isInAnswer = ({ needs }: CheckResult): boolean => said.includes(needs ?? "");
  const open = checks.filter((check) => isOpen(check) && !(check.doubt && isInAnswer(check)));
  if (open.length === 0) return null;
  const named = open.slice(0, MOST_NAMED).map(({ name }) => describeRule(name, CHECKS));
  const more = open.length > MOST_NAMED && `and ${number(open.length - MOST_NAMED)} more, which \`--verbose\` lists`;
  const needs = whatToGive(open.filter((check) => !isInAnswer(check)));
  return `Not examined: ${[...named, more].filter(present).join("; ")}. ${needs}`.trim();
}

function faultLines(check: CheckResult): Text[] {
  const { name, summary, findings, action, changes, causedBy } = check;
  const next = causedBy
    ? [`This follows from ${describeRule(causedBy, CHECKS)}.`]
    : [action, ...changes.map(changeLine), ...stakeLines(check)];
  return [[toned("bad", summary), toned("dim", ` [${name}]`)], ...findings, ...next].filter(present);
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

/** What is still open comes first. */
function statusTable(checks: CheckResult[]): Block[] {
  const rows = checks
    .filter(({ status }) => status !== "UNHEALTHY")
    .sort((a, b) => Number(isOpen(b)) - Number(isOpen(a)))
    .map((check) => [statusOf(check), check.name, [check.summary, ...check.findings].join(" ")]);
  return rows.length > 0 ? [tableBlock(["", "", ""], rows)] : [];
}

function statusOf(check: CheckResult): Span {
  if (check.status === "HEALTHY") return toned("good", "healthy");
  return isOpen(check) ? toned("warn", "skipped") : toned("dim", "n/a");
}

function measurements({ name, effectiveConfigs }: CheckResult): Block[] {
  const rows = Object.entries(effectiveConfigs);
  return section(name, rows.length > 0 && facts(...rows));
}

function caveats({ coverage, asOf, pending, engine }: HealthReport): string[] {
  const sampled = [
    coverage && coverage.partitionsListed !== coverage.partitions && count(coverage.partitionsListed, "partition"),
    coverage &&
      coverage.commitsRead > 0 &&
      coverage.commitsRead < coverage.commits &&
      `the newest ${count(coverage.commitsRead, "commit")}`,
  ].filter(present);
  return [
    engine === "flink" && "Flink writes this table, so its defaults apply.",
    sampled.length > 0 && `The checks on files looked at a sample: ${series(sampled)}. \`--full-scan\` looks at all.`,
    asOf.basis === "last-activity" &&
      asOf.time !== null &&
      pending.length > 0 &&
      `This looks like a copy, so ages run to its last activity, ${timestamp(asOf.time)}.`,
  ].filter(present);
}
