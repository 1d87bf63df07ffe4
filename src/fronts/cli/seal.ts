// A script is meant to be edited. Its last line shows whether it was, so that a later run does not replace that work.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";

const SEAL = /^# hudi-rca does not replace this file once it is edited\. (\w+)\n?/m;

const digest = (text: string): string => createHash("sha256").update(text).digest("hex").slice(0, 12);

export const sealed = (script: string): string =>
  `${script}# hudi-rca does not replace this file once it is edited. ${digest(script)}\n`;

export function isSealBroken(path: string): boolean {
  const script = readFileSync(path, "utf8");
  const seal = SEAL.exec(script)?.[1];
  return seal !== undefined && seal !== digest(script.replace(SEAL, ""));
}
