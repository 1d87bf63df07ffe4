import { isSecretKey, maskSecrets } from "../core/secrets.js";
import type { SparkRun } from "../readers/spark/model.js";
import type { Config } from "../readers/text/model.js";

interface Configured {
  configs: Config[];
  runs: { run: SparkRun }[];
}

/** As `maskSecrets`, for a report whose messages may repeat the secret of a setting that it does not show. */
export function maskSecretsOf<T>(report: T, { configs, runs }: Configured, ownFields?: readonly string[]): T {
  const settings = [
    ...configs.flatMap((config) => config.settings),
    ...runs.flatMap(({ run }) => Object.entries(run.environment.spark).map(([key, value]) => ({ key, value }))),
  ];
  return maskSecrets({ report, secrets: settings.filter(({ key }) => isSecretKey(key)) }, ownFields).report;
}
