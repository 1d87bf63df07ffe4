import { groupBy, present } from "../../core/collections.js";
import { count, series } from "../../core/format.js";
import { changeText, type JudgedChange, type Mode, type Verdict } from "../../rules/schema/index.js";
import type { SchemaDiffReport, SchemaSide } from "../../rules/schema/report.js";
import {
  type Block,
  facts,
  type LabelledRow,
  list,
  note,
  presentRows,
  type Text,
  type Tone,
  tableBlock,
  toned,
  type View,
} from "../view.js";

const VERDICTS: Record<Verdict, { tone: Tone; overall: string }> = {
  rejected: { tone: "bad", overall: "The write fails." },
  unreadable: { tone: "bad", overall: "The write succeeds, and then queries fail." },
  unsafe: { tone: "warn", overall: "Hudi's check passes, but data is at risk." },
  unknown: { tone: "warn", overall: "Whether the write succeeds cannot be told." },
  converted: { tone: "good", overall: "The write succeeds." },
  accepted: { tone: "good", overall: "The write succeeds." },
};

const MODES: Record<Mode, string> = {
  default: "the default schema settings",
  "fill-nulls": "missing columns set to null",
  "allow-drop": "column drops allowed",
  reconcile: "schemas reconciled",
  "on-read": "schemas reconciled, with schema-on-read",
};

/** The worst come first. */
const MOST_ROWS = 200;

const sideText = ({ source, readAs, columns }: SchemaSide): string =>
  `${source} (${readAs}, ${count(columns, "column")})`;

function changeRow({ path, kind, tableType, incomingType, verdict }: JudgedChange): Text[] {
  return [path, kind.replace("-", " "), tableType ?? "", incomingType ?? "", toned(VERDICTS[verdict].tone, verdict)];
}

/** Changes with one reason and one remedy are explained together. */
function explanations(changes: JudgedChange[]): Text[][] {
  const telling = changes.filter(({ verdict }) => verdict !== "accepted");
  return [...groupBy(telling, ({ why }) => why)].map(([why, alike]) => [
    [toned("strong", series(alike.map(({ path }) => path))), `: ${why}`],
    ...alike
      .slice(0, 5)
      .flatMap(({ path, fix }): Text[] =>
        fix ? [[toned("dim", alike.length > 1 ? `Do, for ${path}: ` : "Do: "), fix]] : [],
      ),
  ]);
}

export function view({ table, incoming, hudiVersion, release, mode, verdict, changes }: SchemaDiffReport): View {
  const tried = Object.keys(changes[0]?.byRelease ?? {});
  const sides: LabelledRow[] = [
    ["Table", sideText(table)],
    ["Incoming", sideText(incoming)],
  ];
  if (changes.length === 0) {
    return {
      title: "Schema diff",
      verdict: { text: "The columns are the same.", tone: "good" },
      blocks: [facts(...sides)],
    };
  }
  const worst = changes.find((change) => change.verdict !== "accepted");
  const items = explanations(changes.filter((change) => change !== worst)).slice(0, MOST_ROWS);
  const judgedAs = `an upsert on Hudi ${release ?? series(tried, Infinity, "or")}, with ${MODES[mode]}`;
  const blocks: (Block | false)[] = [
    facts(...sides, ["Judged as", judgedAs]),
    tableBlock(["Column", "Change", "Table", "Incoming", "Verdict"], changes.slice(0, MOST_ROWS).map(changeRow)),
    changes.length > MOST_ROWS &&
      note(`${count(changes.length - MOST_ROWS, "more change")}, none worse. \`--json\` lists all.`),
    items.length > 0 && list(items),
    hudiVersion === null &&
      changes.some((change) => change.verdict === "unknown") &&
      note("Give `--hudi-version` for the verdict of one release."),
  ];
  const { tone, overall } = VERDICTS[verdict];
  return {
    title: "Schema diff",
    verdict: { text: `${count(changes.length, "change")}. ${overall}`, tone },
    answer: worst && {
      rows: presentRows(["Why", `${changeText(worst)} ${worst.why}`], worst.fix && ["Do", worst.fix]),
    },
    blocks: blocks.filter(present),
  };
}
