import { present } from "../../core/collections.js";
import { count, number, shellWord, size } from "../../core/format.js";
import { lastPathPart } from "../../core/json.js";
import type { DuplicatesReport } from "../../reports/table/duplicates/report.js";
import { answerFrom } from "../findings.js";
import { type Block, facts, note, paragraph, section, type Tone, type View } from "../view.js";
import { firstRows, partitionName, tableTitle, tableWithoutEmptyColumns } from "./table-parts.js";

const TONES: Record<DuplicatesReport["verdict"], Tone> = {
  duplicates: "bad",
  "by-design": "good",
  unique: "good",
  unknown: "warn",
};

export function view(report: DuplicatesReport): View {
  const { table, answer, verdict, causes, repair, unread, passedOver } = report;
  const [main, ...others] = causes;
  return {
    title: tableTitle(table, "duplicates"),
    verdict: { text: answer, tone: report.lookalikeKeys ? "warn" : TONES[verdict] },
    answer: main && answerFrom(main),
    blocks: [
      ...section("Other causes", others.length > 0 && { kind: "findings", findings: others }),
      ...section("Counts", ...counts(report)),
      ...section("Examples", ...examples(report)),
      ...section("Repair", repair && paragraph(repair.summary), repair && { kind: "code", text: repair.sql.trimEnd() }),
      ...section(
        "Not counted",
        ...firstRows(["file", "why"], unread, ({ path, why }) => [path, why]),
        unread.length > 0 &&
          paragraph(
            "To count with Spark instead, run the query that `--sql` prints, and give its output to `--result`.",
          ),
      ),
      ...section(
        "Files that Hudi passes over",
        passedOver.length > 0 &&
          paragraph(
            "A query through Hudi does not read these base files. A reader that lists the folders itself may show their rows as duplicates.",
          ),
        ...firstRows(["file"], passedOver, ({ path }) => [path], 5),
      ),
    ],
  };
}

function counts({ counted, coverage, tracedKeys, unreadFiles }: DuplicatesReport): Block[] {
  const partitions =
    coverage &&
    `${coverage.partitions < coverage.partitionsInTable ? `${number(coverage.partitions)} of ` : ""}${count(coverage.partitionsInTable, "partition")}`;
  return [
    facts(
      ["Rows", number(counted.rows)],
      ["Keys", number(counted.keys)],
      ["Repeated within a partition", number(counted.repeatedInPartition)],
      ["Repeated across partitions", number(counted.repeatedAcrossPartitions)],
      counted.respelledKeys > 0 && ["Stored in two encodings", number(counted.respelledKeys)],
      [
        "From",
        coverage
          ? `the keys in ${count(coverage.files, "live file")} (${size(coverage.bytes)}) in ${partitions}`
          : "the result of the query",
      ],
    ),
    unreadFiles > 0 &&
      note(`These figures leave out ${count(unreadFiles, "file")}, and the other files of their file groups.`),
    tracedKeys < counted.repeatedKeys &&
      note(
        `The causes rest on ${number(tracedKeys)} of the ${count(counted.repeatedKeys, "repeated key")}, so a rare cause or an earlier commit can be missing.`,
      ),
  ].filter(present);
}

function examples({ examples, table }: DuplicatesReport): Block[] {
  if (!examples[0]) return [];
  const rows = examples.flatMap(({ rows }) =>
    rows.map(({ recordKey, partition, path, insertedBy, isExact, operation }) => [
      recordKey,
      partitionName(partition),
      isExact ? `${insertedBy} ${operation ?? ""}` : `${insertedBy} or earlier`,
      lastPathPart(path).replace(/^\./, "").slice(0, 8),
    ]),
  );
  const { recordKey } = examples[0];
  const key = `${recordKey.startsWith("-") ? "-- " : ""}${shellWord(recordKey)}`;
  return [
    tableWithoutEmptyColumns(["key", "partition", "inserted by", "file group"], rows),
    note(`For the life of one record: \`hudi-rca table record ${shellWord(table.location)} ${key}\``),
  ];
}
