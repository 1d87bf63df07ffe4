// Advice and compare alone, in this process, on runs in which most rules fire in every write.
import { compareReport } from "../../src/reports/compare/compare.ts";
import { findSplits } from "../../src/reports/compare/turns.ts";
import { advise } from "../../src/rules/advice/index.ts";
import { builtRun, stage, tasks, write } from "../support/built-run.ts";

const STAGES = [
  stage("source-read", tasks(4, 5), { inputRecords: 100 }),
  stage("source-read", tasks(4, 5), { inputRecords: 100 }),
  stage("dedupe", tasks(100, 0.2)),
  stage("index-lookup", [9], { step: "read-stored-keys", shuffleWriteRecords: 1e6 }),
  stage("workload-profile", tasks(4, 5), { jvmGcTime: 9000 }),
  stage("partition", tasks(4, 5), { diskBytesSpilled: 2 ** 30 }),
  stage("write", [20, 1, 1, 1], { shuffleReadRecords: 100 }),
  stage("commit", tasks(4, 5), { step: "delete-markers" }),
  stage("metadata-write", tasks(4, 30)),
  stage("listing", tasks(4, 6)),
];
const spark = Object.fromEntries(Array.from({ length: 200 }, (_, at) => [`spark.key${at}`, "1"]));

async function millisOf(work) {
  const start = performance.now();
  await work();
  return Math.round(performance.now() - start);
}

export async function bench() {
  const rows = [];
  for (const stages of [5000, 50_000, 500_000]) {
    const run = builtRun(Array(stages / STAGES.length).fill(write(STAGES)), { spark });
    const advised = { ...run, advice: { findings: [], checked: [] } };
    const commits = Array.from({ length: stages }, (_, at) => (at < stages / 3 ? 1000 : 2000) + ((at * 7919) % 300));
    rows.push({
      "stages or commits": stages,
      "advice ms": await millisOf(() => advise(run.run, run.timeline, [])),
      "compare ms": await millisOf(() => compareReport({ before: advised, after: advised })),
      "turns ms": await millisOf(() => findSplits(commits)),
    });
  }
  return rows;
}
