import { afterAll, expect, test } from 'vitest';
import { Session } from '../../../core/base/session.ts';
import { sql, trusted } from '../../../core/base/sql.ts';
import { canonical, canonicalKey } from '../../../core/values/canonical.ts';
import { plainFormat } from '../../../core/values/cell-format.ts';
import { hasClock, hasOffset } from '../../../core/values/dates.ts';
import { commonFormsFirst } from '../../../core/values/forms.ts';
import { ALL_HINTS, HINT, hintsOf } from '../../../core/values/hints.ts';
import { currencySign, sameCurrency } from '../../../core/values/spellings/currency.ts';

const session = await Session.open();
afterAll(() => session.close());

const AUTO = {
  ...plainFormat('auto'),
  decimalMark: { value: '.', fixed: false },
  negativeSide: { value: 'cr', fixed: false },
};

async function apply(make, cells) {
  return Object.fromEntries(await session.arrays(sql`select t, ${make(sql`t`)} from (select unnest(${cells}) as t)`));
}

const expectEach = async (make, expected) => expect(await apply(make, Object.keys(expected))).toEqual(expected);
const expectValues = (changes, expected) => expectEach((t) => canonical(t, { ...AUTO, ...changes }), expected);
const all = (cells, value) => Object.fromEntries(cells.map((cell) => [cell, value ?? `t${cell}`]));
const instant = (iso) => `d${Date.parse(iso) / 1000}`;

const FIVES = ['5 PLN', 'PLN 5', '5,00 zł', 'kr 5', '5 kr.', 'R$ 5', 'R$5', 'US$5.00', 'R 5', 'CHF\u00a05', '5 лв.'];
FIVES.push('5 Kč', "'+5", '+ 5', '5  €', '5 DR', '5.00Dr', 'USD 5 Dr.', '5 EUR DR', '$5 dr', ' CHF   5.00 ');
const MINUS_FIVES = ["'-5", "'-5 PLN", '- 5', '- $ 5', '$ - 5', '-R$ 5', 'CHF -5', '- 5,00 zł', '(5 USD)', '(5) USD'];
MINUS_FIVES.push(
  '5,00 -  €',
  '5 € -',
  '$5 -',
  '5 EUR -',
  'EUR (5.00)',
  '5- EUR',
  '5 CR',
  '€5.00 Cr',
  '\u22125 kr',
  '- CHF 5',
);
const NOT_NUMBERS = ['R100', '5 kg', '5PLN', 'ABC 5', '5 K', '5 usd', "'5", '-5 CR', 'DR', '5 USD EUR', 'INV-5'];
const CODES = ['0E123', '0e1', '73105e02', '+12345678', "'+4915112345678"];
CODES.push('0E123 ', ' 73105e02 ', '+4915112345678 ', '+ 4915112345678', "'+ 4915112345678");

