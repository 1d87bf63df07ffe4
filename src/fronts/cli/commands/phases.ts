import { type Command, InvalidArgumentError, Option } from "commander";
import { InputError } from "../../../core/errors.js";
import { HOUR, MINUTE, SECOND } from "../../../core/units.js";
import type { Moment, PhasesFocus } from "../../../render/views/phases.js";
import type { LazyPhasesReport } from "../../../reports/phases/report.js";
import { type GateFlags, gate, withGate } from "../gate.js";
import { hudiVersionOption, repeated } from "../options.js";
import { emit, type OutputFlags, reading, reportCommand } from "../output.js";
import { inlineLessInLongRead } from "../v8-settings.js";

interface Flags extends OutputFlags, GateFlags, PhasesFocus {
  table?: string[];
  driverLog?: string;
  hudiVersion?: string;
}

export function register(parent: Command): void {
  const command = reportCommand(parent, "phases <log>", "show where the time went, by Hudi operation and phase", [
    "phases s3://logs/application_1712_0042",
    "phases eventlog.zstd --table s3://lake/orders",
    "phases eventlog --driver-log stderr.gz",
    "phases driver.log",
    "phases eventlog --since 40m --until 45m",
    "phases eventlog --operation 12 --stages",
  ])
    .option("--table <table>", "add what each commit wrote and each query read; may be repeated", repeated)
    .option("--driver-log <file>", "name what the driver did while no task ran, from its log at level INFO")
    .addOption(hudiVersionOption());
  const focuses = [
    new Option("--since <time>", "from this time: 90s or 40m into the run, or 2026-10-20T09:15 in UTC").argParser(
      moment,
    ),
    new Option("--until <time>", "up to this time").argParser(moment),
    new Option("--operation <id>", "one operation, by its number or its instant").conflicts(["since", "until"]),
    new Option("--batch <id>", "one streaming batch").argParser(whole).conflicts(["since", "until", "operation"]),
    new Option("--stages", "list the stages"),
    new Option("--stage <id>", "one stage, with the evidence for its phase").argParser(whole),
  ];
  // The JSON report is always whole.
  for (const option of focuses) command.addOption(option.conflicts("json").helpGroup("Look closer:"));

  withGate(command).action(async (log: string, flags: Flags) => {
    const { lazyPhasesOfAnyLog } = await import("../../../api/lazy-phases.js");
    const { table: tables, driverLog, hudiVersion, threshold: thresholds } = flags;
    const { onProgress: showProgress, ...options } = reading();
    const report = await lazyPhasesOfAnyLog(log, {
      ...options,
      onProgress(done, total) {
        showProgress?.(done, total);
        inlineLessInLongRead();
      },
      tables,
      driverLog,
      hudiVersion,
      thresholds,
    });
    if (report.kind === "driver-phases") {
      const focus = focuses.find((option) => command.getOptionValue(option.attributeName()) !== undefined);
      if (focus) throw new InputError(`${log} is a driver log; \`${focus.long}\` needs an event log`);
      await emit(report, flags, () => import("../../../render/views/driver-log.js"));
      return gate(report, flags, { failed: null, durationMs: report.end - report.start });
    }
    await emit<LazyPhasesReport, Flags>(report, flags, () => import("../../../render/views/phases.js"));
    const failed =
      report.operations.some(({ status }) => status === "failed") || report.stages.at(-1)?.status === "failed";
    gate(report, flags, {
      failed: failed || (report.application.finished ? false : null),
      durationMs: report.end - report.start,
      isUnfinished: !report.application.finished,
    });
  });
}

function whole(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError("Give a whole number.");
  return Number(text);
}

function moment(text: string): Moment {
  const parts = /^\+?(?:([\d.]+)h)? ?(?:([\d.]+)m)? ?(?:([\d.]+)s)?$/i.exec(text.trim());
  const [hours = 0, minutes = 0, seconds = 0] = parts?.slice(1).map((part) => Number(part ?? 0)) ?? [];
  const afterMs = hours * HOUR + minutes * MINUTE + seconds * SECOND;
  if (parts?.slice(1).some(Boolean) && !Number.isNaN(afterMs)) return { afterMs };
  const [, date, clock = "00:00", zone = "Z"] =
    /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::[\d.]+)?))? ?(?:UTC|(Z|[+-]\d\d:\d\d))?$/i.exec(text.trim()) ?? [];
  const at = Date.parse(`${date}T${clock}${zone}`);
  if (date === undefined || Number.isNaN(at)) {
    throw new InvalidArgumentError(
      "Give a time into the run, such as 90s or 1h30m, or a date such as 2026-10-20T09:15.",
    );
  }
  return { at };
}
