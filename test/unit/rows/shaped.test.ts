import { expect, test } from 'vitest';
import { compareRows } from '../../../core/compare/pipeline.ts';
import { withSources } from '../../../core/datasets/open.ts';
import { mapColumns } from '../../../core/mapping/map-columns.ts';

/** Compares two pasted tables by `id`. Settings after them go to the master, then to the compared side. */
function compare(master, compared, own, other = own) {
  const datasets = [
    { pasted: master, ...own },
    { pasted: compared, ...other },
  ];
  return withSources(datasets, { project: {}, variables: {}, folder: '.' }, {}, async (session, [a, b]) => {
    const sources = { master: a, compared: b };
    const { columns } = mapColumns({ columns: [{ master: 'id', key: true }] }, sources);
    return (await compareRows(session, { sources, columns })).rows;
  });
}

test('a row that a filter removes still shows how its column is written', async () => {
  const filler = Array.from({ length: 5000 }, (_, i) => `${i + 10}\t7\n`).join('');
  const late = await compare(`id\tv\n${filler}1\t1.500\n2\t2,5`, `id\tv\n${filler}1\t1.5\n2\t2.5`, {
    filter: 'id <> 2',
  });
  expect(late.failed).toBe(1);
  const master = 'id\ta\tb\n1\t01/02/2026\t12/25/2026\n2\t25/02/2026\t12/25/2026';
  expect((await compare(master, 'id\ta\tb\n1\t2026-02-01\t2026-12-25', { filter: 'id = 1' })).passed).toBe(1);
});

test("an expression sees every timestamp on the clock of the dataset's zone", async () => {
  const table = 'id\td\n1\t2026-01-01T00:30:00+01:00\n2\t2026-01-01 00:30:00\n3\t2025-12-31T22:59:00Z';
  const shaped = {
    zone: 'Europe/Berlin',
    filter: "d >= '2026-01-01'",
    computed: [{ name: 'd', sql: 'coalesce(d, null)' }],
  };
  const instants = 'id\td\n1\t2025-12-31T23:30:00Z\n2\t2025-12-31T23:30:00Z';
  expect(await compare(table, instants, shaped, {})).toMatchObject({ master: 2, passed: 2 });
});

test.each([
  { group: { by: ['id'], totals: [{ take: 'sum', column: 'v' }] } },
  { computed: [{ name: 'v', column: 'v', times: '-1' }] },
])('%j keeps the currency sign', async (shaping) => {
  expect((await compare('id\tv\n1\t$5.50', 'id\tv\n1\t€5.50', shaping)).failed).toBe(1);
  expect((await compare('id\tv\n1\t$5.50', 'id\tv\n1\t5.5', shaping)).passed).toBe(1);
});