const DAYS = ['07AUG2031', 'Aug-07-2031', '2031.08.07.', '2031. 8. 7.', '7. 8. 2031', '2031年8月7日', '2031-Aug-07'];
DAYS.push('Thursday, 7 August 2031', 'Thu, Aug 7, 2031', 'Thu 2031-08-07', 'Thu 07/08/2031', 'Thu Aug 07 2031');
DAYS.push('7 août 2031', 'jeu. 7 août 2031', 'Donnerstag, 7. August 2031', '7 de agosto de 2031', '07-ago-2031');
DAYS.push('7 sierpnia 2031', '7 августа 2031 г.', '2031. augusztus 7.', 'August 7th, 2031', 'Aug. 7, 2031');
DAYS.push('quinta-feira, 7 de agosto de 2031', '7. elokuuta 2031', '7 AOÛT 2031', '7.Aug.2031');
const MOMENTS = [
  '07AUG2031:14:05:00',
  '07AUG2031:14:05:00.000',
  '07/Aug/2031:16:05:00 +0200',
  'Thu Aug  7 14:05:00 2031',
];
MOMENTS.push('Thu Aug 07 14:05:00 UTC 2031', 'Thu Aug 7 16:05:00 2031 +0200', 'Thu, 07 Aug 2031 14:05:00 GMT');
MOMENTS.push('Thu Aug 07 2031 16:05:00 GMT+0200 (Central European Summer Time)', '2031-08-07 17:05:00 +0300 +03');
MOMENTS.push('2031-08-07T16:05+02:00[Europe/Paris]', '2031-08-07 16:05:00 +0200 CEST m=+0.01', '2031. 08. 07. 14:05');
MOMENTS.push('August 7, 2031 at 2:05 PM', '2031-08-07, 2:05:00 p.m.', '7. August 2031 um 14:05', '07aug2031 14:05:00');
MOMENTS.push('Thu Aug 07 2031 16:05:00 GMT+0200 (heure d’été d’Europe centrale)', '2031-08-07T14:05Z[UTC]');
MOMENTS.push('Fri, 08 Aug 2031 02:05:00 +1200 (NZST)', '2031-08-07 10:05:00 -04:00 America/New_York');
const NOT_DATES = ['7 Elm 2031', 'Due 7 August 2031', '10SET20', '31FEB2031', '2031-08-07 14:05:00 CST', '07-08-31'];
NOT_DATES.push('Friday, 7 August 2031', 'Fri Aug  7 14:05:00 2031', 'to 2031-08-08', 'Mon 07/08/2031');
NOT_DATES.push(
  ...[' (cancelled)', ' [paid]', ' Anna', ' LOST', ' BC', ' n/a'].map((note) => `2031-08-07 14:05:00+01${note}`),
);

test('amounts with currencies, sides and spaced signs are numbers', () =>
  expectValues({}, { ...all(FIVES, 'n5'), ...all(MINUS_FIVES, 'n-5'), ...all(NOT_NUMBERS), ' CHF -   ': 'n0' }));

test('a code is a number only in a column of numbers', async () => {
  await expectValues({}, { ...all(CODES), '0E-10': 'n0', '1e3': 'n1000', '12e+2': 'n1200', '+1234567': 'n1234567' });
  await expectValues({ type: 'number' }, { '73105e02': 'n7310500', '+12345678': 'n12345678' });
});

test('a currency is found wherever it stands, and a symbol agrees with the codes that use it', async () => {
  await expectEach(currencySign, {
    "'-5 PLN": 'PLN',
    R$5: 'R$',
    '$5 Cr': '$',
    '5 EUR DR': 'EUR',
    '5 DR': null,
    '5 kg': null,
  });
  const agree = (t) => sameCurrency(sql`split_part(${t}, ' ', 1)`, sql`split_part(${t}, ' ', 2)`);
  await expectEach(agree, {
    ...all(['$ USD', 'CAD $', 'zł PLN', 'kr SEK', 'NOK kr', '€ EUR', 'US$ $', '¤ ¤'], true),
    ...all(['USD CAD', '$ €', 'R$ $', 'SEK NOK', '$ EUR', 'US$ CA$', '£ $'], false),
  });
});

test('dates are read in every spelling, as values and as keys', async () => {
  const dates = {
    ...all(DAYS, instant('2031-08-07')),
    ...all(MOMENTS, instant('2031-08-07T14:05Z')),
    ...all(NOT_DATES),
  };
  await expectValues({}, dates);
  await expectEach((t) => canonicalKey(t, AUTO), dates);
  await expectEach(hasClock, { ...all([...DAYS, 'Thursday, 07.08.31'], false), ...all(MOMENTS, true) });
  await expectEach(hasOffset, Object.fromEntries(MOMENTS.map((cell) => [cell, /\+|GMT|UTC|America/.test(cell)])));
});

test('a short year is first or dashed only where the format says so', async () => {
  await expectValues({ dashedDates: true }, all(['07-08-21', '7aug21', '07-ago-21'], instant('2021-08-07')));
  const yearFirst = { type: 'date', dateOrder: { value: 'ymd', fixed: true } };
  await expectValues(yearFirst, {
    ...all(['21/08/07', '21-08-07', '2021-08-07'], instant('2021-08-07')),
    ...all(['07/08/2021']),
  });
});

