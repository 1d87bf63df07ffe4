import { type PatternCode, settingClaim, settledBy } from "../pattern-code.js";

export const schemaFile: PatternCode = {
  ids: ["HUDI-RCA-310"],
  // Avro's message does not name the file that it was parsing.
  refine: (facts, { variant }) =>
    variant === "missing"
      ? {}
      : settledBy(
          settingClaim(facts, "hoodie.streamer.schemaprovider.source.schema.file", "The source schema is read from"),
          settingClaim(facts, "hoodie.streamer.schemaprovider.target.schema.file", "The target schema is read from"),
        ),
};
