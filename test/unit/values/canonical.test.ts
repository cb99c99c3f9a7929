import { afterAll, describe, expect, test } from 'vitest';
import { Session } from '../../../core/base/session.ts';
import { sql } from '../../../core/base/sql.ts';
import { canonical, canonicalKey, ordered } from '../../../core/values/canonical.ts';
import { plainFormat } from '../../../core/values/cell-format.ts';
import { HINT, hintsOf } from '../../../core/values/hints.ts';

const session = await Session.open();
afterAll(() => session.close());

async function apply(make, cells) {
  const rows = await session.arrays(sql`select t, ${make(sql`t`)} from (select unnest(${cells}) as t)`);
  return Object.fromEntries(rows);
}

async function expectValues(changes, expected, read = canonical) {
  const format = { ...plainFormat('auto'), decimalMark: { value: '.', fixed: false }, ...changes };
  expect(await apply((t) => read(t, format), Object.keys(expected))).toEqual(expected);
}

const seconds = (iso) => `d${Date.parse(iso) / 1000}`;
const asText = (...cells) => Object.fromEntries(cells.map((cell) => [cell, `t${cell}`]));

describe('numbers', () => {
  test('every written form has its exact value', () =>
    expectValues(
      {},
      {
        '1.50': 'n1.5',
        '200.000': 'n200',
        100: 'n100',
        '-0': 'n0',
        '-0.00': 'n0',
        '-0.010': 'n-0.01',
        '.5': 'n0.5',
        '+5': 'n5',
        '1,234.50': 'n1234.5',
        '1,000': 'n1000',
        '12,34,567.5': 'n1234567.5',
        "1'234.5": 'n1234.5',
        '1\u202f234,5': 'n1234.5',
        '1.234,50': 'n1234.5',
        '(12.50)': 'n-12.5',
        '(0.00)': 'n0',
        '12.50-': 'n-12.5',
        '\u22123': 'n-3',
        '1e3': 'n1000',
        '1.5E-7': 'n0.00000015',
        '-1.25e+2': 'n-125',
        '5%': 'n0.05',
        '-12.5 %': 'n-0.125',
        $5: 'n5',
        '-$1,000.10': 'n-1000.1',
        ' $(7.00)': 'n-7',
        ' $-   ': 'n0',
        ' -   €': 'n0',
        '5,10 €': 'n5.1',
        '123456789012345678901234567890123456789012.50': 'n123456789012345678901234567890123456789012.5',
        NaN: 'onan',
        '-Infinity': 'o-inf',
      },
    ));

  test("a spreadsheet's padding does not count, and other spaces do", async () => {
    const padded = { ' 1,234.50 ': 'n1234.5', ' (1,234.50)': 'n-1234.5', '1,234.50 ': 'n1234.5', ' 500 ': 'n500' };
    const signed = { '-500 ': 'n-500', '-£1,234.50 ': 'n-1234.5', ' 20,00 € ': 'n20', ' 1.234,50   ': 'n1234.5' };
    await expectValues({}, { ...padded, ...signed, ' -   ': 'n0', ' - ': 'n0' });
    await expectValues({}, asText('500 ', ' 5.00', ' -5', '  5  ', '-', ' -', '- ', ' 007 ', ' '));
    await expectValues({ trim: true }, { ' -   ': 't-', ' $-   ': 'n0', '500 ': 'n500' });
  });

  test('what a lenient cast would take is text', () =>
    expectValues(
      {},
      asText('007', '0x10', '1_000', '1,23,4', '--5', '(5', '-5-', ' 5', '1.2.3', '1e', 'Nan', '$', '$5%'),
    ));

  test('a decimal comma changes only the ambiguous cells', () =>
    expectValues({ decimalMark: { value: ',', fixed: false } }, { '1.234': 'n1234', '1,234': 'n1.234', 1.5: 'n1.5' }));

  test('under a mark that the user set, the other is text', () =>
    expectValues({ decimalMark: { value: ',', fixed: true } }, { 1.5: 't1.5', '1,5': 'n1.5' }));

  test('a column set to number drops leading zeros', () =>
    expectValues({ type: 'number', leadingZeros: true }, { '007': 'n7', '-00.50': 'n-0.5', '000': 'n0' }));

  test('floats narrow to Excel digits or to the REAL that they widen', async () => {
    await expectValues({ floats: 'excel' }, { '0.30000000000000004': 'n0.3', '1e+20': 'n100000000000000000000' });
    await expectValues(
      { floats: 'real' },
      { '0.10000000149011612': 'n0.1', '0.1000000014901162': 'n0.1000000014901162' },
    );
  });

  test('values sort by size at any length', async () => {
    const sorted = ['-100', '-20', '-2.51', '-2.5', '-2', '-0.1', '0', '0.09', '0.1', '2', '10', `1${'0'.repeat(90)}`];
    const query = sql`select t from (select unnest(${sorted.toReversed()}) as t) order by ${ordered(sql`('n' || t)`)}`;
    expect((await session.arrays(query)).flat()).toEqual(sorted);
  });
});

