// What became of a file or a file group, in a word and in a sentence.
import { count } from "../../core/format.js";
import type { Table } from "../../readers/hudi/table.js";
import { type Deed, type FileEvent, WRITES } from "./file-events.js";
import type { GroupHistory, StoredFile } from "./file-history.js";

export interface FileFate {
  /** `missing`: Hudi expects it, and storage lacks it. */
  fate: StoredFile["status"] | "deleted" | "missing" | "committed" | "several" | "not-found";
  answer: string;
}

/** `name` is `null` when the question is about a whole group. */
export function answerFor(groups: GroupHistory[], name: string | null, table: Table): FileFate {
  const [group, another] = groups;
  if (!group)
    return {
      fate: "not-found",
      answer: `No instant and no data file in this input has that file id.${table.hasContent ? "" : " A listing shows only what is on storage."}`,
    };
  if (another)
    return {
      fate: "several",
      answer: `${count(groups.length, "file group")} match. Give more of the id, or a file's path.`,
    };
  const isWhole = table.hasContent && table.warnings.length === 0;
  return name === null ? groupAnswer(group, isWhole) : fileAnswer(group, name, isWhole);
}

const DELETIONS: Deed[] = ["cleaned", "rolled-back"];
const by = ({ operation, time }: FileEvent): string => `${operation ?? "write"} ${time}`;

const ON_STORAGE: Record<StoredFile["status"], string> = {
  live: "is on storage, and queries read it",
  superseded: "is on storage, but a newer slice has superseded it",
  replaced: "is on storage, but its file group was replaced",
  uncommitted: "is on storage, but no completed commit owns it, so queries pass it by",
  "change-data": "is on storage; it holds change data, which snapshot queries do not read",
};

const outlookUnder = (savepoint: FileEvent | undefined): string =>
  savepoint && !savepoint.archived
    ? ` Savepoint ${savepoint.time} keeps it from the cleaner.`
    : " The cleaner may delete it.";

/**
 * Says what became of one file. `isWhole` means that every instant could be read, so a deletion that is not recorded
 * did not happen.
 */
function fileAnswer({ events, stored }: GroupHistory, name: string, isWhole: boolean): FileFate {
  const last = (deeds: Deed[]): FileEvent | undefined =>
    events.findLast(({ deed, files }) => deeds.includes(deed) && files.includes(name));
  const [written, deleted, planned] = [last(WRITES), last(DELETIONS), last(["planned"])];
  const origin = written ? ` It was written by ${by(written)}.` : "";
  const status = stored?.find((file) => file.name === name)?.status;
  if (status) {
    const outlook = status === "superseded" || status === "replaced" ? outlookUnder(last(["savepointed"])) : "";
    return { fate: status, answer: `The file ${ON_STORAGE[status]}.${outlook}${origin}` };
  }
  if (deleted) return { fate: "deleted", answer: `The file was deleted by ${by(deleted)}.${origin}` };
  const unfinished = last(["begun", "cancelled"]);
  if (!written && unfinished)
    return { fate: "uncommitted", answer: `No completed commit owns the file; only ${by(unfinished)} names it.` };
  if (!written)
    return {
      fate: "not-found",
      answer: "The file group is known, but no commit in this input wrote a file of that name.",
    };
  if (!stored)
    return {
      fate: "committed",
      answer: `No clean or rollback has deleted the file.${origin} The input has no data files to check.`,
    };
  if (planned?.operation === "clean" || planned?.operation === "rollback") {
    return {
      fate: "deleted",
      answer: `The file is gone, and is in the plan of ${by(planned)}, which has not completed.${origin}`,
    };
  }
  const cause = isWhole
    ? "no clean or rollback records deleting it: look for a lifecycle rule or a deletion by hand"
    : "some instants could not be read, so a clean may have deleted it";
  return { fate: "missing", answer: `The file is not on storage, and ${cause}.${origin}` };
}

function groupAnswer(group: GroupHistory, isWhole: boolean): FileFate {
  const { events, stored } = group;
  const replaced = events.findLast(({ deed }) => deed === "replaced");
  const written = events.findLast(({ deed, files }) => WRITES.includes(deed) && files.length > 0);
  const newestFile = written?.files.at(-1);
  const origin = written ? ` It was last written by ${by(written)}.` : "";
  if (replaced) {
    const left = stored ? `; storage still has ${count(stored.length, "file")} of it` : "";
    return { fate: "replaced", answer: `The file group was replaced by ${by(replaced)}${left}.` };
  }
  if (newestFile && stored && !stored.some(({ name }) => name === newestFile)) {
    const { fate, answer } = fileAnswer(group, newestFile, isWhole);
    return { fate, answer: answer.replace("The file", "The group's newest file") };
  }
  if (stored?.some(({ status }) => status === "live"))
    return { fate: "live", answer: `The file group is live.${origin}` };
  if (written) return { fate: "committed", answer: `Nothing has replaced the file group.${origin}` };
  const deleted = events.findLast(({ deed }) => DELETIONS.includes(deed));
  if (deleted && !stored?.length) return { fate: "deleted", answer: `The file group was deleted by ${by(deleted)}.` };
  return { fate: "uncommitted", answer: "No completed commit in this input wrote the file group." };
}
