import { expect, test } from "vitest";
import {
  bundleIn,
  compareVersions,
  givenVersion,
  isAtLeast,
  isVendorBuild,
  releasesForTableVersion,
} from "../../src/catalog/version.js";

test("versions order by number, with a beta before its release", () => {
  const ordered = ["0.9.0", "0.14.0-amzn-1", "0.14.1", "0.15", "1.0.0-beta2", "1.0.0", "1.10.0"];
  expect(ordered.toReversed().sort(compareVersions)).toEqual(ordered);
});

test("an unknown version is neither old nor new", () => {
  expect([null, "latest", "0.15.0", "1.0.2"].map((version) => isAtLeast(version, "1.0.0"))).toEqual([
    null,
    null,
    false,
    true,
  ]);
});

test("only a foreign suffix makes a vendor's build", () => {
  const versions = ["0.15.0-amzn-3", "0.14.1.acme", "1.0.0-rc1", "1.3.0-SNAPSHOT", "0.5.2-incubating", "1.2.0"];
  expect(versions.filter(isVendorBuild)).toEqual(["0.15.0-amzn-3", "0.14.1.acme"]);
});

test.each([
  ["/opt/hudi-spark3.5-bundle_2.12-0.15.0.jar", { hudi: "0.15.0", spark: "3.5", scala: "2.12" }],
  ["org.apache.hudi:hudi-spark3.4-bundle_2.13:1.0.0-beta2,x", { hudi: "1.0.0-beta2", spark: "3.4", scala: "2.13" }],
  ["hudi-spark3-bundle_2.12-0.14.0-amzn-1.jar", { hudi: "0.14.0-amzn-1", spark: null, scala: "2.12" }],
  ["hudi-flink1.18-bundle-1.0.2.jar", { hudi: "1.0.2", spark: null, scala: null }],
  ["/usr/lib/hudi/hudi-spark-bundle.jar", null],
])("the bundle in %s", (text, bundle) => {
  expect(bundleIn(text)).toEqual(bundle);
});

test("table versions and releases agree", () => {
  expect([6, 7].map(releasesForTableVersion)).toEqual([{ first: "0.14.0", last: "0.15" }, null]);
});

test("a version that a user typed is tidied, or refused", () => {
  expect(givenVersion(" v1.0.2")).toBe("1.0.2");
  expect(() => givenVersion("latest")).toThrow('"latest" is not a Hudi version');
});
