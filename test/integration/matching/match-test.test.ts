// The Match rows test, from files to its verdict and evidence.
import { describe, expect, test } from 'vitest';
import { Session } from '../../../core/base/session.ts';
import { bothAsync } from '../../../core/base/sides.ts';
import { sql } from '../../../core/base/sql.ts';
import { openDataset } from '../../../core/datasets/open.ts';
import { matchSources } from '../../../core/matching/match.ts';
import { ROWS_AT_ONCE } from '../../../core/matching/read/load.ts';
import { readTypedAmount } from '../../../core/matching/read/typed-amount.ts';
import { catalogueBench } from '../../support/catalogue.ts';

const bench = catalogueBench();
const file = (names, rows) => bench.csvFile({ columns: Object.fromEntries(names.map((name) => [name, ''])), rows });

const LEDGER_ROWS = [
  ['15.03.2027', 'Scheck 4410', null, '1.250,50'],
  ['16.03.2027', 'Lund KG', '980,25', null],
  ['17.03.2027', 'Kestrel', '75,10', null],
  ['bald', 'Harrow', '12,00', null],
  ['18.03.2027', 'Offen', 'n/a', null],
];
const ledgerOf = (rows) => file(['Datum', 'Text', 'Soll', 'Haben'], rows);
const ledger = ledgerOf(LEDGER_ROWS);
const bank = file(
  ['Posted', 'Details', 'Amount', 'Balance'],
  [
    ['2027-03-17', 'CHECK 004410', '1250.50', '1250.50'],
    ['2027-03-17', 'LUND', '-980.25', '270.25'],
    ['2027-03-30', 'CHARGE', '-70.00', '200.25'],
  ],
);
const run = async (options, sides = {}) =>
  (await bench.run({ master: ledger, compared: bank, tests: [{ type: 'match', ...options }], ...sides }))[0];
const atMost = (bound) => ({ rule: 'high-is-bad', bounds: [bound] });

test('a reason names only what both rows have of a word that one cuts short', async () => {
  const master = file(['Date', 'Text', 'Amount'], [['2027-03-15', 'Harrow Joinery', '80.25']]);
  const compared = file(['Date', 'Text', 'Amount'], [['2027-03-16', 'CREDIT HARROW JOIN', '80.25']]);
  const { records } = await run({}, { master, compared });
  expect(records[0].reason).toBe('The same amount, 1 day later, and both have “harrow” and “join”.');
});

test('proposes the columns and the sign, and lists every row once', async () => {
  const { status, match, records } = await run({});
  expect(status).toBe('failed');
  expect(match.settings).toEqual({
    amount: { master: 'Soll - Haben', compared: 'Amount' },
    date: { master: 'Datum', compared: 'Posted' },
    text: { master: ['Text'], compared: ['Details'] },
    oppositeSign: true,
    within: '-5..5',
    tolerance: '0',
    proposed: ['amount', 'date', 'text', 'oppositeSign', 'within'],
  });
  expect(match.master).toEqual({
    rows: 5,
    matched: 2,
    suggested: 0,
    open: 3,
    unreadable: 2,
    total: '-183.15',
    unmatchedTotal: '87.10',
  });
  expect(
    records.map((row) => [
      row.side,
      row.master_row ?? row.compared_row,
      row.match_status,
      row.match_group,
      row.amount,
      row.date,
      row.reason,
    ]),
  ).toEqual([
    ['master', '2', 'matched', 1, '-1250.50', '2027-03-15', 'The same amount, 2 days later, and both have “4410”.'],
    ['master', '3', 'matched', 2, '980.25', '2027-03-16', 'The same amount, 1 day later, and both have “lund”.'],
    ['master', '4', 'open', null, '75.10', '2027-03-17', null],
    ['master', '5', 'open', null, '12.00', null, 'Its date cannot be read.'],
    ['master', '6', 'open', null, null, '2027-03-18', 'Its amount cannot be read.'],
    ['compared', '2', 'matched', 1, '-1250.50', '2027-03-17', 'The same amount, 2 days later, and both have “4410”.'],
    ['compared', '3', 'matched', 2, '980.25', '2027-03-17', 'The same amount, 1 day later, and both have “lund”.'],
    ['compared', '4', 'open', null, '70.00', '2027-03-30', null],
  ]);
});

test('judges the number and the amount of the open rows', async () => {
  const tests = [
    { threshold: atMost('4') },
    { threshold: atMost('3') },
    { threshold: atMost('4'), amountThreshold: atMost('157.09') },
    { amountThreshold: atMost('157.10') },
  ];
  const results = await bench.run({
    master: ledger,
    compared: bank,
    tests: tests.map((options) => ({ type: 'match', ...options })),
  });
  // An amount alone cannot pass rows that have none.
  expect(results.map(({ status }) => status)).toEqual(['passed', 'failed', 'failed', 'warning']);
});

test('proposes the columns of a long file whose rows are all the same', async () => {
  const side = (text) => file(['a', 'b', 'c'], new Array(9000).fill(['2027-03-15', text, '9.99']));
  const { status, match } = await run({}, { master: side('Plan'), compared: side('CARD') });
  expect([status, match.settings.date.master, match.settings.amount.master]).toEqual(['passed', 'a', 'c']);
});

