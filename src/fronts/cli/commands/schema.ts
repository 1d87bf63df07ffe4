import { type Command, Option } from "commander";
import type { SchemaDiffOptions } from "../../../api/schema.js";
import { type SchemaVerdict, VERDICTS } from "../../../rules/schema/verdict.js";
import { hudiVersionOption } from "../options.js";
import { EXIT, emit, type OutputFlags, reading, reportCommand, say, subcommand } from "../output.js";

const EXAMPLES = [
  "schema diff s3://lake/orders printschema.txt --hudi-version 0.15.0",
  "schema diff old.avsc new.avsc --props writer.properties --fail-on unknown",
  "schema diff trace.txt",
];
const DOUBTFUL = VERDICTS.slice(0, VERDICTS.indexOf("converted"));

interface Flags extends OutputFlags, SchemaDiffOptions {
  failOn?: SchemaVerdict;
}

export function register(parent: Command): void {
  const schema = subcommand(parent, "schema", "compare schemas", EXAMPLES);
  reportCommand(schema, "diff <table> [incoming]", "list each change by column, and whether Hudi accepts it", EXAMPLES)
    .addOption(hudiVersionOption())
    .option("--props <file>", "the writer's settings, some of which change a verdict")
    .addOption(new Option("--fail-on <verdict>", "exit 3 on this verdict or a worse one").choices(DOUBTFUL))
    .action(async (table: string, incoming: string | undefined, flags: Flags) => {
      const { diffSchemas } = await import("../../../api/schema.js");
      const { hudiVersion, props, failOn } = flags;
      const report = await diffSchemas(table, incoming, { ...reading(), hudiVersion, props });
      await emit(report, flags, () => import("../../../render/views/schema.js"));
      if (failOn && VERDICTS.indexOf(report.verdict) <= VERDICTS.indexOf(failOn)) {
        say(`hudi-rca: --fail-on ${failOn}: the verdict is ${report.verdict}`);
        process.exitCode = EXIT.unhealthy;
      }
    });
}
