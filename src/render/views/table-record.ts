import { count } from "../../core/format.js";
import { lastPathPart } from "../../core/json.js";
import type { RecordEvent } from "../../reports/table/record/events.js";
import type { RecordReport } from "../../reports/table/record/report.js";
import { list, note, section, type Text, type Tone, toned, type View } from "../view.js";
import { firstRows, partitionName, tableTitle } from "./table-parts.js";

const SHOWN_EVENTS = 40;
const DEEDS: Record<RecordEvent["deed"], [words: string, tone: Tone]> = {
  inserted: ["inserted it", "strong"],
  found: ["wrote it", "strong"],
  updated: ["updated it", "strong"],
  moved: ["moved it", "strong"],
  ignored: ["was ignored", "warn"],
  deleted: ["deleted it", "warn"],
  restored: ["brought its older version back", "warn"],
  unchanged: ["left it unchanged", "warn"],
  carried: ["carried it over", "dim"],
  overwritten: ["removed it", "warn"],
};

export function view(report: RecordReport): View {
  const { table, answer, liveRows, live, events, cleanedBefore, unread, isWinnerUnsure } = report;
  const isCertain = unread.length === 0 && !isWinnerUnsure;
  const hasTwoKeys = new Set(events.map(({ recordKey }) => recordKey)).size > 1;
  const linesOf = ({
    commit,
    operation,
    deed,
    recordKey,
    partition,
    path,
    orderingValue,
    why,
  }: RecordEvent): Text[] => [
    [
      `${commit} ${operation?.replaceAll("_", " ") ?? "commit"} `,
      toned(DEEDS[deed][1], DEEDS[deed][0]),
      `${hasTwoKeys ? ` as \`${recordKey}\`` : ""}${partition && ` ${deed === "moved" ? "to" : "in"} \`${partition}\``}${orderingValue === null ? "" : `, ordering value \`${orderingValue}\``}`,
    ],
    ...(why ? [why] : []),
    ...(path ? [toned("dim", lastPathPart(path))] : []),
  ];
  return {
    title: tableTitle(table, "one record"),
    verdict: {
      text: answer,
      tone: isCertain && liveRows === 1 && live.length === 1 && events.at(-1)?.deed !== "ignored" ? "good" : "warn",
    },
    blocks: [
      ...section(
        "History",
        cleanedBefore &&
          note(
            `Cleaning has deleted old file versions up to ${cleanedBefore}, so what happened before then may be missing.`,
          ),
        events.length > SHOWN_EVENTS &&
          note(`${count(events.length - SHOWN_EVENTS, "earlier event")} left out; \`--json\` has them all.`),
        events.length > 0 && list(events.slice(-SHOWN_EVENTS).map(linesOf)),
      ),
      ...section(
        isWinnerUnsure ? "What a query should show" : "What a query shows now",
        ...firstRows(
          ["key", "partition", "commit", "ordering value"],
          live,
          ({ recordKey, partition, commit, orderingValue }) => [
            recordKey,
            partitionName(partition),
            commit ?? "",
            orderingValue ?? "",
          ],
          20,
        ),
      ),
      ...section("Not read", ...firstRows(["file", "why"], unread, ({ path, why }) => [path, why])),
    ],
  };
}
