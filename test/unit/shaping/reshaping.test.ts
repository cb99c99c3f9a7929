import { describe, expect, it } from 'vitest';
import { sql } from '../../../core/base/sql.ts';
import { openDataset } from '../../../core/datasets/open.ts';
import { stepProperties, stepsOf } from '../../../core/project/steps.ts';
import { testFolder } from '../../support/files.ts';

const files = testFolder();
const ORDERS = 'order,code,amount\n1,A,10\n2,B,20\n3,Z,30\n4,,40\n5,Y,50\n';
const lookup = (content, settings = {}) => ({
  dataset: { file: files.write(`codes-${Math.random().toString(36).slice(2)}.csv`, content), header: true },
  on: [['code', 'id']],
  bring: ['rate'],
  ...settings,
});
const RATES = 'id,rate\nA,2\nB,0.5\nC,9\n';
const read = async (content, settings) => {
  const found = await files.open({ file: files.write('own.csv', content), header: true, ...settings });
  return { ...found, rows: found.rows.toSorted((a, b) => (String(a) < String(b) ? -1 : 1)) };
};
const last = async (content, settings) => (await read(content, settings)).rows.map((row) => row.at(-1));

describe('a lookup', () => {
  it('marks each row that it does not find with its own value, counts them, and leaves a blank alone', async () => {
    const { rows, steps } = await read(ORDERS, { lookups: [lookup(RATES)] });
    expect(rows.map((row) => row[3])).toEqual(['2', '0.5', '#not found: Z', null, '#not found: Y']);
    expect(steps).toMatchObject([{ rowsBefore: 5, rowsAfter: 5, notFound: { rows: 2, examples: ['Y', 'Z'] } }]);
  });

  it('leaves the rows in their order, for a later step that depends on it', async () => {
    const computed = [{ name: 'place', sql: 'row_number() over ()' }];
    expect(await last(ORDERS, { lookups: [lookup(RATES)], computed, order: ['lookups', 'computed'] })).toEqual([
      '1',
      '2',
      '3',
      '4',
      '5',
    ]);
  });

  it('can give those rows a default', async () =>
    expect(await last(ORDERS, { lookups: [lookup(RATES, { otherwise: '1' })] })).toEqual(['2', '0.5', '1', null, '1']));

  it('meets values as keys pair', async () => {
    const own = 'n,code\n1,1.0\n2,007\n3,31/12/2026\n4,Cafe\u0301\n5,a\n';
    const theirs = 'id,rate\n1,one\n7,seven\n2026-12-31,eve\nCaf\u00e9,accent\nA,capital\n';
    expect(await last(own, { lookups: [lookup(theirs)] })).toEqual([
      'one',
      '#not found: 007',
      'eve',
      'accent',
      '#not found: a',
    ]);
  });

  it('goes by several columns, and repeats no row where the lookup repeats an answer', async () => {
    const two = lookup('id,n,rate\nA,1,x\nA,1,x\nA,2,y\n', {
      on: [
        ['code', 'id'],
        ['order', 'n'],
      ],
    });
    expect(await last('order,code\n1,A\n2,A\n3,A\n', { lookups: [two] })).toEqual(['x', 'y', '#not found: A, 3']);
  });

  it('refuses two answers for one value, and shows them', () =>
    expect(read(ORDERS, { lookups: [lookup('id,rate\nA,2\nB,1\nB,\n')] })).rejects.toThrow(
      /^own.csv, lookup of code in codes-\w+.csv: id B has 2 different answers for rate: 1 \(row 3\).* nothing \(row 4\)/,
    ));

  it('replaces a column only if it is told to', async () => {
    const amounts = 'id,amount\nA,1\n';
    const names = async (settings) =>
      (await read(ORDERS, { lookups: [lookup(amounts, { bring: ['amount'], ...settings })] })).names;
    expect(await names({})).toEqual(['order', 'code', 'amount', 'amount#2']);
    expect(await names({ as: { amount: 'code' } })).toEqual(['order', 'code', 'amount']);
  });

  it('reads what it brings as its own file writes it', async () => {
    const german = lookup('id;rate;from\nA;1.234;01/02/2026\nB;0,5;31/12/2026\n', { bring: ['rate', 'from'] });
    const computed = [{ name: 'all', sql: `concat_ws(' ', rate::int, month("from"), month(due), price::int)` }];
    const own = 'code,price,due,seen\nA,"1,234",01/02/2026,12/31/2026\n';
    expect(await last(own, { lookups: [german], computed })).toEqual(['1234 2 1 1234']);
  });

  it.each([
    [
      { column: 'rate', formula: [{ step: 'multiply', value: { column: 'amount' } }] },
      ['20.0', '10.0', '#not found: Z', null, '#not found: Y'],
    ],
    [{ column: 'rate', formula: [{ step: 'left', length: 1 }] }, ['2', '0', '#not found: Z', null, '#not found: Y']],
    [{ sql: 'rate * 2' }, ['4.0', '1.0', '#not found: Z', null, '#not found: Y']],
    [{ sql: 'coalesce(rate, 1)' }, ['2.0', '0.5', '1.0', '1.0', '1.0']],
  ])('passes its marks through %j', async (formula, values) =>
    expect(await last(ORDERS, { lookups: [lookup(RATES)], computed: [{ name: 'made', ...formula }] })).toEqual(values),
  );

  it('may be followed by a filter, which sees a mark as null, and may follow a formula', async () => {
    const lookups = [lookup(RATES)];
    expect(await last(ORDERS, { lookups, filter: 'rate > 1' })).toEqual(['2']);
    expect(await last(ORDERS, { lookups, filter: 'rate is null and amount <> 40' })).toEqual([
      '#not found: Z',
      '#not found: Y',
    ]);
    const computed = [{ name: 'code', column: 'code', formula: [{ step: 'upper' }] }];
    expect(await last('code\na\n', { lookups, computed })).toEqual(['2']);
  });

  it('reads a named dataset with steps of its own, but not itself', async () => {
    const named = { ...lookup(RATES).dataset, filter: "id <> 'A'" };
    const own = { file: files.write('own.csv', ORDERS), lookups: [lookup(RATES, { dataset: 'rates' })] };
    const open = async (datasets) => openDataset(await files.shared, own, { ...files.scope, project: { datasets } });
    expect((await open({ rates: named })).steps[0].notFound.rows).toBe(3);
    await expect(open({ rates: own })).rejects.toThrow('The dataset rates looks itself up');
  });
});

