import type { Command } from "commander";
import { subcommand } from "../output.js";

export function register(parent: Command): void {
  subcommand(parent, "mcp [root...]", "serve these commands to an agent, over MCP on stdio", [
    "mcp",
    "mcp /var/log/spark s3://logs/spark s3://lake/orders",
  ])
    .addHelpText("before", "Reads only inside the roots: folders and s3:// prefixes, or else the working directory.\n")
    .option("--redact", "replace private values with tokens in every answer")
    .action(async (roots: string[], { redact }: { redact?: boolean }) => {
      const { serve } = await import("../../mcp/server.js");
      await serve({ roots: roots.length > 0 ? roots : [process.cwd()], redact });
    });
}
