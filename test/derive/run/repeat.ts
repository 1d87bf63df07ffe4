/** A run of `times` copies of one, end to end, with fresh ids: a long job from a short recording. */
export function repeated(run, times, stretch = () => 1) {
  const { start, end } = run.application;
  const ID_STEP = 10_000;
  const copies = [];
  for (let copy = 0, from = start; copy < times; from += Math.ceil((end - start) * stretch(copy++))) {
    const [origin, factor] = [from, stretch(copy)];
    copies.push({
      id: (id) => (id === null ? null : id + copy * ID_STEP),
      at: (time) => (time === null ? null : origin + Math.round((time - start) * factor)),
    });
  }
  const each = (items, shift) => copies.flatMap((copy) => items.map((item) => ({ ...item, ...shift(item, copy) })));
  const last = copies.at(-1).at(end);
  return {
    ...run,
    application: { ...run.application, end: last, lastEvent: { name: "ApplicationEnd", time: last } },
    jobs: each(run.jobs, (job, { id, at }) => ({
      id: id(job.id),
      start: at(job.start),
      end: at(job.end),
      stageIds: job.stageIds.map(id),
      sqlExecutionId: id(job.sqlExecutionId),
    })),
    stages: each(run.stages, (stage, { id, at }) => ({
      id: id(stage.id),
      jobId: id(stage.jobId),
      sqlExecutionId: id(stage.sqlExecutionId),
      submitted: at(stage.submitted),
      launched: at(stage.launched),
      lastTaskEnd: at(stage.lastTaskEnd),
      completed: at(stage.completed),
      occupancy: stage.occupancy && {
        ...stage.occupancy,
        start: at(stage.occupancy.start),
        end: at(stage.occupancy.end),
      },
      rddIdBase: id(stage.rddIdBase),
    })),
    sqlExecutions: each(run.sqlExecutions, (execution, { id, at }) => ({
      id: id(execution.id),
      rootId: id(execution.rootId),
      start: at(execution.start),
      end: at(execution.end),
    })),
  };
}
