// The statement of a match, and its controls.
import { describe, expect, test } from 'vitest';
import { followBalance } from '../../../core/matching/read/running-balance.ts';
import { conclusionOf, statementRemarks } from '../../../core/results/match/statement-lines.ts';
import { catalogueBench } from '../../support/catalogue.ts';

const bench = catalogueBench();
const file = (names, rows) => bench.csvFile({ columns: Object.fromEntries(names.map((name) => [name, ''])), rows });
const books = (rows) => file(['Date', 'Text', 'Amount', 'Balance'], rows);
const run = async (master, compared, options = {}) =>
  (await bench.run({ master, compared, tests: [{ type: 'match', within: '0..5', ...options }] }))[0];

const LEDGER = [
  [null, 'Opening balance', null, '500.00'],
  ['2027-03-01', 'Chq 4410', '-120.00', '380.00'],
  ['2027-03-02', 'Chq 4411', '-19.82', '360.18'],
  ['2027-03-10', 'Chq 4412', '-60.00', '300.18'],
  ['2027-03-31', 'Lund', '75.50', '375.68'],
];
const BANK = [
  ['2027-03-03', 'CHECK 004410', '-120.00', '380.00'],
  ['2027-03-04', 'CHECK 004411', '-18.92', '361.08'],
  ['2027-03-30', 'CHARGE', '-4.00', '357.08'],
];

test('takes both closing balances to one figure, by kind and age', async () => {
  const { match, examined, unchecked } = await run(books(LEDGER), books(BANK));
  expect([examined, unchecked]).toEqual([7, undefined]);
  expect(match.statement).toMatchObject({
    asOf: '2027-03-31',
    master: {
      start: '375.68',
      additions: { count: 1, amount: '75.50', byAge: ['75.50', '0.00', '0.00', '0.00'] },
      deductions: { count: 1, amount: '-60.00', byAge: ['0.00', '-60.00', '0.00', '0.00'] },
      adjusted: '372.58',
    },
    compared: { start: '357.08', deductions: { count: 1, amount: '-4.00' }, adjusted: '372.58' },
    differences: { count: 1, amount: '0.90' },
    unexplained: '0.00',
  });
});

test('is the same for a reordered ledger, and for a bank with the opposite sign', async () => {
  const negated = (amount) => String(-amount);
  const bank = BANK.map(([date, text, amount, balance]) => [date, text, negated(amount), balance]).toReversed();
  const { match } = await run(books([2, 4, 0, 1, 3].map((at) => LEDGER[at])), books(bank));
  expect(match.settings.oppositeSign).toBe(true);
  expect(match.statement).toMatchObject({
    master: { adjusted: '372.58' },
    compared: { start: '357.08' },
    unexplained: '0.00',
  });
});

test('a quiet month has its debits less its credits, and ends on the day of its closing balance', async () => {
  const bank = file(
    ['Date', 'Details', 'Paid out', 'Paid in', 'Balance'],
    [
      ['2027-03-01', 'Balance brought forward', null, null, '500.00'],
      ['2027-03-03', 'CHECK 004410', '120.00', null, '380.00'],
      ['2027-03-31', 'Balance carried forward', null, null, '380.00'],
    ],
  );
  const { status, match } = await run(books(LEDGER.slice(0, 2)), bank);
  expect([status, match.settings.amount.compared, match.statement.asOf]).toEqual([
    'passed',
    'Paid in - Paid out',
    '2027-03-31',
  ]);
});

describe('with a row carried in that the period has too', () => {
  const taxi = ['2027-03-31', 'Taxi', '-12.00'];
  const both = file(['Date', 'Text', 'Amount'], [taxi]);
  const twice = file(['Date', 'Text', 'Amount'], [taxi, taxi]);
  const rows = [{ side: 'master', date: '2027-03-31', amount: '-12', text: 'Taxi', from: 'March' }];
  const carried = { period: 'March', leftOver: '0', rows };

  test('nothing is Passed, since it may be counted twice', async () => {
    const { status, reason, match } = await run(both, twice, { carried });
    expect(status).toBe('warning');
    expect(reason).toContain('1 row carried from March is among this period’s rows too');
    expect(conclusionOf(match.statement, {})).toEqual({
      holds: false,
      text: 'Both totals adjust to −24.00, but 1 control fails',
    });
  });

  test('unless balances that run on show that there are two', async () => {
    const { status } = await run(both, twice, {
      carried: { ...carried, closing: { master: '88', compared: '100' } },
      closing: { master: '76', compared: '76' },
    });
    expect(status).toBe('passed');
  });
});

test('says which balance is only worked out, and which has the wrong sign', async () => {
  const bank = file(
    ['Date', 'Text', 'Amount'],
    BANK.map((row) => row.slice(0, 3)),
  );
  const names = { comparedName: 'Card' };
  const given = async (balances) => (await run(books(LEDGER), bank, balances)).match.statement;
  expect(statementRemarks(await given({ opening: { compared: '500' } }), names)).toContain(
    'Card: no closing balance is given, so it is worked out from the rows',
  );
  const hint = 'They would meet if the balance of Card had the opposite sign';
  expect(conclusionOf(await given({ closing: { compared: '-357.08' } }), names).text).toContain(hint);
  expect(conclusionOf(await given({ opening: { compared: '-500' } }), names).text).toContain(hint);
  expect(conclusionOf(await given({ closing: { compared: '357.80' } }), names).text).not.toContain(hint);
});

