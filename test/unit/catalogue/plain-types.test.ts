import { expect, test } from 'vitest';
import { withSources } from '../../../core/datasets/open.ts';
import { plainTypes } from '../../../core/table/plain-types.ts';
import { Table } from '../../../core/table/table.ts';
import { catalogueBench } from '../../support/catalogue.ts';

const { column, folder } = catalogueBench();

test.each(
  [
    [['1', '-20', null], 'BIGINT'],
    [['1.50', '-0.25'], 'DECIMAL(18,2)'],
    [['2026-01-31'], 'DATE'],
    [['2026-01-31 10:00:00'], 'TIMESTAMP'],
    [['1', '6.2']],
    [['1', '007']],
    [['1', '0x10']],
    [['1', '1_000']],
    [['1', '9'.repeat(20)]],
    [['1.50', '1.505']],
    [['1.234']],
    [['1.50'], undefined, { decimalMark: ',' }],
    [['2026-01-31', '2026-01-31 10:00:00']],
    [['2026-01-31', 'infinity']],
    [['2026-01-31 10:00:00', '2026-01-31 10:00:00+01']],
    [['2026-01-31 10:00:00'], undefined, { zone: 'Asia/Tokyo' }],
  ].map(([cells, storage, settings]) => ({ cells, storage, settings })),
)(
  'a cast reads $cells as $storage',
  async ({ cells, storage, settings }) => {
    const dataset = { ...(await column(cells)), ...settings };
    const found = await withSources([dataset], { project: {}, variables: {}, folder }, {}, (session, [source]) => {
      const kind = /^\d{4}-/.test(cells[0]) ? 'date' : 'number';
      return plainTypes(session, source, [{ column: new Table(session, source).columns[1], kind }]);
    });
    expect([...found.values()][0]?.column.storage).toBe(storage);
  },
  60_000,
);
