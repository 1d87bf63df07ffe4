// The writer's settings, for the calls that examine a table, which does not store them.
import { bareKey, spellingsOf } from "../catalog/config.js";
import { InputError } from "../core/errors.js";
import { noteSecretSettings } from "../core/known-secrets.js";
import type { Setting } from "../core/setting.js";
import { MIB } from "../core/units.js";
import { configIn } from "../evidence/read.js";
import { peek } from "../io/decode.js";
import type { Entry } from "../io/entry.js";
import { type OpenOptions, open } from "../io/open.js";
import { decodeText } from "../io/text.js";
import type { Config } from "../readers/text/model.js";

export interface WriterOptions extends OpenOptions {
  /** A file with the writer's settings, in any form that `diagnose` reads. */
  props?: string | undefined;
  /** `key=value` pairs, which override the file's. */
  hoodieConf?: readonly string[] | undefined;
}

export async function writerConfig(
  options: WriterOptions,
): Promise<Pick<Config, "settings" | "streamer" | "unresolved">> {
  const overrides = (options.hoodieConf ?? []).map(parseSetting);
  noteSecretSettings(overrides);
  const props = options.props === undefined ? null : await open(options.props, options);
  if (!props || (await setsNothing(props))) return { settings: overrides, unresolved: [], streamer: null };
  const { settings, streamer, unresolved = [] } = await configIn(props, options);
  const overridden = new Set(overrides.flatMap(({ key }) => spellingsOf(bareKey(key))));
  const stands = ({ key }: Setting): boolean => !overridden.has(bareKey(key));
  return { settings: [...settings.filter(stands), ...overrides], unresolved: unresolved.filter(stands), streamer };
}

/**
 * Whether a file has only comments and blank lines. That is not a mistake: it is the config of a writer that runs on
 * defaults.
 */
async function setsNothing(entry: Entry): Promise<boolean> {
  if (entry.kind === "folder") return false;
  const start = await peek(entry, MIB);
  const lines = decodeText(start).split("\n");
  return start.length < MIB && lines.every((line) => /^(?:[#!]|$)/.test(line.trim()));
}

function parseSetting(pair: string): Setting {
  const equals = pair.indexOf("=");
  if (equals < 1) throw new InputError("--hoodie-conf takes key=value, such as hoodie.keep.max.commits=50");
  return { key: pair.slice(0, equals).trim(), value: pair.slice(equals + 1), origin: "--hoodie-conf" };
}
