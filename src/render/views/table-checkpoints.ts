import { present, sum } from "../../core/collections.js";
import { count, duration, number, timestamp, truncate } from "../../core/format.js";
import type { CheckpointRound, Movement } from "../../derive/table/model.js";
import type { CheckpointsReport } from "../../reports/table/checkpoints/report.js";
import { answerFrom, findingsSection, taggedTitle } from "../findings.js";
import { type Block, type Cell, heading, note, right, type Tone, tableBlock, toned, type View } from "../view.js";
import { flinkView } from "./flink-checkpoints.js";
import { tableWithoutEmptyColumns } from "./table-parts.js";

const SHOWN_ROUNDS = 30;
const TONES: Partial<Record<Movement, Tone>> = {
  rewound: "bad",
  reset: "warn",
  unchanged: "warn",
  missing: "dim",
  first: "dim",
};

export function view(report: CheckpointsReport, flags: { last?: number; partitions?: boolean }): View {
  if (report.flink) return flinkView(report, report.flink, flags.last ?? SHOWN_ROUNDS);
  const { tableName, basePath, rounds, findings, latest, omitted } = report;
  const shown = latest || report.unread ? rounds.slice(-(flags.last ?? SHOWN_ROUNDS)) : [];
  const hidden = omitted + rounds.length - shown.length;
  const lead = findings.find(({ severity }) => severity !== "info");
  const blocks: (Block | false | null)[] = [
    ...findingsSection("Also found", findings, lead),
    shown.length > 0 && heading("Commits"),
    shown.length > 0 && roundsTable(shown),
    shown.length > 0 &&
      hidden > 0 &&
      note(`${count(hidden, "earlier write is", "earlier writes are")} not shown; see \`--last\`.`),
    ...(flags.partitions ? partitionBlocks(shown) : []),
    latest && heading(`Newest checkpoint, in ${latest.instant}`),
    latest && { kind: "code", text: latest.checkpoint },
  ];
  return {
    title: `${tableName ?? basePath}: checkpoints`,
    verdict: lead ? { text: taggedTitle(lead), tone: "warn" } : verdictOf(report),
    answer: lead && answerFrom(lead),
    blocks: blocks.filter(present),
  };
}

function verdictOf({ rounds, latest, unread }: CheckpointsReport): NonNullable<View["verdict"]> {
  if (unread)
    return { text: `Cannot tell how the stream moves: ${count(unread, "commit")} could not be read.`, tone: "warn" };
  if (!latest)
    return {
      text: rounds.length > 0 ? "No checkpoint was found." : "There is no commit to read a checkpoint from.",
      tone: "dim",
    };
  const moved = rounds.filter(({ movement }) => ["advanced", "changed", "reset"].includes(movement)).length;
  if (moved === 0) return { text: "There are too few checkpoints to tell whether the stream advances.", tone: "dim" };
  const later = rounds.filter(({ movement }) => movement !== "first").length;
  const which = moved === later ? "every commit" : `${number(moved)} of the ${count(later, "commit")}`;
  return {
    text: `The stream is advancing: after the first, ${which} stored a new position in the source.`,
    tone: "good",
  };
}

function roundsTable(rounds: CheckpointRound[]): Block {
  const rows = rounds.map((round): Cell[] => {
    const tone = TONES[round.movement];
    return [
      round.instant,
      tone ? toned(tone, round.movement) : round.movement,
      advanceOf(round),
      number(round.records),
      positionOf(round),
    ];
  });
  return tableWithoutEmptyColumns(["instant", "checkpoint", right("advance"), right("records"), "position"], rows);
}

const signed = (value: number): string => (value < 0 ? `-${number(-value)}` : `+${number(value)}`);

function advanceOf({ advance, kind }: CheckpointRound): string {
  if (advance === null) return "";
  return kind === "time" || kind === "instant" ? duration(advance) : signed(advance);
}

function positionOf({ kind, checkpoint, topic, partitions }: CheckpointRound): string {
  if (kind === "time") return `files up to ${timestamp(Number(checkpoint))}`;
  if (partitions.length <= 3) return truncate(checkpoint ?? "", 60);
  return `${topic}: ${partitions.filter(({ advance }) => advance).length} of ${partitions.length} partitions moved`;
}

function partitionBlocks(rounds: CheckpointRound[]): Block[] {
  const last = rounds.findLast(({ kind }) => kind === "kafka");
  if (!last) return [];
  const advances = rounds
    .filter(({ topic }) => topic === last.topic)
    .map(({ partitions }) => new Map(partitions.map(({ partition, advance }) => [partition, advance ?? 0])));
  const rows = last.partitions.map(({ partition, offset, advance }) => [
    String(partition),
    number(offset),
    advance === null ? "" : signed(advance),
    signed(sum(advances, (round) => round.get(partition) ?? 0)),
  ]);
  return [
    heading(`Partitions of ${last.topic}`),
    tableBlock(["partition", "offset", "last commit", "all shown"].map(right), rows),
  ];
}
