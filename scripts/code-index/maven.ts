// Gets jars through Maven, and keeps the facts read from each so that a jar is read only once.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";

export interface Artifact {
  group: string;
  name: string;
  version: string;
}

/** Delete this folder after a change to how jars are read. */
const CACHE = join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "hudi-rca-code-index");

export function jarPath({ group, name, version }: Artifact): string {
  const path = join(homedir(), ".m2/repository", ...group.split("."), name, version, `${name}-${version}.jar`);
  if (!existsSync(path)) {
    execFileSync(
      "mvn",
      ["-q", "-B", "dependency:get", "-Dtransitive=false", `-Dartifact=${group}:${name}:${version}`],
      {
        stdio: "inherit",
      },
    );
  }
  return path;
}

export async function readArtifact<Facts>(artifact: Artifact, read: (path: string) => Promise<Facts>): Promise<Facts> {
  const cached = join(CACHE, `${artifact.name}-${artifact.version}.json`);
  if (!existsSync(cached)) {
    console.log(`Reading ${artifact.name} ${artifact.version}`);
    mkdirSync(CACHE, { recursive: true });
    writeFileSync(cached, JSON.stringify(await read(jarPath(artifact))));
  }
  return JSON.parse(readFileSync(cached, "utf8"));
}
