// The diagnosis of duplicates, missing rows and lost updates: the cause, why, what to do, and then what that rests on.

import type { Finding } from "../../core/finding.js";
import { count } from "../../core/format.js";
import type { RowsReport } from "../../reports/diagnose/rows/report.js";
import { answerFrom } from "../findings.js";
import {
  type Answer,
  type Block,
  listSection,
  note,
  paragraph,
  presentRows,
  section,
  type Tone,
  type View,
} from "../view.js";
import { ledgerTable } from "./ledger.js";

const TONES: Record<RowsReport["verdict"], Tone> = {
  cause: "bad",
  "possible-cause": "warn",
  "by-design": "good",
  sound: "good",
  unknown: "warn",
};

const NEWEST_LEDGERS = 10;

export const rowsVerdict = ({ verdict }: RowsReport, lead: Finding): View["verdict"] => ({
  text: lead.title,
  tone: TONES[verdict],
});

export function rowsAnswer({ verdict, example }: RowsReport, lead: Finding): Answer {
  const { rows } = answerFrom(lead, verdict === "sound" || verdict === "unknown" ? "Note" : "Why");
  return { finding: lead, rows: presentRows(...rows, example && ["Example", exampleText(example)]) };
}

export function rowsBlocks({ notes, ledgers, sql, repair }: RowsReport, lead: Finding): Block[] {
  const cited = lead.evidence.flatMap((pointer) => (pointer.kind === "instant" ? pointer.time : []));
  const shown = ledgers.filter(
    ({ instant }, index) => index >= ledgers.length - NEWEST_LEDGERS || cited.includes(instant ?? ""),
  );
  return [
    ...section(
      "What became of each write's rows",
      shown.length > 0 && ledgerTable(shown),
      shown.length < ledgers.length &&
        note(`${count(ledgers.length - shown.length, "older write")} left out; \`--json\` has them all.`),
    ),
    ...listSection(
      "What was examined",
      notes.map((text) => [text]),
    ),
    ...section("Repair", repair && paragraph(repair.summary), repair && { kind: "code", text: repair.sql.trimEnd() }),
    ...section(
      "The query that decides",
      sql && paragraph(queryInstructions(sql)),
      sql && { kind: "code", text: sql.trimEnd() },
    ),
  ];
}

function exampleText({ recordKey, incomingValue, storedValue }: NonNullable<RowsReport["example"]>): string {
  if (recordKey === null)
    return `In a file where updates lost, a row that the write left unchanged has the ordering value \`${storedValue}\`.`;
  const stored = storedValue === null ? "a delete with no value" : `the stored \`${storedValue}\``;
  return `Key \`${recordKey}\` came with \`${incomingValue}\`, against ${stored}.`;
}

function queryInstructions(sql: string): string {
  const batch = sql.includes("the_batch")
    ? ' First name the job\'s input: `df.createOrReplaceTempView("the_batch")`.'
    : "";
  const path = sql.includes("/path/to/the/table") ? " Put in the table's path." : "";
  return `This Spark SQL only reads.${path}${batch} Save the output of its last statement to a file, and run this command again with that file as one more input.`;
}
