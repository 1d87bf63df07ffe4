// Follows each unhealthy check to its cause, and picks the one root to mend first.
import { groupBy, maxBy } from "../../../core/collections.js";
import type { Check, HealthVerdict } from "../../../rules/health/check.js";
import type { Examination } from "../../../rules/health/examination.js";
import { CHECKS, DAMAGE_CHECKS } from "../../../rules/health/index.js";
import type { Blocker, PendingInstant } from "./report.js";

interface Link {
  check: Check;
  verdict: HealthVerdict;
}

export async function blockerOf(
  exam: Examination,
  faulty: Check[],
  pending: PendingInstant[],
): Promise<Blocker | null> {
  const paths = await Promise.all(faulty.map((check) => pathTo(exam, check)));
  const family = maxBy(groupBy(paths, ([root]) => root?.check).values(), weightOf);
  const root = family?.[0]?.[0];
  if (!family || !root) return null;
  const chain = new Map<Check, Blocker["chain"][number]>();
  for (const path of family.toSorted((a, b) => b.length - a.length)) {
    for (const [index, { check, verdict }] of path.entries()) {
      const cause = path[index - 1];
      if (cause) chain.set(check, { check: check.name, causedBy: cause.check.name, summary: verdict.summary });
    }
  }
  const { summary, pattern = null, instant = null, action = null } = root.verdict;
  const waiting = pending.find(({ time }) => time === instant) ?? null;
  return { check: root.check.name, summary, pattern, instant, pending: waiting, chain: [...chain.values()], action };
}

/** From the root cause down to the check. It goes through checks that were not asked for, too. */
async function pathTo(exam: Examination, check: Check | undefined): Promise<Link[]> {
  const verdict = check && (await exam.fault(check));
  return check && verdict ? [...(await pathTo(exam, verdict.cause)), { check, verdict }] : [];
}

/** Damage first, and then whatever explains the most. */
function weightOf(paths: Link[][]): number {
  const root = paths[0]?.[0]?.check;
  const rank = root ? DAMAGE_CHECKS.indexOf(root) : -1;
  return rank < 0 ? paths.length : CHECKS.length + DAMAGE_CHECKS.length - rank;
}
