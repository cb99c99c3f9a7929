// A grouping follows its pair, so it never splits keys that would pair.
import { expect, test, vi } from 'vitest';
import { catalogueBench } from '../../support/catalogue.ts';

vi.setConfig({ testTimeout: 60_000 });

const { column, run } = catalogueBench();
const group = { by: ['x'], totals: [{ take: 'sum', column: 'n' }] };
const columns = [{ master: 'x', key: true }];
const tests = [{ type: 'compare' }];

test("each side groups by the other's type, even one that is computed", async () => {
  const master = { ...(await column(['1.5', '1.50'])), group };
  const compared = { ...(await column(['150', '150'])), computed: [{ name: 'x', column: 'x', times: '0.01' }], group };
  expect(await run({ master, compared, columns, tests })).toMatchObject([{ status: 'passed' }]);
});

test("each side groups by the pair's text rules", async () => {
  const [master, compared] = await Promise.all(
    [
      ['ann', 'Ann '],
      ['ANN', 'ann'],
    ].map(async (cells) => ({ ...(await column(cells)), group })),
  );
  const [result] = await run({ master, compared, columns, tests, trim: true, ignoreCase: true });
  expect(result).toMatchObject({ status: 'passed', rows: { master: 1, compared: 1 } });
});

test('a side is grouped though the other cannot be opened', async () => {
  const master = { ...(await column(['a', 'a'])), group };
  const unique = [{ type: 'unique', column: 'x', on: 'master' }];
  expect(await run({ master, compared: { file: 'gone.csv' }, tests: unique })).toMatchObject([{ status: 'passed' }]);
});