test('days before the year 1 are dates', () =>
  expectValues({}, all(['0222-09-04 (BC)', '0222-09-04 (BC) 00:00:00'], `d${-800_000 * 86_400}`)));

test('booleans and times go by value under auto, as values and as keys', async () => {
  const expected = {
    TRUE: 'otrue',
    False: 'ofalse',
    '08:30:00': 'h30600',
    '8:30 AM': 'h30600',
    '8:30 a.m.': 'h30600',
    ...all(['yes', 't']),
  };
  await expectValues({}, expected);
  await expectEach((t) => canonicalKey(t, AUTO), expected);
});

test("a sheet's 15 digits are taken of a printed float, and of no other long number", () =>
  expectValues(
    { floats: 'excelText' },
    {
      '0.30000000000000004': 'n0.3',
      '0.10000000000000001': 'n0.1',
      '0.30000000000000001234': 'n0.30000000000000001234',
      '12345678901234568': 'n12345678901234568',
    },
  ));

const EVERY_CELL = [
  ...FIVES,
  ...MINUS_FIVES,
  ...NOT_NUMBERS,
  ...CODES,
  ...DAYS,
  ...MOMENTS,
  ...NOT_DATES,
  '9:00',
  'TRUE',
];

test.each([canonical, canonicalKey])('a parser of fewer forms gives the same value or stops (%o)', async (parse) => {
  const expected = await apply((t) => parse(t, AUTO), EVERY_CELL);
  for (const forms of ['common', 'standard']) {
    // The stop is turned into a value, so that one query serves all the cells.
    const withoutStop = (t) => trusted(parse(t, { ...AUTO, forms }).text.replace(/error\('[^']*'\)/g, "'stop'"));
    const found = await apply(withoutStop, EVERY_CELL);
    expect(EVERY_CELL.filter((cell) => !found[cell].endsWith('stop') && found[cell] !== expected[cell])).toEqual([]);
  }
});

test.each([
  [['1,234.50', '2031-08-07', '9:00', 'Flat 12 High Street'], ['common']],
  [
    ['($5)', '7-Aug-2031', '9:00 PM'],
    ['common', 'standard'],
  ],
  [['5 PLN'], ['common', 'all']],
  [['7 août 2031'], ['common', 'standard', 'all']],
])('%j are parsed with no more forms than they need', async (cells, expected) => {
  const tried = [];
  const found = await commonFormsFirst((forms) => {
    tried.push(forms);
    return apply((t) => canonical(t, { ...AUTO, forms }), cells);
  });
  expect(tried).toEqual(expected);
  await expectValues({}, found);
});

test('a spelling gives the hints of its digits, whichever are already known', async () => {
  const expected = {
    '1.234 kr.': HINT.ambiguousPoint | HINT.words,
    'CHF 7,25': HINT.comma | HINT.words,
    "'-1,234": HINT.ambiguousComma,
    '1.234 Cr.': HINT.ambiguousPoint | HINT.ledgerSide,
    '75CR': HINT.ledgerSide,
    'Thu 07/08/2031': HINT.eitherOrder | HINT.slashes | HINT.afterWord,
    '07/08/2031 16:05 +0200 CEST': HINT.eitherOrder | HINT.slashes,
    '27-08-31': HINT.dayFirst | HINT.dashed,
    '1,2,3': HINT.words,
    'paid late': HINT.words,
    'Flat 12 High Street': HINT.words,
    'R$ 100': 0,
    '12 Main St': HINT.words,
    '14 May 2031': HINT.otherDates,
    '1 234': 0,
    '12345678-1234-4234-8234-123456789012': HINT.words,
    '-7.25': HINT.point,
    'N/A': 0,
    '#DIV/0!': 0,
  };
  await expectEach(hintsOf, expected);
  const cells = [...EVERY_CELL, ...Object.keys(expected)];
  const whole = await apply(hintsOf, cells);
  for (const hint of Object.values(HINT)) {
    const found = await apply((t) => hintsOf(t, ALL_HINTS & ~hint), cells);
    expect(cells.filter((cell) => (found[cell] ^ whole[cell]) & hint)).toEqual([]);
  }
});
