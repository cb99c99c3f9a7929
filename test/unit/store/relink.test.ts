import { join } from 'node:path';
import { expect, it } from 'vitest';
import { relink } from '../../../core/store/relink.ts';
import { MASTER, workspace } from '../../support/workspace.ts';

const variables = { Period: '2026-12', Region: 'north' };
const projectOf = (master, compared = master) => ({
  format: 1,
  name: 'Books',
  variables,
  pairs: [{ name: 'Bank', master: { file: master }, compared: { file: compared }, tests: [] }],
});

it.each([
  ['old/bank-@Period;.csv', '/new/bank-2026-12.csv', '/new/bank-@Period;.csv'],
  ['old/bank-@Period;.csv', '/new/bank-2026-11.csv', '/new/bank-@Period;.csv'],
  ['old/bank-@Period;.csv', '/2026-12/bank-2026-12.csv', '/2026-12/bank-@Period;.csv'],
  ['old/bank-@Period;.csv', '/new/statement_2026-12.xlsx', '/new/statement_@Period;.xlsx'],
  ['old/@Period;/bank.csv', '/new/2026-12/bank.csv', '/new/@Period;/bank.csv'],
  ['old/@Period;/bank.csv', '/new/2026-12/in/b.csv', '/new/@Period;/in/b.csv'],
  ['@Region;/@Period;.csv', '/new/north-2026-12.csv', '/new/@Region;-@Period;.csv'],
  ['old/year=*/part-*.csv', '/new/year=2026/part-1.csv', '/new/year=*/part-*.csv'],
  ['old/bank.csv', '/new/2026-12.csv', '/new/2026-12.csv'],
])('%s, located at %s, becomes %s', (from, chosen, expected) => {
  expect(relink(projectOf(from), '/nowhere', from, join(chosen))).toEqual(projectOf(join(expected)));
});

it.each([
  ['old/bank-@Period;.csv', '/new/bank.csv'],
  ['old/@Period;.csv', '/new/latest.csv'],
  ['old/@Period;/bank.csv', '/new/bank.csv'],
  ['old/@Region;/bank.csv', '/northern/bank.csv'],
])('refuses to turn %s into %s, which would lose its variable', (from, chosen) => {
  expect(() => relink(projectOf(from), '/nowhere', from, join(chosen))).toThrow('whose value is not in');
});

it('keeps the variable of a file that follows', () => {
  const { file, path, folder } = workspace();
  const [chosen] = ['bank.csv', 'ledger.csv'].map((name) => file(`new/2026-12/${name}`, MASTER));
  const before = projectOf('old/@Period;/bank.csv', 'old/@Period;/ledger.csv');
  expect(relink(before, folder, 'old/@Period;/bank.csv', chosen)).toEqual(
    projectOf(path('new/@Period;/bank.csv'), path('new/@Period;/ledger.csv')),
  );
});
