import { Command, CommanderError } from "commander";
import { productVersion } from "../../core/data.js";
import { describeError, InputError } from "../../core/errors.js";
import { register as bundle } from "./commands/bundle.js";
import { register as compare } from "./commands/compare.js";
import { register as config } from "./commands/config.js";
import { register as diagnose } from "./commands/diagnose.js";
import { register as explain } from "./commands/explain.js";
import { register as mcp } from "./commands/mcp.js";
import { register as phases } from "./commands/phases.js";
import { register as repro } from "./commands/repro.js";
import { register as schema } from "./commands/schema.js";
import { register as sweep } from "./commands/sweep.js";
import { register as table } from "./commands/table.js";
import { register as tableHealth } from "./commands/table-health.js";
import { register as tableRows } from "./commands/table-rows.js";
import { register as upgrade } from "./commands/upgrade.js";
import { EXIT, say, subcommand } from "./output.js";
import { collectGarbageSoonerInLongCommand } from "./v8-settings.js";

const ABOUT = "Tells why an Apache Hudi job failed, is slow or is stuck. Offline and read-only.";
const INPUTS = `
An input is a local path, an s3:// URL or - for stdin. Its kind comes from its content.

Examples:
  hudi-rca diagnose driver.log writer.properties     why it failed, or where it is stuck
  hudi-rca phases s3://logs/application_1712_0042    where the time went
  hudi-rca compare last-week.zstd today.zstd         why it got slower
  hudi-rca table health s3://lake/orders             what holds a table up`;

export async function main(args: string[]): Promise<void> {
  endWhenOutputFails();
  collectGarbageSoonerInLongCommand();
  // The SDK's notice about Node's release calendar is nothing that its user can act on here.
  process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = "true";
  try {
    await program().parseAsync(args, { from: "user" });
  } catch (error) {
    process.exitCode = reportFailure(error);
  }
}

function program(): Command {
  const root = new Command("hudi-rca")
    .description(ABOUT)
    .version(productVersion())
    .option("--profile <name>", "the AWS profile for s3:// inputs (AWS_PROFILE)")
    .option("--endpoint-url <url>", "an S3 server other than AWS's (AWS_ENDPOINT_URL)")
    .option("--request-payer", "accept the charges of a Requester Pays bucket (AWS_REQUEST_PAYER=requester)")
    .on("option:request-payer", () => Object.assign(process.env, { AWS_REQUEST_PAYER: "requester" }))
    .on("option:profile", (name) => Object.assign(process.env, { AWS_PROFILE: name }))
    .on("option:endpoint-url", (url) => Object.assign(process.env, { AWS_ENDPOINT_URL_S3: url }))
    .configureOutput({ outputError: (message) => say(message.trimEnd().replace(/^error/, "hudi-rca")) })
    .addHelpText("after", INPUTS)
    .exitOverride();
  for (const register of [diagnose, phases, compare]) register(root);
  const tables = subcommand(root, "table", "examine a table: its timeline, files and keys", [
    "table health s3://lake/orders",
  ]);
  for (const register of [tableHealth, table, tableRows]) register(tables);
  for (const register of [config, schema, upgrade, explain, repro, bundle, sweep, mcp]) register(root);
  return root;
}

function reportFailure(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : EXIT.badInput;
  if (error instanceof InputError) {
    say(`hudi-rca: ${error.message}`);
    return EXIT.badInput;
  }
  say(`hudi-rca: this is a fault in hudi-rca itself. ${(error as Error).stack ?? describeError(error)}`);
  return EXIT.checkFailed;
}

/** A reader such as `head` closes its pipe on purpose. Any other failure, such as a full disk, loses part of the output. */
function endWhenOutputFails(): void {
  for (const stream of [process.stdout, process.stderr]) {
    stream.on("error", ({ code }: NodeJS.ErrnoException) => {
      if (code === "EPIPE") process.exit();
      const reason = code === "ENOSPC" ? "no space is left on its device" : code;
      if (stream === process.stdout) say(`hudi-rca: cannot write to stdout: ${reason}. The output is incomplete.`);
      process.exit(EXIT.badInput);
    });
  }
}
