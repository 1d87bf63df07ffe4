// Holds the rules to what real Hudi did. Each trial wrote the same probe rows with the old release and with the new one.
import { describe, expect, test } from "vitest";
import { diagnose } from "../../../src/api/diagnose.js";
import { checkUpgrade } from "../../../src/api/upgrade.js";
import { scratchFile } from "../../support/scratch.js";
import { pairs, seeded, TRIALS, trial } from "../../support/upgrades.js";

const predict = ({ from, table, to, options, addedProperties }) =>
  checkUpgrade(seeded(from, table, addedProperties), to, { from, hoodieConf: pairs(options) });

/** The ids of the probe rows of the second write, by the rule that explains a difference in them. */
const PROBES = {
  "logged-updates-undone": "21",
  "late-updates": "12",
  "late-deletes": "15",
  "order-within-batch": "20",
};
const ABOUT_ROWS = ["complex-key-encoding", ...Object.keys(PROBES)];

/** The rules that ought to have foretold how the trial's rows differ from the old release's. */
function rulesForRows({ rowsLost, rowsGained }) {
  const differing = new Set([...rowsLost, ...rowsGained].map((row) => row.slice(0, 2)));
  // The plain update of row 11 left the stored row in place.
  if (differing.has("11")) return ["complex-key-encoding"];
  expect([...differing].filter((id) => !["02", "05", "10", ...Object.values(PROBES)].includes(id))).toEqual([]);
  const rules = Object.keys(PROBES).filter((rule) => differing.has(PROBES[rule]));
  return rules.includes("late-updates") ? rules.filter((rule) => rule !== "late-deletes") : rules;
}

const named = TRIALS.map((one) => [`${one.table} from ${one.from} to ${one.to}, ${one.change}`, one]);

test.each(named)("foretells %s", async (_, observed) => {
  const { findings, checked, tableVersion } = await predict(observed);
  const idsWith = (effect) => findings.filter((finding) => finding.effect === effect).map(({ id }) => id);
  const { before: query, firstWrite, secondWrite, service } = observed.failures;
  // That trial changed a setting between its writes, as the finding tells one to.
  const hasConflict = Boolean(secondWrite) || observed.change === "lsn-ordering";
  const stoppers = idsWith("fails").filter((id) => !["query-before-upgrade", "conflict-after-upgrade"].includes(id));

  expect(checked.filter(({ status }) => status === "rule-error")).toEqual([]);
  expect(service).toBeUndefined();
  expect(idsWith("fails").includes("query-before-upgrade")).toBe(Boolean(query));
  expect(stoppers.length > 0).toBe(Boolean(firstWrite));
  if (firstWrite) return;
  expect(idsWith("fails").includes("conflict-after-upgrade")).toBe(hasConflict);
  expect(tableVersion.after).toBe(observed.tableVersion);
  if (secondWrite) return;
  // There the probes went to a base file, where the writer's payload decides, as the finding says. In `mor-logged` they go to a log.
  const unprobed = observed.table === "mor" && observed.change === "named-payload" ? "late-updates" : null;
  const foretold = idsWith("changes").filter((id) => ABOUT_ROWS.includes(id) && id !== unprobed);
  // Once every update is an insert, nothing is merged.
  expect(foretold.includes("complex-key-encoding") ? ["complex-key-encoding"] : foretold).toEqual(
    rulesForRows(observed),
  );
});

test.each(named.filter(([, one]) => one.oldReleaseFailures))(
  "foretells what the old release can still do after %s",
  async (_, observed) => {
    const { read, write, ...rebuilding } = observed.oldReleaseFailures;
    const { findings } = await predict(observed);
    const has = (id) => findings.some((finding) => finding.id === id);
    if (observed.failures.firstWrite) expect(findings[0].detail).toContain("the old release cannot write either");
    else expect(has("table-version-raised")).toBe(Boolean(read));
    expect(has("table-version-not-held")).toBe(observed.change === "no-upgrade");
    if (read || !write) return;
    expect((await diagnose([scratchFile(write)])).attribution.id).toBe("HUDI-RCA-301");
    expect([rebuilding, observed.rebuildKeepsRows]).toEqual([{}, true]);
  },
);

describe("a way round is what a trial ran", () => {
  test.each([
    ["complex-key-encoding", ["0.15.0", "complex", "1.1.1"], ["0.15.0", "complex-bare", "1.1.1", "stay-bare-keys"]],
    ["complex-key-encoding", ["0.15.0", "complex", "1.2.0"], ["0.15.0", "complex-bare", "1.2.0", "stay-bare-keys"]],
    ["complex-key-encoding", ["0.14.0", "complex-bare", "1.1.1"], ["0.14.0", "complex-bare", "1.1.1", "unchecked"]],
    ["complex-key-encoding", ["1.0.2", "complex-bare", "1.1.1"], ["1.0.2", "complex-bare", "1.1.1", "stay-bare-keys"]],
    ["late-updates", ["0.15.0", "mor", "1.0.2"], ["0.15.0", "mor", "1.0.2", "stay"]],
    ["late-updates", ["0.15.0", "plain", "1.2.0"], ["0.15.0", "cow-overwrite", "1.2.0"]],
    ["late-updates", ["0.15.0", "mor-logged", "1.1.1"], ["0.15.0", "mor-logged", "1.1.1", "stay"]],
    [
      "late-updates",
      ["0.15.0", "default-ordering", "1.0.2"],
      ["0.15.0", "default-ordering", "1.0.2", "named-ordering"],
    ],
    ["table-version-not-held", ["0.15.0", "cow", "1.0.2", "no-upgrade"], ["0.15.0", "cow", "1.0.2", "stay"]],
    ["late-updates", ["0.15.0", "mor", "1.1.1"], ["0.15.0", "mor", "1.1.1", "stay"]],
    ["late-updates", ["0.15.0", "cow", "1.1.1"], ["0.15.0", "cow-overwrite", "1.1.1"]],
  ])("%s in %s", async (rule, troubled, mended) => {
    const { changes } = (await predict(trial(...troubled))).findings.find(({ id }) => id === rule);
    const proof = trial(...mended);
    expect(changes.length).toBeGreaterThan(0);
    expect(proof.options).toMatchObject(Object.fromEntries(changes.map(({ key, proposed }) => [key, proposed])));
    expect(proof.failures).toEqual({});
    expect(rulesForRows(proof)).not.toContain(rule);
  });
});

test("diagnose gives the way out for the keys that a refused table stores", async () => {
  const trace = scratchFile(trial("0.15.0", "complex", "1.1.1").failures.firstWrite);
  const variantWith = async (...tables) => (await diagnose([trace, ...tables])).attribution;
  expect(await variantWith()).toMatchObject({ id: "HUDI-RCA-300", variant: null });
  expect(await variantWith(seeded("0.15.0", "complex"))).toMatchObject({ id: "HUDI-RCA-300", variant: "bare" });
  expect(await variantWith(seeded("0.14.0", "complex-bare"))).toMatchObject({ id: "HUDI-RCA-300", variant: "named" });
});
