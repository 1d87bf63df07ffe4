import { enumOf } from "../../../catalog/config.js";
import { notApplicable } from "../../rule.js";
import { claim } from "../facts.js";
import { defineRule, type PatternCode, patternFinding, pointersTo } from "../pattern-code.js";

const ID = "HUDI-RCA-023";
const VIEW_TYPE = "hoodie.filesystem.view.type";

const leakingView = defineRule({
  id: "spillable-view",
  about: "a file system view that spills to disk in a driver that runs for long",
  needs: ["symptom"],
  symptoms: ["stalled"],
  check(facts) {
    if (enumOf(facts.settings, VIEW_TYPE) !== "SPILLABLE_DISK") return notApplicable("No spillable view is shown.");
    const text = "The view spills to disk, which leaks in a driver that runs for days.";
    return patternFinding(ID, "low", [claim(text, ...pointersTo(facts, VIEW_TYPE))]);
  },
});

export const spillableViewLeak: PatternCode = { ids: [ID], onlyOnSpark: true, rules: [leakingView] };