const WIDE = 'id,name,basic,bonus\n1,Ann,10.50,\n2,Bo,20,5\n';
const LONG = 'id,code,amount\n1,B,10.50\n2,B,20\n2,A,2\n2,A,3.25\n';

describe('an unpivot', () => {
  const names = { name: 'element', value: 'amount' };

  it.each([{ columns: ['basic', 'bonus'] }, { keep: ['id', 'name'] }])(
    'with %j gives every cell a row',
    async (columns) =>
      expect(await read(WIDE, { unpivot: { ...columns, ...names } })).toMatchObject({
        names: ['id', 'name', 'element', 'amount'],
        rows: [
          ['1', 'Ann', 'basic', '10.50'],
          ['1', 'Ann', 'bonus', null],
          ['2', 'Bo', 'basic', '20'],
          ['2', 'Bo', 'bonus', '5'],
        ],
      }),
  );

  it('can be followed by a lookup, a filter and a formula on its columns', async () => {
    const settings = {
      unpivot: { keep: ['id', 'name'], ...names },
      lookups: [lookup('id,rate\nbasic,B\nbonus,X\n', { on: [['element', 'id']] })],
      computed: [{ name: 'twice', column: 'amount', times: '2' }],
      filter: "rate = 'B'",
    };
    expect((await read(WIDE, settings)).rows.map((row) => row[4])).toEqual(['21.0', '40.0']);
  });

  it('refuses a name that is taken', () =>
    expect(read(WIDE, { unpivot: { columns: ['basic'], name: 'name', value: 'v' } })).rejects.toThrow(
      'own.csv, unpivot: there is already a column named name',
    ));
});

