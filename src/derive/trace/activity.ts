// What Hudi was doing, in plain words, from the classes on the stack.
import { codeKnowledge, type HudiActivity } from "../../catalog/code/knowledge.js";
import { methodKey } from "../../catalog/code/model.js";
import { lazy } from "../../core/data.js";
import { simpleName } from "./sites.js";

export interface Doing {
  /** The innermost activity on the stack that the catalog has a name for. */
  activity: HudiActivity;
  /** `collecting column statistics for the metadata table, during compaction`. */
  words: string;
}

const activities = lazy(() =>
  codeKnowledge().activities.map((activity) => ({ activity, code: new RegExp(activity.code) })),
);

/** `calls` are Hudi's frames, innermost first. */
export function activityIn(calls: { class: string; method: string }[]): Doing | null {
  const found = calls.flatMap((call) => {
    const name = `${simpleName(call.class)}.${methodKey(call.class, call.method)}`;
    return activities().find(({ code }) => code.test(name))?.activity ?? [];
  });
  const [activity] = found;
  if (!activity) return null;
  const outer = found.findLast(({ during }) => during && during !== activity.during);
  return { activity, words: outer ? `${activity.doing}, during ${outer.during}` : activity.doing };
}