test('a format that only a cell outside the sample shows is the one that is used', async () => {
  // Among whole numbers and `1.500`, which is assumed to have a point, the one comma makes that fifteen hundred.
  const whole = Array.from({ length: 20_000 }, (_, at) => ['2027-03-15', String(100_000 + at)]);
  const master = file(['Date', 'Amount'], [...whole, ['2027-03-16', '1.500'], ['2027-03-17', '7,25']]);
  const compared = file(['Date', 'Amount'], [['2027-03-16', '1500.00']]);
  const { match } = await run({}, { master, compared });
  expect([match.compared.matched, match.master.total]).toEqual([1, '2199991507.25']);
});

test('a match is not refused for what only the format of its sample makes of the amounts', async () => {
  const whole = Array.from({ length: 20_000 }, (_, at) => ['2027-03-15', 'DC'[at % 2], String(100_000 + at)]);
  const master = file(['Date', 'Kind', 'Amount'], [...whole, ['2027-03-16', 'C', '12 CR']]);
  expect((await run({}, { master })).reason).toContain('Choose the negative side');
});

test('a column of dates that is named like an amount is proposed as the date', async () => {
  const side = file(['F. Valor', 'Concepto', 'Importe'], [['15/03/2027', 'Cuota', '-9.99']]);
  const { match, reason } = await run({}, { master: side, compared: side });
  expect(match?.settings, reason).toMatchObject({ date: { master: 'F. Valor' }, text: { master: ['Concepto'] } });
});

test('a side that is too long for one part has every row in order, with its group', async () => {
  const rows = Array.from({ length: ROWS_AT_ONCE + 2 }, (_, at) => ['2027-03-15', `${at + 1}.50`]);
  const [master, compared] = [rows, [rows.at(-1), rows[0]]].map((some) => file(['Date', 'Amount'], some));
  const scope = { project: {}, variables: {}, folder: '/' };
  const records = await Session.with({ files: [master.file, compared.file] }, async (session) => {
    const sources = await bothAsync((side) => openDataset(session, { master, compared }[side], scope));
    const { evidence } = await matchSources(session, sources, {}, { variables: {} });
    expect(await session.count(evidence.records)).toBe(rows.length + 2);
    return session.arrays(sql`select side, amount, match_group from ${evidence.records} where status = 'equal'`);
  });
  expect(records).toEqual([
    ['master', '1.50', 1],
    ['master', `${rows.length}.50`, 2],
    ['compared', `${rows.length}.50`, 2],
    ['compared', '1.50', 1],
  ]);
});

test('a rule keeps its quotes, commas and line breaks, and a cell loses its outer spaces', async () => {
  const name = 'a "b",\r\nc';
  const side = (amount, text) => file(['Date', 'Text', 'Amount'], [['2027-03-15', text, amount]]);
  const sides = { master: side(' 8.25', 'Lund\tKG '), compared: side('8.25\u00a0', 'Lund') };
  const { records } = await run({ passes: [{ kind: 'amount', name }] }, sides);
  expect(records.map(({ rule, text }) => [rule, text])).toEqual([
    [name, 'Lund KG'],
    [name, 'Lund'],
  ]);
});

test('amounts are exact at any length, and need no dates', async () => {
  const side = (amounts) =>
    file(
      ['amount', 'note'],
      amounts.map((amount) => [amount, 'x']),
    );
  const master = side(['12345678901234567890.001', '12345678901234567890.002']);
  const { records } = await run(
    {},
    { master, compared: side(['12345678901234567890.0020', '12345678901234567890.003']) },
  );
  expect(records.map((row) => row.match_status)).toEqual(['open', 'matched', 'matched', 'open']);
});

test.each([
  [{ amount: 'Net' }, {}, /has no column named Net/],
  [{ within: '5..0' }, {}, /not a range of days/],
  [{ tolerance: '-1' }, {}, /must be from 0/],
  [{}, { compared: file(['Posted', 'Amount'], [['03/04/2027', '1.00']]) }, /03\/04\/2027/],
  [
    {},
    {
      compared: file(
        ['Posted', 'Amount'],
        [
          ['2027-03-04', '$1.00'],
          ['2027-03-04', '€1.00'],
        ],
      ),
    },
    /one currency/,
  ],
])('refuses %j %#', async (options, sides, reason) => {
  expect(await run(options, sides)).toMatchObject({ status: 'error', reason: expect.stringMatching(reason) });
});