describe('a pivot', () => {
  const pivot = { name: 'code', value: 'amount', take: 'sum' };

  it('makes a column of each name, in the order of the rows', async () =>
    expect(await read(LONG, { pivot })).toMatchObject({
      names: ['id', 'B', 'A'],
      rows: [
        ['1', '10.50', null],
        ['2', '20.00', '5.25'],
      ],
    }));

  it('does not keep rows apart by the code that a name was looked up from', async () => {
    const lookups = [lookup('id,rate\nA,Bonus\nB,Basic\n')];
    const computed = [{ name: 'all', sql: 'Basic + Bonus' }];
    const { names, rows } = await read(LONG, { lookups, pivot: { ...pivot, name: 'rate' }, computed });
    expect([names, rows[1]]).toEqual([
      ['id', 'Basic', 'Bonus', 'all'],
      ['2', '20.00', '5.25', '25.25'],
    ]);
  });

  const part = (name, column = 'date') => ({ name, column, formula: [{ step: 'datePart', part: name }] });
  it.each([
    [{ computed: [part('year'), part('month')] }, 'month', ['id', 'code', 'year']],
    [{ computed: [part('month'), part('year')] }, 'month', ['id', 'code', 'year']],
    [{ computed: [part('month'), { ...part('year'), name: 'date' }] }, 'month', ['id', 'date', 'code']],
    [
      { lookups: [lookup('id,dept,rate\nA,Sales,1\nB,Ops,1\n', { bring: ['dept', 'rate'] })] },
      'rate',
      ['id', 'date', 'dept'],
    ],
  ])('keeps rows apart by another column with the origin of its names: %#', async (steps, name, kept) => {
    const content = 'id,date,code,amount\n1,2025-01-05,A,100\n1,2026-01-05,B,200\n';
    const { names, rows } = await read(content, { ...steps, pivot: { ...pivot, name } });
    expect([names.slice(0, -1), rows.map((row) => row.at(-1))]).toEqual([kept, ['100', '200']]);
  });

  it('does not keep rows apart by a column that was made from its names', async () => {
    const { names } = await read(LONG, { lookups: [lookup(RATES)], pivot, order: ['lookups', 'pivot'] });
    expect(names).toEqual(['id', 'B', 'A']);
  });

  it('keeps rows apart by a column that only a factor of its values came from', async () => {
    const lookups = [lookup('id,rate\n1,2\n2,3\n', { on: [['id', 'id']] })];
    const computed = [{ name: 'amount', column: 'amount', formula: [{ step: 'multiply', value: { column: 'rate' } }] }];
    expect((await read(LONG, { lookups, computed, pivot })).rows).toEqual([
      ['1', '2', '21.00', null],
      ['2', '3', '60.00', '15.75'],
    ]);
  });

  it('undoes an unpivot', async () => {
    const names = { name: 'element', value: 'amount' };
    const { rows } = await read(WIDE, { unpivot: { keep: ['id', 'name'], ...names }, pivot: names });
    expect(rows).toEqual((await read(WIDE, {})).rows);
  });

  it.each([
    [LONG, { take: undefined }, 'own.csv, pivot: 2 rows give amount for id 2, code A (rows 4 and 5)'],
    [`${LONG}3,A,$1\n3,B,€4\n`, {}, /amount mixes currencies.*\$1 \(row 6\) and €4 \(row 7\)/],
    [`${LONG}3,A,none\n`, { take: 'max' }, /own.csv, pivot: amount is text.*none \(row 6\)/],
    ['id,code,amount\n1,A,100 CR\n1,B,50 DR\n', {}, 'own.csv, pivot: amount could have its credits or its debits'],
    [`${LONG}3,,1\n`, {}, 'own.csv, pivot: code is empty (row 6)'],
    [`${LONG}3,A,none\n`, {}, 'own.csv, pivot: amount holds none, which is not a number (row 6)'],
  ])('loses no row in silence: %#', (content, settings, message) =>
    expect(read(content, { pivot: { ...pivot, ...settings } })).rejects.toThrow(message),
  );
});

describe('the steps of a dataset', () => {
  const sourceRows = async (content, settings) => {
    const session = await files.shared;
    const source = await openDataset(session, { file: files.write('own.csv', content), ...settings }, files.scope);
    return (
      await session.arrays(sql`select source_row::integer from ${await source.numberedRows()} order by 1`)
    ).flat();
  };

  it('keep each source row', async () => {
    const computed = [
      { name: 'x', sql: 'amount + 1' },
      { name: 'y', column: 'amount', times: '2' },
    ];
    expect(await sourceRows(ORDERS, { filter: 'amount > 20', computed, lookups: [lookup(RATES)] })).toEqual([4, 5, 6]);
    expect(await sourceRows(WIDE, { unpivot: { keep: ['id', 'name'], name: 'n', value: 'v' } })).toEqual([2, 2, 3, 3]);
    expect(await sourceRows(LONG, { pivot: { name: 'code', value: 'amount', take: 'max' } })).toEqual([2, 3]);
  });

  it('run in a given order, which is written only if it is not the automatic one', async () => {
    const settings = { computed: [{ name: 'amount', column: 'amount', times: '-1' }], filter: 'amount < -40' };
    expect(await last(ORDERS, settings)).toEqual([]);
    expect(await last(ORDERS, { ...settings, order: ['computed', 'filter'] })).toEqual(['-50']);
    const steps = stepsOf(settings, ['amount']);
    expect(stepProperties(steps, ['amount']).order).toBeUndefined();
    expect(stepProperties(steps.toReversed(), ['amount']).order).toEqual(['computed', 'filter']);
  });

  it('pass a large file through without storing it', async () => {
    const lines = Array.from(
      { length: 260_000 },
      (_, id) => `${String(id).padStart(7, '0')},${'ABZ'[id % 3]},${id}.25\n`,
    );
    const session = await files.shared;
    const dataset = {
      file: files.write('large.csv', `id,code,amount\n${lines.join('')}`),
      computed: [
        { name: 'id', column: 'id', formula: [{ step: 'stripZeros' }] },
        { name: 'amount', column: 'amount', formula: [{ step: 'subtract', value: '0.25' }] },
      ],
      lookups: [lookup(RATES)],
    };
    const source = await openDataset(session, dataset, files.scope);
    expect([source.load, source.steps[2].notFound.rows]).toEqual([undefined, 86_666]);
    const right = sql`c0::integer = c2 and source_row = c2 + 2 and c3 = ['2', '0.5', '#not found: Z'][c0::integer % 3 + 1]`;
    expect(await session.count(sql`(from ${await source.numberedRows()} where ${right})`)).toBe(260_000);
  });
});