describe('dates', () => {
  test.each([canonical, canonicalKey])('a range of times is text, and a real offset is not (%o)', async (read) => {
    const ranges = ['09:00-17:00', '08:00-11:00', '9:00-11', '9:00 AM-11:00', '09:00 -17:00', '09:00-11:00 CET'];
    ranges.push('09:00:00-12:30', '09:00:00-17:00:00', '09:00:00-10:00:00');
    const cells = ranges.flatMap((range) => [`2026-03-14 ${range}`, `14 March 2026 at ${range}`]);
    await expectValues({}, asText(...cells, '2026-03-14T09:00-17:00', '1970-01-01 09:00:00-17:00:00'), read);

    const forms = ['T09:00-05:00', ' 09:00:00-05', ' 09:00 -05:00', ' 09:00 GMT-0500', ' 15:00+01:00', ' 02:00:00-12'];
    const offsets = forms.map((form) => `2026-03-14${form}`);
    await expectValues(
      {},
      {
        ...Object.fromEntries(offsets.map((cell) => [cell, seconds('2026-03-14T14:00:00Z')])),
        '1800-01-01 00:00:00-15:56:08': seconds('1800-01-01T15:56:08Z'),
        '1800-01-01 00:00:00-14:21': seconds('1800-01-01T14:21:00Z'),
        '1971-06-01 00:00:00-00:44:30': seconds('1971-06-01T00:44:30Z'),
      },
      read,
    );
  });

  test('every written form has its instant', async () => {
    const forms = ['2026-12-31', '2026/12/31', '31/12/2026', '12/31/2026', '31.12.2026', '31.12.26', '12/31/26'];
    forms.push('31-Dec-2026', '31-DEC-26', '31 December 2026', 'Dec 31, 2026', '2026-12-31T00:00:00.000Z');
    forms.push('12/31/2026 12:00 AM', '2026-12-31 05:45:00+05:45', '2026-12-30 19:00:00-05', '2026-12-30 24:00:00');
    forms.push('31-DEC-26 12.00.00.000000000 AM', '31-DEC-26 01.30.00.000000 AM +01:30', 'Dec 31 2026 12:00AM');
    forms.push('2026-12-31-00.00.00.000000', '31.12.2026 00.00.00');
    await expectValues({}, Object.fromEntries(forms.map((form) => [form, seconds('2026-12-31')])));
  });

  test('nanoseconds count, from the year 1 to the year 9999', () =>
    expectValues(
      {},
      {
        '0001-01-01 00:00:00.000000001': 'd-62135596799.999999999',
        '9999-12-31 23:59:59.999999999': 'd253402300799.999999999',
        '1969-12-31 23:59:59.5': 'd-0.5',
        '01-FEB-26 03.04.05.250000000 PM': `${seconds('2026-02-01T15:04:05Z')}.25`,
        'Feb  1 2026  3:04PM': seconds('2026-02-01T15:04:00Z'),
        '1/2/2026 3:04:05 PM': seconds('2026-02-01T15:04:05Z'),
      },
    ));

  test('impossible dates and versions are text', () =>
    expectValues(
      {},
      asText('2026-02-30', '31/31/2026', '2026-01-01 25:00:00', '1.2.10', '12-03-45', '1/1/2026 13:00 PM'),
    ));

  test('a time with dots needs its seconds', () =>
    expectValues({}, asText('2026-01-01 12.30', '2026-01-01 12:30.45', '2026-01-01 12.30:45', '2026-01-01-12:30')));

  test('a range of days is not a day and a time', () =>
    expectValues({}, asText('02.04.26-09.04.26', '13.03.2026-15.03.26', '02.04.26 - 09.04.26', '13/03/26-15.03.26')));

  test('a repeated hour is its first, and a skipped one is no instant', () =>
    expectValues(
      { zone: 'America/New_York', dayZone: 'America/New_York' },
      {
        '2024-11-03 01:30:00': seconds('2024-11-03T05:30:00Z'),
        '2024-11-03 02:30:00': seconds('2024-11-03T07:30:00Z'),
        '2024-03-10 03:30:00': seconds('2024-03-10T07:30:00Z'),
        '2024-03-10 02:30:00': `oAmerica/New_York${Date.parse('2024-03-10T02:30:00Z') / 1000}`,
        '2024-03-10': seconds('2024-03-10T05:00:00Z'),
        '2024-03-10 02:30:00Z': seconds('2024-03-10T02:30:00Z'),
      },
    ));
});

