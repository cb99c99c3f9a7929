import { describe, expect, it } from 'vitest';
import { testFolder } from '../../support/files.ts';

const files = testFolder();
const quoted = (cell) => `"${cell}"`;
const read = async (content, computed, settings = {}, variables = {}) =>
  (await files.read('cells.csv', content, { header: true, computed: [computed], ...settings }, variables)).rows.map(
    (row) => row.at(-1),
  );
const apply = (cells, formula, settings, variables) =>
  read(
    `id,x\n${cells.map((cell, id) => `${id},${quoted(cell)}\n`).join('')}`,
    { name: 'y', column: 'x', formula },
    settings,
    variables,
  );

describe('steps on text', () => {
  it.each([
    [{ step: 'trim' }, ['\u00a0 a b\t'], ['a b']],
    [{ step: 'upper' }, ['zoë'], ['ZOË']],
    [{ step: 'lower' }, ['ÉCOLE'], ['école']],
    [{ step: 'proper' }, ["O'NEIL-ÅS of  kent", 'x'], ["O'Neil-Ås Of  Kent", 'X']],
    [{ step: 'left', length: 2 }, ['åäö', 'a'], ['åä', 'a']],
    [{ step: 'right', length: 2 }, ['åäö', 'a'], ['äö', 'a']],
    [{ step: 'middle', start: 2, length: 2 }, ['abcd', 'ab'], ['bc', 'b']],
    [{ step: 'before', mark: '--' }, ['a--b--c', 'whole'], ['a', 'whole']],
    [{ step: 'before', mark: '.', last: true }, ['a.b.c', 'whole'], ['a.b', 'whole']],
    [{ step: 'after', mark: 'é ' }, ['aé bé c', 'none'], ['bé c', '']],
    [{ step: 'after', mark: '/', last: true }, ['a/b/c', 'none'], ['c', '']],
    [{ step: 'replace', find: '.', with: "'\\1" }, ['a.b.'], ["a'\\1b'\\1"]],
    [{ step: 'digits' }, ['(020) 7-1'], ['02071']],
    [{ step: 'stripZeros' }, ['0070', '000', '00.5', '00A0', '10'], ['70', '0', '0.5', 'A0', '10']],
    [{ step: 'padZeros', length: 4 }, ['7', '123456'], ['0007', '123456']],
    [{ step: 'prefix', text: 'C-' }, ['7'], ['C-7']],
    [{ step: 'suffix', text: '/x' }, ['7'], ['7/x']],
  ])('%j, which leaves a blank alone', async (step, cells, results) =>
    expect(await apply([...cells, ''], [step])).toEqual([...results, null]),
  );

  it('chains text and numbers, with variables and other columns', async () => {
    const formula = [
      { step: 'digits' },
      { step: 'divide', value: '@Unit;' },
      { step: 'prefix', text: '@Unit;:' },
      { step: 'join', column: 'id', separator: '#' },
    ];
    expect(await apply(['c0125', 'c7'], formula, {}, { Unit: '100' })).toEqual(['100:1.25#0', '100:0.07#1']);
  });
});

