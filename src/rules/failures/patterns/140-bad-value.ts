import { pointerTo } from "../../../catalog/config.js";
import { codeSeries } from "../../../core/format.js";
import { claim } from "../facts.js";
import { type PatternCode, settledBy } from "../pattern-code.js";

export const badValue: PatternCode = {
  ids: ["HUDI-RCA-140"],
  refine({ settings }, { details }) {
    const guilty = settings.filter(
      ({ key, value }) => key.includes("hoodie.") && value.trim().toLowerCase() === details.value?.toLowerCase(),
    );
    const keys = codeSeries([...new Set(guilty.map(({ key }) => key))]);
    return settledBy(guilty.length > 0 && claim(`That is the value of ${keys}.`, ...guilty.map(pointerTo)));
  },
};