describe('rows that are equal only as numbers', () => {
  const same = (names, rows) => ({ master: file(names, rows), compared: file(names, rows) });
  const marked = (name, marks) =>
    same(
      ['Date', name, 'Amount'],
      marks.map((mark, at) => ['2027-03-15', mark, `${at + 1}0.25`]),
    );

  test.each([
    ['a window with no dates', { within: '0..3' }, same(['When', 'Amount'], [['soon', '1.50']]), /There is a window/],
    ['dates that cannot be read', {}, same(['Date', 'Amount'], [['soon', '1.50']]), /looks like a date/],
    ['a column of currencies', {}, marked('Currency', ['USD', 'eur']), /in EUR and USD/],
    ['a column of directions', {}, marked('Dr/Cr', ['D', 'C']), /if\("Dr\/Cr" = 'D', "Amount", -"Amount"\)/],
  ])('are refused: %s', async (_, options, sides, reason) => {
    expect(await run(options, sides)).toMatchObject({ status: 'error', reason: expect.stringMatching(reason) });
  });

  test.each([
    ['Currency', ['USD', 'USD']],
    ['Dr/Cr', ['D', 'D']],
    ['Class', ['C', 'D', 'E']],
  ])('do not include those with a %s of %j', async (name, marks) => {
    expect(await run({}, marked(name, marks))).toMatchObject({ status: 'passed' });
  });
});

test.each([
  ['Entry', 5501, ['Memo'], 'passed'],
  ['Entry', 1001, ['Entry', 'Memo'], 'passed'],
  ['Cheque', 5501, ['Cheque', 'Memo'], 'failed'],
])('a short file with %s numbers from 1001 and from %i is matched by %j', async (name, first, text, status) => {
  const side = (from, memos) =>
    file(
      [name, 'Date', 'Memo', 'Amount'],
      memos.map((memo, at) => [String(from + at), '2027-03-15', memo, `${at + 1}7.31`]),
    );
  const master = side(1001, ['Coffee', 'Rent', 'Power', 'Stamps', 'Fuel']);
  const compared = side(first, ['ROASTERS', 'LANDLORD', 'ENERGY', 'POST', 'GARAGE']);
  expect(await run({}, { master, compared })).toMatchObject({
    status,
    match: { settings: { text: { master: text } } },
  });
});

describe('decisions', () => {
  const decision = (id, action, rows) => ({
    id,
    action,
    by: 'Ann',
    at: '2027-04-01T09:00:00Z',
    rows: rows.map(([side, date, amount, text]) => ({ side, date, amount, text })),
  });
  const decisions = [
    decision('apart', 'unmatch', [
      ['master', '2027-03-16', '980.25', 'Lund KG'],
      ['compared', '2027-03-17', '980.25', 'LUND'],
    ]),
    decision('fee', 'match', [
      ['master', '2027-03-17', '75.10', 'Kestrel'],
      ['compared', '2027-03-30', '70', 'CHARGE'],
    ]),
    decision('gone', 'match', [
      ['master', '2027-03-15', '-1250.50', 'Scheck 4410'],
      ['compared', '2027-03-17', '-1250.51', 'CHECK 004410'],
    ]),
  ];

  test('come first, hold on a reordered file, and lapse when a row changes', async () => {
    const { match, records } = await run(
      { decisions, tolerance: '5.10' },
      { master: ledgerOf(LEDGER_ROWS.toReversed()) },
    );
    expect(match).toMatchObject({ lapsed: ['gone'], leftOver: '-5.10', byHand: { matched: { groups: 1, rows: 2 } } });
    expect(records.filter(({ side }) => side === 'compared').map(({ rule, decision: id }) => [rule, id])).toEqual([
      ['reference', null],
      [null, null],
      ['by hand', 'fee'],
    ]);
  });

  test('leave a difference to book if the rows do not net to zero', async () => {
    const { match } = await run({ decisions });
    expect(match).toMatchObject({ toBook: '-5.10', compared: { matched: 1, open: 2 } });
  });
});

test('rows that are carried in are matched like the others, and keep their sign', async () => {
  const scope = { project: {}, variables: {}, folder: '/' };
  const records = await Session.with({ files: [ledger.file, bank.file] }, async (session) => {
    const sources = await bothAsync((side) => openDataset(session, side === 'master' ? ledger : bank, scope));
    const row = { side: 'master', amount: '70.00', date: '2027-03-29', text: 'Charge', from: 'February' };
    const carried = { period: 'February', leftOver: '0', rows: [{ ...row, cells: { Text: 'Charge' } }] };
    const { evidence } = await matchSources(session, sources, { carried }, { variables: {} });
    return session.rows(
      sql`select side, m1, carried_from, match_status from ${evidence.records} where amount = '70.00' order by sort_key`,
    );
  });
  expect(records).toEqual([
    { side: 'master', m1: 'Charge', carried_from: 'February', match_status: 'matched' },
    { side: 'compared', m1: null, carried_from: null, match_status: 'matched' },
  ]);
});

test('two sides with no rows do not pass', async () => {
  const empty = { ...bank, filter: 'false' };
  expect(await run({}, { master: empty, compared: empty })).toMatchObject({ status: 'warning' });
});

test('a balance that is typed in is read as a cell would be, unless its comma could be a decimal mark', () =>
  Session.with({}, async (session) => {
    const read = (text) => readTypedAmount(session, text);
    expect(await Promise.all(['1,092.00', '−1,092.50', '(7.25)'].map(read))).toEqual(['1092', '-1092.5', '-7.25']);
    for (const text of ['1,092', '12,50', 'soon']) await expect(read(text)).rejects.toThrow('is not an amount');
  }));
