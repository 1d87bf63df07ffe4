// Follows each unhealthy check to its cause, and picks the one root to mend first.
import { groupBy, maxBy } from "../../core/collections.js";
import type { TableFacts } from "../../derive/table/facts.js";
import type { Overrides } from "../rule.js";
import { type Check, healthJudge, type Judged, jobWriting } from "./check.js";
import { CHECKS, DAMAGE_CHECKS } from "./index.js";

export interface Explained extends Judged {
  /** The unhealthy checks that this one follows from, the root first. They include checks that were not asked for. */
  causes: Judged[];
}

export function judgeHealth(
  facts: TableFacts,
  checks: readonly Check[],
  overrides?: Overrides,
  job = jobWriting(facts),
): Promise<Explained[]> {
  const judge = healthJudge(facts, job, overrides);
  const causesBehind = async ({ fault }: Judged): Promise<Judged[]> => {
    const cause = fault?.cause && (await judge(fault.cause));
    return cause?.fault ? [...(await causesBehind(cause)), cause] : [];
  };
  return Promise.all(
    checks
      .map((check) => judge(check))
      .map(async (judged) => ({ ...(await judged), causes: await causesBehind(await judged) })),
  );
}

/**
 * Picks the root cause to mend first, and returns the chain from it to each fault that it explains. Damage to the table
 * comes first, and then the cause that explains the most faults.
 */
export function mostPressing(judged: Explained[]): Judged[][] {
  const paths = judged.filter(({ fault }) => fault).map((one) => [...one.causes, one]);
  const weigh = ([root, explained]: [Check | undefined, Judged[][]]): number => {
    const rank = root ? DAMAGE_CHECKS.indexOf(root) : -1;
    return rank < 0 ? explained.length : CHECKS.length + DAMAGE_CHECKS.length - rank;
  };
  return (
    maxBy(
      groupBy(paths, ([root]) => root?.check),
      weigh,
    )?.[1] ?? []
  );
}