describe('with every row matched', () => {
  const plain = (rows) => file(['Date', 'Text', 'Amount'], rows);
  const cheque = plain([['2027-03-01', 'Chq 4410', '-120.00']]);

  test('balances that do not meet are a Warning', async () => {
    const given = { opening: { master: '500', compared: '500' }, closing: { master: '380', compared: '379.99' } };
    const { status, reason, match } = await run(cheque, cheque, given);
    expect([status, match.statement.unexplained]).toEqual(['warning', '-0.01']);
    expect(reason).toContain('are 0.01 away from the closing balance of 379.99');
  });

  test('so are opening rows that differ', async () => {
    const opened = (amount) =>
      plain([
        ['2027-03-01', 'Balance brought forward', amount],
        ['2027-03-01', 'Chq 4410', '-120.00'],
      ]);
    const { status, reason } = await run(opened('500.00'), opened('530.00'));
    expect(status).toBe('warning');
    expect(reason).toContain('The opening balances differ by 30.00');
  });

  test('and an opening row that the other side has nothing to check against', async () => {
    const opened = plain([
      ['2027-03-01', 'Opening balance', '500.00'],
      ['2027-03-01', 'Chq 4410', '-120.00'],
    ]);
    expect((await run(opened, cheque)).status).toBe('warning');
  });

  test('what the tolerance leaves over is explained', async () => {
    const { status, match } = await run(cheque, plain([['2027-03-02', 'CHECK 4410', '-120.02']]), {
      tolerance: '0.05',
    });
    expect(status).toBe('passed');
    expect(match.statement).toMatchObject({ hasBalances: false, leftOver: '-0.02', unexplained: '0.00' });
  });
});

test('a running balance shows a row that is missing, and may be given only now and then', () => {
  const follow = (...steps) =>
    followBalance(
      steps.map(([amount, balance]) => ({ amount: BigInt(amount), balance: balance ? BigInt(balance) : null })),
    );
  expect(follow([5, 105], [7, 112], [3, 135], [1, 136])).toMatchObject({ opening: 100n, closing: 136n, breaks: 1 });
  expect(follow([5], [7, 112], [3, 115], [1])).toMatchObject({ opening: 100n, closing: 116n, breaks: 0 });
  expect(follow([50, 50], [70, 20], [30, 30], [10, 5])).toBeUndefined();
});

describe('beside a ledger with a running balance', () => {
  const withBalances = (...balances) =>
    books(
      [
        ['2027-03-01', 'Arden', '100.00'],
        ['2027-03-05', 'Birch', '-40.00'],
        ['2027-03-09', 'Corin', '25.00'],
      ].map((row, at) => [...row, balances[at]]),
    );
  const ledger = () => withBalances('1100.00', '1060.00', '1085.00');

  test.each([
    [['1100.00', '760.00', '285.00'], 'If it is no running balance, give the closing balance'],
    [['100.00 OD', '140.00 OD', '115.00 OD'], 'If it is no running balance'],
    [['1100.00', '1060.00', '285.00 OD'], 'does not follow from the amounts in 1 place'],
  ])('balances of %j rule out Passed', async (balances, words) => {
    const result = await run(ledger(), withBalances(...balances));
    expect([result.status, JSON.stringify(result)]).toEqual(['warning', expect.stringContaining(words)]);
  });

  test('a closing balance that is given takes the place of a column that is no running one', async () => {
    const result = await run(ledger(), withBalances('5.00', '7.00', '1.00'), { closing: { compared: '1085' } });
    expect(result.status).toBe('passed');
  });

  test('a closing balance of the wrong sign is not turned round', async () => {
    const rows = [
      ['2027-03-01', 'Opening balance', '0.00'],
      ['2027-03-01', 'Arden', '85.00'],
      ['2027-03-31', 'Closing balance', '-85.00'],
    ];
    const bank = books([['2027-03-01', 'Arden', '85.00', '85.00']]);
    expect((await run(file(['Date', 'Text', 'Amount'], rows), bank)).status).toBe('warning');
  });

  test('a cash book’s balance carried down is on the other side', async () => {
    const cashBook = file(
      ['Date', 'Text', 'Debit', 'Credit'],
      [
        ['2027-03-01', 'Balance b/d', '1000.00', null],
        ['2027-03-01', 'Arden', '100.00', null],
        ['2027-03-05', 'Birch', null, '40.00'],
        ['2027-03-09', 'Corin', '25.00', null],
        ['2027-03-31', 'Balance c/d', null, '1085.00'],
      ],
    );
    const { status, match } = await run(cashBook, ledger());
    expect([status, match.statement.master.start]).toEqual(['passed', '1085.00']);
  });
});
