// Whatever is done to a project, a verdict that counts as current is the one that a fresh run gives.
// TIEOUT_SEEDS=200 tries more sequences.
import { expect, test } from 'vitest';
import { kindOf } from '../../core/checks/registry.ts';
import { executePlan } from '../../core/runs/execute.ts';
import { planRun } from '../../core/runs/plan.ts';
import { wholeRun } from '../../core/store/whole-run.ts';
import { openProject } from '../support/open-project.ts';
import { seeded } from '../support/results.ts';
import { workspace } from '../support/workspace.ts';

const SEEDS = Array.from({ length: Number(process.env.TIEOUT_SEEDS ?? 4) }, (_, i) => i + 1);
const STEPS = 30;
const CONTENTS = ['1,10,a\n2,20,b', '1,10,a\n2,25,b\n3,1,c', '1,10,A\n2,20,b', '1,10,a\n2,21,b\n2,21,b'];
const FILES = ['a', 'b', 'c', 'd'];

function pairOf(id, file) {
  const tests = [
    { id: 'rows', type: 'compare' },
    { id: 'sum', type: 'match-sum', column: 'amount' },
  ];
  return { id, name: id, master: 'ledger', compared: { file }, columns: [{ master: 'id', key: true }], tests };
}

function edits(pick) {
  const file = () => `${pick(FILES)}.csv`;
  return {
    file: (pair) => Object.assign(pair.compared, { file: pick([file(), '@File;.csv']) }),
    filter: (pair) => Object.assign(pair.compared, { filter: pick([undefined, 'id < 3']) }),
    ignoreCase: (pair) => Object.assign(pair, { ignoreCase: !pair.ignoreCase }),
    ignoreColumn: (pair) => pair.columns.splice(1, 1, { master: pick(['amount', 'memo']), ignore: true }),
    threshold: (pair) => Object.assign(pair.tests[0], { threshold: { rule: 'high-is-bad', bounds: ['@Limit;'] } }),
    onOrOff: (pair) => Object.assign(pair.tests[1], { enabled: pair.tests[1].enabled === false }),
    name: (pair) => Object.assign(pair, { name: `${pair.name}!` }),
    variables: (_, { variables }) =>
      Object.assign(variables, pick([{ File: pick(FILES) }, { Limit: pick(['0', '5']) }])),
    dataset: (_, { datasets }) => Object.assign(datasets.ledger, { file: file() }),
    pairs: (_, { pairs }) => (pairs.length > 1 ? pairs.pop() : pairs.push(pairOf('B', file()))),
  };
}

function actions(open, space, pick, files) {
  const { call } = open;
  const runs = () => call('runs.list', { projectId: 'books' });
  const someRun = async () => call('runs.get', { id: pick((await runs()).slice(0, pick([1, 1, 4]))).id });
  const ofCompare = ({ tests }) => pick(tests.filter(({ rows }) => rows));
  const refusedFor = (reasons) => (error) => expect(error.message).toMatch(reasons);
  return {
    edit: () => open.edit((project) => pick(Object.values(edits(pick)))(pick(project.pairs), project)),
    undo: () => open.undo(),
    restore: async () => open.replace((await someRun()).project),
    revert: async () => open.replace((await call('projects.get', { id: 'books' })).saved),
    save: () => call('projects.save', { project: open.project }),
    async relink() {
      const [from, to] = [pick(open.project.pairs).compared.file, space.path(`${pick(FILES)}.csv`)];
      await call('projects.relink', { project: open.project, from, to }).then(open.replace, refusedFor(/uses @File;/));
    },
    rewrite: () => files.write(pick(FILES), pick(CONTENTS)),
    async run() {
      await open.run();
      expect((await open.overview()).filter(({ status }) => status === 'not-run')).toEqual([]);
    },
    runPart: () => open.run({ only: { pairs: [pick(open.project.pairs).id], tests: pick([undefined, ['rows']]) } }),
    runWithVariable: () => open.run({ variables: { File: pick(FILES) } }),
    runSetBack: () => open.run({ asOf: new Date('2020-01-01') }),
    async accept() {
      const run = await someRun();
      const result = ofCompare(run);
      const view = pick([{}, {}, { statuses: ['only-compared'] }]);
      if (result) await open.accept(run.id, result.index, { view }).catch(refusedFor(/no difference left|has signed/));
    },
    expire: () => open.edit(({ pairs }) => Object.assign(pick(pairs).accepted?.[0] ?? {}, { expires: '2020-06-30' })),
    async withdraw() {
      const run = await someRun();
      const result = ofCompare(run);
      const acceptance = run.project.pairs.find(({ id }) => id === result?.pairId)?.accepted?.[0];
      if (acceptance) await open.withdraw(run.id, result.index, acceptance.id).catch(refusedFor(/has signed/));
    },
    async sign() {
      const input = { runId: (await runs())[0].id, whole: true, name: 'Grace', comment: '' };
      await call('results.sign', input).catch(refusedFor(/No test has a current result|has signed/));
    },
    prune: () => call('runs.prune', { projectId: 'books', keep: 1 }),
  };
}

const verdictOf = ({ status, measure, rows }) => ({
  status,
  measure,
  rows: rows && { ...rows, accepted: rows.accepted ?? 0 },
});

test.each(SEEDS)('no current verdict differs from a fresh run, seed %i', { timeout: 180_000 }, async (seed) => {
  const below = seeded(seed);
  const pick = (choices) => choices[below(choices.length || 1)];
  const space = workspace();
  const freshRuns = new Map();
  const files = {
    write(name, rows) {
      space.file(`${name}.csv`, `id,amount,memo\n${rows}\n`);
      freshRuns.clear();
    },
  };
  for (const [i, name] of FILES.entries()) files.write(name, CONTENTS[i]);
  const open = await openProject(space, {
    format: 1,
    id: 'books',
    name: 'Books',
    variables: { File: 'c', Limit: '0' },
    datasets: { ledger: { file: 'a.csv' } },
    pairs: [pairOf('A', 'b.csv'), pairOf('B', '@File;.csv')],
  });

  const freshRun = (variables) =>
    freshRuns.getOrInsertComputed(JSON.stringify([open.project, variables]), async () => {
      const plan = await planRun({ project: open.project, folder: space.folder, trigger: 'window', variables });
      return executePlan(plan, { kindOf, recorded: false, keep: async () => {} });
    });

  const possible = actions(open, space, pick, files);
  const names = [...Object.keys(possible), 'edit', 'edit', 'run', 'accept', 'accept', 'accept', 'undo', 'undo'];
  const done = [];
  while (done.length < STEPS) {
    done.push(done.length === 0 ? 'run' : pick(names));
    await possible[done.at(-1)]();
    const current = (await open.overview()).filter(({ status }) => status !== 'not-run');
    for (const { result, overrides } of current) {
      const { tests } = await freshRun(overrides);
      const fresh = tests.find(({ pairId, testId }) => pairId === result.pairId && testId === result.testId);
      expect(verdictOf(result), done.join(' ')).toEqual(verdictOf(fresh));
    }
    const [{ id }] = await open.call('runs.list', { projectId: 'books' });
    const { run: reported } = await wholeRun(open.store, await open.call('runs.get', { id }), 'whole');
    expect(reported.tests.map(verdictOf), done.join(' ')).toEqual(current.map(({ result }) => verdictOf(result)));
  }
});
