import { setImmediate } from "node:timers/promises";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Agenda } from "../../../src/reports/sweep/agenda.ts";

async function* each(items) {
  yield* items;
}

async function sourcesOf(agenda) {
  const sources = [];
  for await (const { source } of agenda.lines("nothing")) sources.push(source);
  return sources;
}

test("lines come in one order, whatever the number of jobs and the time of each", async () => {
  const { tree } = fc.letrec((tie) => ({ tree: fc.oneof({ maxDepth: 3 }, fc.nat(5), fc.array(tie("tree"))) }));
  const leaves = (node, at) => (Array.isArray(node) ? node.flatMap((one, i) => leaves(one, `${at}/${i}`)) : [at]);
  const isOrdered = async (roots, jobs) => {
    let running = 0;
    const visit = async ({ location }) => {
      expect(++running).toBeLessThanOrEqual(jobs);
      const node = location.split("/").reduce((holder, index) => holder[index], roots);
      for (let turn = 0; turn < node; turn++) await setImmediate();
      running--;
      if (Array.isArray(node)) return { lines: [], below: node.map((_, at) => `${location}/${at}`) };
      return { lines: [{ source: location }], below: [] };
    };
    const expected = roots.flatMap((root, at) => (leaves(root, "").length > 0 ? leaves(root, `${at}`) : `${at}`));
    expect(await sourcesOf(new Agenda(each(Object.keys(roots)), visit, jobs))).toEqual(expected);
  };
  await fc.assert(fc.asyncProperty(fc.array(tree), fc.integer({ min: 1, max: 8 }), isOrdered), {
    seed: 1,
    numRuns: 50,
  });
});

test("it keeps every job busy, and stops running ahead of an input that is slow", async () => {
  let visits = 0;
  let release = () => {};
  const slow = new Promise((resolve) => {
    release = resolve;
  });
  const visit = async ({ location }) => {
    if (visits++ === 0) await slow;
    return { lines: [{ source: location }], below: [] };
  };
  const sources = sourcesOf(new Agenda(each(Array.from({ length: 5000 }, (_, at) => `${at}`)), visit, 2));
  await setImmediate();
  expect(visits).toBe(512);
  release();
  expect(await sources).toHaveLength(5000);
});

test("it reads no further while its lines are not taken", async () => {
  let visits = 0;
  const visit = async ({ location, named }) => {
    visits++;
    return named ? { lines: [], below: Array(5000).fill("log") } : { lines: [{ source: location }], below: [] };
  };
  await new Agenda(each(["logs"]), visit, 2).lines("nothing").next();
  await setImmediate();
  expect(visits).toBeLessThan(10);
});
