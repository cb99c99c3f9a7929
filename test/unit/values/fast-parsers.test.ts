import * as fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { Session } from '../../../core/base/session.ts';
import { sql } from '../../../core/base/sql.ts';
import { canonical } from '../../../core/values/canonical.ts';
import { plainFormat } from '../../../core/values/cell-format.ts';
import {
  fastParserFor,
  fastParsers,
  mayBeAmbiguous,
  nativeParser,
  parseFast,
} from '../../../core/values/fast-parsers.ts';
import { hintsOf } from '../../../core/values/hints.ts';

const session = await Session.open();
afterAll(() => session.close());

const format = (mark, order) => ({
  ...plainFormat('auto'),
  decimalMark: { value: mark, fixed: false },
  dateOrder: { value: order, fixed: false },
});

const parts = (...choices) => fc.tuple(...choices.map((some) => fc.constantFrom(...some))).map((all) => all.join(''));
const CLOCKS = ['', ' 9:05', ' 23:59', ' 24:00', ' 29:00', ' 00:00:00', 'T12:34:56', ' 7:08:09', ' 24:00:00'];
const DAYS = ['0', '00', '1', '02', '12', '13', '29', '31', '32'];
const YEARS = ['0000', '0999', '1969', '2024', '2026', '9999'];
const date = fc.constantFrom('/', '.', '-').chain((mark) => parts(DAYS, [mark], DAYS, [mark], YEARS, CLOCKS));
const iso = parts(
  YEARS,
  ['-'],
  DAYS,
  ['-'],
  DAYS,
  CLOCKS,
  ['', '', '.5', '.123456000', '.1234567'],
  ['', '', 'Z', '+01'],
);
const ODD = ['2024-02-29T12:34:56.123456000Z', '1969-12-31 23:59:59.25', '2026-02-29', '1/2/2026 9:05', '1-2-2026'];

/** Cells that fit the forms, and cells that nearly do. */
async function cellsFor(forms) {
  const fitting = forms.map(({ pattern }) => fc.stringMatching(new RegExp(`^(?:${pattern})$`)));
  const number = parts(
    ['', '-'],
    ['0', '00', '7', '999'],
    ['', '.000', ',500', '.234.567', ',234,567'],
    ['', '.5', ',50'],
  );
  return [
    ...ODD,
    ...(await fc.sample(fc.oneof(...fitting, number, number, date, date, date, iso, iso), { seed: 1, numRuns: 6000 })),
  ];
}

test.each([
  ['.', 'mdy'],
  [',', 'dmy'],
])('a cell that a fast parser takes has that value and no other hints (%s, %s)', async (mark, order) => {
  const forms = fastParsers(format(mark, order));
  const text = sql`text`;
  const cells = await session.table(
    'cells',
    sql`select text, ${canonical(text, format(mark, order))} as value, ${hintsOf(text)} as hints
        from (select unnest(${await cellsFor(forms)}) as text)`,
  );
  for (const form of forms) {
    const size = form.kind === 'number' ? sql`parsed` : sql`epoch_us(parsed) * 0.000001`;
    const rows = await session.rows(sql`
      select text, value, cast(${size} as varchar) as size, case when ${mayBeAmbiguous(text, form)} then 0 else hints end as hints
      from (select *, ${parseFast(text, form)} as parsed from ${cells}) where parsed is not null`);
    expect(rows.length, form.pattern).toBeGreaterThan(5);
    const wrong = rows.filter(
      ({ value, size, hints }) => value !== form.kind[0] + size.replace(/\.?0*$/, '') || hints & ~form.hints,
    );
    expect(wrong).toEqual([]);
  }
});

test('a column takes the form of nearly all its cells, or none', () => {
  const kindOf = (...cells) => fastParserFor(cells, format(',', 'dmy'))?.kind;
  expect(kindOf('1.234,50', '-7', ...Array(100).fill('0,5'), 'n/a')).toBe('number');
  expect(kindOf('31.12.2026', '1.1.2027')).toBe('date');
  expect(kindOf('31.12.2026', '1,5')).toBeUndefined();
  expect(kindOf()).toBeUndefined();
  expect(fastParserFor(['2026-12-31'], { ...format('.', 'dmy'), zone: 'Europe/Berlin' })).toBeUndefined();
});

test.each(['7', '-0.25', '1.0000', '2026-01-31', '2026-01-31 09:00:00'])(
  'a cell that fits the native parser of %s has the value of its cast',
  async (example) => {
    const { type, cast, fits } = nativeParser(example);
    const near = [
      '-0',
      '-0.00',
      '+7',
      '007',
      '1e3',
      ' 7',
      '7.50',
      '0.1234',
      'infinity',
      '2026-01-31 24:00:00',
      example,
    ];
    const cells = [...near, ...(await cellsFor(fastParsers(format('.', 'dmy'))))];
    const text = sql`text`;
    const size = type === 'number' ? cast(text) : sql`epoch_ms(${cast(text)}) // 1000`;
    const rows = await session.rows(sql`
      select ${canonical(text, format('.', 'dmy'))} as value, cast(${size} as varchar) as size
      from (select unnest(${cells}) as text) where ${fits(text)}`);
    expect(rows.length).toBeGreaterThan(1);
    expect(rows.filter(({ value, size }) => value.slice(1) !== size.replace(/(\.\d*[1-9])0+$|\.0+$/, '$1'))).toEqual(
      [],
    );
  },
);
