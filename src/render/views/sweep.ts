import { present, sum, unique } from "../../core/collections.js";
import { count, duration, number, percent, series, shellWord, size } from "../../core/format.js";
import { PHASES } from "../../core/phase.js";
import type { SweepSummary } from "../../reports/sweep/summary.js";
import {
  type Block,
  type Cell,
  heading,
  type LabelledRow,
  listSection,
  note,
  paragraph,
  right,
  type Text,
  tableBlock,
  toned,
  type View,
} from "../view.js";
import { phaseTitle } from "./phases-parts.js";
import { wasteBlocks } from "./sweep-waste.js";
import { EFFECT_HEADINGS } from "./upgrade.js";

const MOST_ROWS = 20;
const MOST_GAINS = 5;
const OTHER_TIME: Record<string, string> = { driver: "driver only", waiting: "waiting for executors" };

export function view(report: SweepSummary): View {
  const { runs, tables, unread, waste } = report;
  const tone =
    runs.failed + tables.unhealthy > 0
      ? "bad"
      : runs.unfinished + tables.unsettled + waste.tables + unread > 0
        ? "warn"
        : "good";
  return {
    title: "Sweep",
    verdict: { text: headline(report), tone },
    answer: { rows: whereToStart(report) },
    blocks: [failureBlocks, upgradeBlocks, tableBlocks, wasteBlocks, timeBlocks, gainBlocks, errorBlocks].flatMap(
      (blocks) => blocks(report),
    ),
  };
}

/** The most common failure, or else the first unhealthy table. */
function whereToStart({ failures: [failure], unhealthyTables: [table] }: SweepSummary): LabelledRow[] {
  if (failure) {
    const name = failure.title ?? failure.class ?? "no exception is recorded";
    return [
      ["Most often", `${name} (${count(failure.runs, "run")})`],
      ["Do", `Start with \`hudi-rca diagnose ${shellWord(failure.source)}\`.`],
    ];
  }
  return table ? [["Do", `Start with \`hudi-rca table health ${shellWord(table.source)}\`.`]] : [];
}

export function headline({ runs, tables, unread, waste }: SweepSummary): string {
  const unfinished = runs.unfinished > 0 ? `, ${number(runs.unfinished)} unfinished` : "";
  const unsettled = tables.unsettled > 0 ? `, ${number(tables.unsettled)} only partly checked` : "";
  const sentences = [
    runs.total > 0 && `${count(runs.total, "run")}: ${number(runs.failed)} failed${unfinished}.`,
    tables.total > 0 && `${count(tables.total, "table")}: ${number(tables.unhealthy)} unhealthy${unsettled}.`,
    waste.tables > 0 &&
      `${count(waste.tables, "table is", "tables are")} wasteful: up to ${size(waste.reclaimableBytes)} to reclaim, and ${count(waste.extraFiles, "file")} fewer to read.`,
    unread > 0 && `${count(unread, "input")} gave no report.`,
  ];
  return sentences.filter(present).join(" ") || "No input was given.";
}

const rest = (total: number, shown: number): Block[] =>
  total > shown ? [note(`And ${number(total - shown)} more, which the JSON lines of the sweep list.`)] : [];

function failureBlocks({ failures }: SweepSummary): Block[] {
  const items = failures.slice(0, MOST_ROWS).map(({ id, title, runs, source, ...group }): Text[] => {
    const name = id ? `${title} [${id}]` : `No pattern: ${group.class ?? "no exception is recorded"}`;
    return [[toned("strong", `${count(runs, "run")}: `), name], toned("dim", source)];
  });
  return [...listSection("Failures by pattern", items), ...rest(failures.length, items.length)];
}

function tableBlocks({ tables, unhealthyTables, blockers }: SweepSummary): Block[] {
  const items = unhealthyTables.map(({ source, unhealthy, summary }): Text[] => [
    [toned("strong", source), toned("dim", ` ${unhealthy.join(", ")}`)],
    summary ?? "",
  ]);
  const firsts = blockers.map(({ check, tables }) => `${check} in ${number(tables)}`);
  const notes = [
    tables.unhealthy > 1 && `To mend first: ${series(firsts, Infinity)}.`,
    tables.unsettled > 0 &&
      `Some checks lacked a setting or an input in ${count(tables.unsettled, "table")} that no check found unhealthy. \`table health\` says what each needs.`,
  ];
  return [
    ...listSection("Unhealthy tables", items),
    ...rest(tables.unhealthy, items.length),
    ...notes.filter(present).map(paragraph),
  ];
}

function upgradeBlocks({ upgrades }: SweepSummary): Block[] {
  const items = Object.entries(EFFECT_HEADINGS).flatMap(([effect, words]) =>
    upgrades
      .filter((group) => group.effect === effect)
      .map(({ id, tables, source, title }): Text[] => [
        [toned("strong", `${words}: ${count(tables, "table")}`), toned("dim", ` [${id}]`)],
        [toned("dim", `${source}: `), title],
      ]),
  );
  const releases = series(unique(upgrades.map(({ release }) => release)));
  const next =
    "The writers' settings were not examined. `upgrade --props` does that for one table, and gives each way round.";
  return items.length > 0 ? [...listSection(`Upgrade to Hudi ${releases}`, items), note(next)] : [];
}

function timeBlocks({ time }: SweepSummary): Block[] {
  const [largest] = time;
  if (!largest) return [];
  const total = sum(time, ({ ms }) => ms);
  const rows = time.map(({ phase: name, ms, runs }): Cell[] => {
    const phase = PHASES.find((known) => known === name);
    const title = phase ? phaseTitle(phase) : Object.hasOwn(OTHER_TIME, name) ? (OTHER_TIME[name] as string) : name;
    return [title, { bar: [[0, ms / largest.ms]], phase }, duration(ms), percent(ms / total), count(runs, "run")];
  });
  const columns = ["", "", right(""), right(""), right("")];
  return [heading(`Time by phase, ${duration(total)} in all`), tableBlock(columns, rows)];
}

function gainBlocks({ gains, largestGains }: SweepSummary): Block[] {
  if (gains.length === 0) return [];
  const rows = gains.slice(0, MOST_ROWS).map(({ id, runs, gainMs }) => [id, number(runs), duration(gainMs)]);
  const items = largestGains
    .slice(0, MOST_GAINS)
    .map(({ source, id, title, gainMs }): Text[] => [
      [toned("strong", `Up to ${duration(gainMs)}: `), title, toned("dim", ` [${id}]`)],
      toned("dim", source),
    ]);
  return [
    heading("Gains by rule"),
    tableBlock(["rule", right("runs"), right("up to")], rows),
    ...listSection("Largest gains in one run", items),
  ];
}

function errorBlocks({ errors, unread }: SweepSummary): Block[] {
  const items = errors.map(({ source, message }) => [message.startsWith(source) ? message : `${source}: ${message}`]);
  return [...listSection("No report", items), ...rest(unread, items.length)];
}