describe('steps on numbers', () => {
  it.each([
    [{ step: 'round', places: 1 }, ['0.25', '-0.25', '9.96'], ['0.3', '-0.3', '10.0']],
    [{ step: 'add', value: '0.1' }, ['0.2', '9007199254740993'], ['0.3', '9007199254740993.1']],
    [{ step: 'subtract', value: '-1' }, ['1.234,50', '(2)'], ['1235.5', '-1.0']],
    [{ step: 'multiply', value: '0.01' }, ['007', '9223372036854775807'], ['0.07', '92233720368547758.07']],
    [{ step: 'multiply', value: '999999999' }, ['-999999999'], ['-999999998000000001']],
    [{ step: 'multiply', value: '999999999.9' }, ['999999999'], ['999999998900000000.1']],
    [{ step: 'multiply', value: '0.000000009' }, ['0.999999999'], ['0.000000008999999991']],
    [{ step: 'multiply', value: '-1' }, ['$3.50', '$1'], ['$-3.5', '$-1.0']],
    [{ step: 'divide', value: '8' }, ['1', '-20'], ['0.125', '-2.500']],
    [{ step: 'divide', value: '3', places: 2 }, ['2', '-0.045'], ['0.67', '-0.02']],
  ])('%j is exact', async (step, cells, results) =>
    expect(await apply([...cells, ''], [step])).toEqual([...results, null]),
  );

  it.each([
    [{ step: 'add', value: '1' }, ['1', 'n/a'], 'x after step 1 holds n/a, which is not a number (row 3)'],
    [{ step: 'divide', value: '3' }, ['3', '1'], '1 / 3 has no exact result (row 3)'],
    [{ step: 'divide', value: { column: 'id' } }, ['5', '1'], 'cannot be divided by 0: 5 / 0 (row 2)'],
    [{ step: 'multiply', value: '1000' }, ['1', '9'.repeat(37)], '(row 3), the result needs more than 38 digits'],
    [{ step: 'add', value: 'one' }, ['1'], 'one is not a number'],
    [{ step: 'datePart', part: 'year' }, ['2026-01-31', 'soon'], 'holds soon, which is not a date (row 3)'],
    [{ step: 'if', operator: 'is at least', value: '5', use: 'big' }, ['7', 'n/a'], 'holds n/a (row 3)'],
  ])('%j names the step, the column and a row that it cannot apply to', async (step, cells, message) => {
    const error = await apply(cells, [{ step: 'trim' }, step]).catch((thrown) => thrown);
    expect(error.message).toContain(`cells.csv, computed column y, step 2 (${step.step}): `);
    expect(error.message).toContain(message);
  });

  it('asks about a decimal mark that nothing decides', () =>
    expect(read('id;x\na;1.234\n', { name: 'y', column: 'x', times: '2' })).rejects.toMatchObject({
      code: 'ambiguous',
    }));

  it("still knows a file's decimal mark once the column that showed it is replaced", async () => {
    const computed = [
      { name: 'a', column: 'a', formula: [{ step: 'multiply', value: '-1' }, { step: 'trim' }] },
      { name: 'b', column: 'b', times: '1' },
    ];
    expect((await files.read('marks.csv', 'id,a,b\n1,"1.234,50",1.500\n', { computed })).rows).toEqual([
      ['1', '-1234.5', '1500'],
    ]);
  });

  const LEDGER = 'id,debit,credit\n1,10.50,\n2,,"1,000.25"\n3,,\n4,3,1\n';

  it('takes debit less credit with blanks as 0', async () => {
    expect(await read(LEDGER, { name: 'amount', debit: 'debit', credit: 'credit' })).toEqual([
      '10.50',
      '-1000.25',
      '0.00',
      '2.00',
    ]);
    expect(await read('id,d,c\n1,5,\n', { name: 'amount', debit: 'd', credit: 'c' })).toEqual(['5']);
    await expect(read('id,d,c\n1,$5,€1\n', { name: 'a', debit: 'd', credit: 'c' })).rejects.toThrow(
      'd is in $, and c in €',
    );
  });

  it('subtracts a column, and leaves only two blanks blank', async () => {
    const formula = [{ step: 'subtract', value: { column: 'credit' } }];
    expect(await read(LEDGER, { name: 'amount', column: 'debit', formula })).toEqual([
      '10.50',
      '-1000.25',
      null,
      '2.00',
    ]);
  });
});

describe('other steps', () => {
  it.each([
    ['date', ['20260314', '20251201'], ['2026-03-14', '2025-12-01']],
    ['year', ['2026-03-14 23:00:00'], ['2026']],
    ['quarter', ['31/12/2026', '01/04/2026'], ['4', '2']],
    ['month', ['12/31/2026', '01/04/2026'], ['12', '1']],
    ['day', ['14-Mar-2026'], ['14']],
    ['year-month', ['2026-03-14'], ['2026-03']],
  ])('takes the %s of a date', async (part, cells, results) =>
    expect(await apply([...cells, ''], [{ step: 'datePart', part }])).toEqual([...results, null]),
  );

  it('asks whether the day or the month comes first', () =>
    expect(apply(['01/02/2026'], [{ step: 'datePart', part: 'month' }])).rejects.toMatchObject({ code: 'ambiguous' }));

  it.each([
    [{ operator: 'is', value: '9', use: 'nine' }, ['nine', '10', null]],
    [{ operator: 'is not', value: '9', use: 'other', otherwise: { column: 'id' } }, ['0', 'other', 'other']],
    [{ operator: 'is more than', value: '9', use: 'big', otherwise: 'small' }, ['small', 'big', 'small']],
    [{ operator: 'is less than', value: '10', use: 'small' }, ['small', '10', null]],
    [{ operator: 'is empty', use: '0' }, ['9.0', '10', '0']],
    [{ column: 'id', operator: 'contains', value: '1', use: '' }, ['9.0', null, null]],
  ])('chooses by %j', async (step, results) =>
    expect(await apply(['9.0', '10', ''], [{ step: 'if', ...step }])).toEqual(results),
  );
});
