import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Session } from '../../../core/base/session.ts';
import { compareRows } from '../../../core/compare/pipeline.ts';
import { mapColumns } from '../../../core/mapping/map-columns.ts';
import { causeSentence } from '../../../core/results/explain/causes/cause.ts';
import { workbench } from '../../support/results.ts';
import { tableSource } from '../../support/tables.ts';

const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));

test('a result of more than 1,000 columns is paged, explained, accepted and exported like any other', async () => {
  const names = ['id', 'team', ...times(1001, (i) => `v${i}`)];
  const row = (id) => [id, `team ${id}`, ...times(1001, (i) => `${id}${i}.5`)];
  const changed = row(2).with(2, '20.50').with(1002, '-21000.5');
  const bench = workbench();
  const columns = [
    { master: 'id', key: true },
    { master: 'team', show: true },
  ];
  const result = await bench.compare(names, [row(1), row(2), row(3)], [row(4), changed, row(1)], { columns });
  const { rows, layout, columns: counts } = await result.result();
  expect(rows).toMatchObject({ passed: 1, failed: 1, onlyInMaster: 1, onlyInCompared: 1 });
  expect([layout.version, counts[1].respelled.count, counts[1001].failed]).toEqual([2, 1, 1]);

  const { records } = await result.ask('page', { view: {}, start: 0, count: 1, columns: [1001, 1002] });
  expect(Object.values(records[0].cells).filter(Boolean)).toEqual([
    { master: '21000.5', compared: '-21000.5', status: 'failed', difference: '-42001' },
    { master: 'team 2', compared: 'team 2', status: null, difference: null },
  ]);
  expect((await result.ask('causes')).map(causeSentence)).toEqual(['1 has the opposite sign']);

  const path = join(bench.folder, 'out.csv');
  await result.ask('export', { view: {}, path, format: 'csv' });
  expect(readFileSync(path, 'utf8')).toContain('21000.5,-21000.5,-42001');

  await result.ask('accept', { view: {}, by: 'Ann', why: 'Known', what: 'All' });
  expect(await result.result()).toMatchObject({ status: 'passed', rows: { accepted: 3 } });
}, 120_000);

test.each([
  ['a number that reads in two ways', [['a', '1,234']], [['a', '1234']]],
  [
    'dates that agree only if the sides are read differently',
    times(4, (i) => [`k${i}`, `0${i + 1}/09/2026`]),
    times(4, (i) => [`k${i}`, `09/0${i + 1}/2026`]),
  ],
  ['a key that occurs twice', times(2, (i) => ['a', `${i}`]), times(2, (i) => ['a', `${1 - i}.0`])],
  [
    'null and empty cells',
    [
      [null, null],
      ['', ''],
      ['a', null],
    ],
    [
      [null, 'x'],
      ['a', ''],
    ],
  ],
])('comparing in lists gives the usual answer for %s', async (_, master, compared) => {
  const answer = (tuning) =>
    Session.with({}, async (session) => {
      const sources = {
        master: await tableSource(session, 'master', ['id', 'value'], master),
        compared: await tableSource(session, 'compared', ['id', 'value'], compared),
      };
      const { columns } = mapColumns({ columns: [{ master: 'id', key: true }] }, sources);
      return compareRows(session, { sources, columns }, tuning).then(
        ({ rows, columns: counts, duplicates }) => ({ rows, counts, duplicates }),
        ({ message }) => message,
      );
    });
  expect(await answer({ widestUsual: 1 })).toEqual(await answer({}));
});