test('times, booleans, binary and UUIDs read under their type', async () => {
  await expectValues(
    { type: 'time' },
    { '9:00': 'h32400', '09:00:00.50': 'h32400.5', '1:00 pm': 'h46800', '36:00': 'h129600', 9: 't9' },
  );
  await expectValues({ type: 'boolean' }, { YES: 'otrue', 0: 'ofalse', 2: 't2' });
  await expectValues({ type: 'binary' }, { '0x00FF': 'o00ff', '\\x00ff': 'o00ff' });
  await expectValues({ type: 'binary', emptyIsNull: true }, { '\\x': null });
  const id = 'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11';
  await expectValues(
    { type: 'text', uuid: true },
    { [id.toUpperCase()]: `t${id}`, [id.replaceAll('-', '')]: `t${id}` },
  );
});

test('text is exact but for its Unicode form, unless trim or ignoreCase is on', async () => {
  await expectValues({}, { 'e\u0301 ': 't\u00e9 ', '': 't' });
  await expectValues(
    { trim: true, ignoreCase: true, emptyIsNull: true },
    { '\tA b\u00a0': 'ta b', '  ': null, ' 5 ': 'n5' },
  );
});

test('an auto key is text, except for whole numbers and dates', () =>
  expectValues(
    {},
    {
      '4000.10': 't4000.10',
      '1.0': 't1',
      '1,000': 't1,000',
      '12345-ab': 't12345-ab',
      '1 Jan 1970': 'd0',
      'January 1 1970': 'd0',
      '1970-1-1': 'd0',
      '1e3': 't1e3',
      '31/12/2026': seconds('2026-12-31'),
    },
    canonicalKey,
  ));

test('a cell gives a hint only if it shows how its side is written', async () => {
  const expected = {
    1.5: HINT.point,
    '0.123': HINT.point,
    '1,234,567': HINT.point,
    '(1.234,50)': HINT.comma,
    '1.234': HINT.ambiguousPoint,
    '-$1,234': HINT.ambiguousComma,
    '31.12.2026 10:00': HINT.dayFirst | HINT.dots,
    '12/31/26': HINT.monthFirst | HINT.slashes,
    '1/2/2026': HINT.eitherOrder | HINT.slashes,
    '-15': 0,
    '2026-01-02': HINT.otherDates,
    '1.2.10': 0,
    'a,b': HINT.words,
  };
  expect(await apply(hintsOf, Object.keys(expected))).toEqual(expected);
});
