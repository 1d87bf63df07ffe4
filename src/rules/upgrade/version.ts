// The table version: whether the target release can start from it, what it becomes, and whom that shuts out.

import { booleanOf, numberOf } from "../../catalog/config.js";
import { releasesForTableVersion } from "../../catalog/version.js";
import { quoteSetting } from "../remedies/sentences.js";
import { missingEvidence, notApplicable } from "../rule.js";
import { defineRule, holdVersion, proposals, reaches, shown } from "./facts.js";
import { AUTO_UPGRADE, defaultTableVersion, isFrom, WRITE_VERSION } from "./releases.js";

const VERSION = "hoodie.table.version";

export const unsupportedVersion = defineRule({
  id: "table-version-unsupported",
  about: "a table that is too old or too new for the target release",
  check(facts) {
    const { version, target } = facts;
    const common = { effect: "fails", severity: "critical", evidence: shown(facts, VERSION) } as const;
    const highest = defaultTableVersion(target);
    if (version > highest) {
      return {
        ...common,
        title: `Hudi ${target} will fail to open the table, which is at version ${version}. It knows versions up to ${highest}.`,
        action: `Use Hudi ${releasesForTableVersion(version)?.first ?? "of the release that wrote it"} or later. \`hudi-rca explain HUDI-RCA-102\` tells how to downgrade a table, and what that loses.`,
      };
    }
    if (version >= 6 || highest < 8 || (highest === 8 && numberOf(facts.settings ?? [], WRITE_VERSION) === 6))
      return [];
    return {
      ...common,
      title: `The first write of Hudi ${target} will fail, because the table is at version ${version}, and 1.x upgrades only from version 6.`,
      // Proof: upgrade-in-two-steps
      action: `Write to the table once with Hudi 0.14 or 0.15, and then with ${target}. Check that first step with \`--to 0.15.0\`.`,
    };
  },
});

export const versionRaised = defineRule({
  id: "table-version-raised",
  about: "a new table version, which older releases cannot open",
  check(facts) {
    const { version, nextVersion, target } = facts;
    if (nextVersion === version) return notApplicable(`the table stays at version ${version}`);
    const oldest = releasesForTableVersion(nextVersion)?.first;
    const canHold = version >= 6;
    const timeline = reaches(facts, 8) ? " It also moves the timeline to `.hoodie/timeline` and rewrites it." : "";
    return {
      effect: "irreversible",
      severity: "warning",
      title: `${version < 6 && nextVersion > 6 ? "Those two steps raise" : "The first write raises"} the table version from ${version} to ${nextVersion}, and readers and writers older than Hudi ${oldest} can no longer open the table.`,
      detail: `That happens before the write itself, so it stays even if the write fails.${timeline} Only an explicit downgrade by Hudi ${target} goes back, and that compacts the table and drops newer indexes.`,
      evidence: shown(facts, VERSION),
      action: `Upgrade every reader first, including query engines with a Hudi library of their own. Then stop all writers, and copy \`.hoodie\`.${canHold ? ` While an older reader remains, hold the table at version ${version} on every writer.` : ""}`,
      ...(canHold && { changes: proposals(facts, holdVersion(facts)) }),
    };
  },
});

export const versionNotHeld = defineRule({
  id: "table-version-not-held",
  about: "a writer of Hudi 1.0 that is told not to upgrade, and not told which version to write",
  check(facts) {
    const { settings, target, version } = facts;
    if (defaultTableVersion(target) !== 8 || version !== 6)
      return notApplicable("it concerns Hudi 1.0 on table version 6");
    if (booleanOf(settings ?? [], AUTO_UPGRADE) !== false || numberOf(settings ?? [], WRITE_VERSION) === 6) return [];
    if (booleanOf(settings ?? [], "hoodie.metadata.enable") === false) return [];
    return {
      effect: "irreversible",
      severity: "critical",
      title: `With ${quoteSetting(AUTO_UPGRADE, false)} alone, Hudi ${target} will still raise the metadata table to version 8, and writers of 0.x then fail.`,
      evidence: shown(facts, AUTO_UPGRADE, WRITE_VERSION),
      action: "Name the version to write as well.",
      changes: proposals(facts, { [WRITE_VERSION]: 6 }),
    };
  },
});

export const halfUpgraded = defineRule({
  id: "half-upgraded",
  about: "a metadata table that an earlier, failed upgrade left at a higher version than the table",
  async check(facts) {
    const { version } = facts;
    const ahead = (await facts.metadata())?.properties.version ?? version;
    if (ahead <= version) return [];
    return {
      effect: "irreversible",
      severity: "warning",
      title: `An upgrade has already been tried: the metadata table is at version ${ahead}, and the table itself is still at ${version}.`,
      detail:
        "A writer of the old release now fails with `Failed to instantiate Metadata table`. No row has been lost.",
      evidence: [{ kind: "file", path: ".hoodie/metadata/.hoodie/hoodie.properties" }],
      action:
        "To write this table at its old version again, have the metadata table built anew, as `hudi-rca explain HUDI-RCA-301` tells.",
    };
  },
});

export const incrementalQueries = defineRule({
  id: "incremental-by-completion-time",
  about: "incremental queries, whose bounds are completion times from table version 8",
  check: (facts) =>
    reaches(facts, 8)
      ? {
          effect: "note",
          severity: "info",
          title:
            "From table version 8, the bounds of an incremental query are the times at which commits completed, and not those at which they began.",
          evidence: [],
          action:
            "If a job of yours keeps `_hoodie_commit_time` as its position, it will read a commit again. Have it keep the completion time.",
        }
      : [],
});

export const defaultPartition = defineRule({
  id: "default-partition",
  about: "a partition named `default`, which stops the upgrade to table version 5",
  async check(facts) {
    const { table, settings, target, stored } = facts;
    const [field] = table.properties.partitionFields;
    if (!reaches(facts, 5) || !field || isFrom(target, "1.1.0"))
      return notApplicable("it concerns a partitioned table below version 5");
    if (booleanOf(settings ?? [], "hoodie.skip.default.partition.validation")) return [];
    if (!table.root) return missingEvidence("needs the table's own folder");
    const name = booleanOf(stored, "hoodie.datasource.write.hive_style_partitioning") ? `${field}=default` : "default";
    if ((await table.root.folder(name).list()).length === 0) return [];
    return {
      effect: "fails",
      severity: "critical",
      title: `The upgrade will fail on the partition \`${name}\`, because rows without a partition value go to another folder from Hudi 0.12.`,
      evidence: [{ kind: "file", path: name }],
      action: "`hudi-rca explain HUDI-RCA-177` gives the two ways round it, for a real value and for a missing one.",
    };
  },
});
