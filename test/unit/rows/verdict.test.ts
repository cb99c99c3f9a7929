import { afterAll, expect, test } from 'vitest';
import { Session } from '../../../core/base/session.ts';
import { judgeComparison } from '../../../core/checks/rows/verdict.ts';
import { resolveThreshold } from '../../../core/project/threshold.ts';
import { compareTables } from '../../support/tables.ts';

const session = await Session.open();
afterAll(() => session.close());

const atMost = (bound, unit) => ({ rule: 'high-is-bad', bounds: [bound], unit });
const names = ['id', 'amount', 'memo'];

// Eight pairs: one fails in amount, two fail in memo, one is warned. One row is only in the master, three only compared.
const master = [1, 2, 3, 4, 5, 6, 7, 8, 9].map((id) => [String(id), '10', 'a']);
const compared = [['1', '20', 'a'], ['2', '10', 'b'], ['3', '10', 'b'], ['4', '10.5', 'a'], ...master.slice(4, 8)];
compared.push(...['x', 'y', 'z'].map((id) => [id, '1', 'a']));
const thresholds = { amount: { rule: 'center-is-good-with-alert', bounds: ['-1', '0', '0', '1'] } };
const mixed = await compareTables(session, names, master, compared, { thresholds });

const judge = (options, findings = mixed) => judgeComparison(session, options, { Limit: '8' }, findings);

test.each([
  [{}, 'failed', '7'],
  [{ join: 'master' }, 'failed', '4'],
  [{ join: 'compared' }, 'failed', '6'],
  [{ join: 'inner', threshold: atMost('3') }, 'warning', '3'],
  [{ threshold: atMost('@Limit;') }, 'passed', '7'],
  [{ join: 'inner', threshold: atMost('50', 'percent') }, 'passed', '37.5'],
  [{ join: 'inner', threshold: atMost('37.4999999999', 'percent') }, 'failed', '37.5'],
  [{ divideBy: 'master', threshold: atMost('77.7778', 'percent') }, 'warning', '77.7778'],
  [{ divideBy: 'master', threshold: atMost('77.77778', 'percent') }, 'warning', '77.77778'],
])('%j is %s with measure %s', async (options, status, measure) => {
  expect(await judge(options)).toMatchObject({ status, measure });
});

test('the reason gives the count, the share and the limit', async () => {
  const { reason } = await judge({ threshold: atMost('0.5', 'percent') });
  expect(reason).toBe('7 of 12 records failed (58.33%); the limit is 0.5%. 1 pair is in a warning band');
});

test("a column's own threshold judges its failures, which then are not failed records", async () => {
  const memo = (recordThreshold) => ({ join: 'inner', threshold: atMost('2'), fields: { memo: { recordThreshold } } });
  expect(await judge(memo(atMost('25', 'percent')))).toMatchObject({ status: 'passed', measure: '1' });
  const { status, columns } = await judge(memo(atMost('1')));
  expect([status, columns[2].verdict, columns[2].failed]).toEqual(['failed', 'failed', 2]);
});

test('a test that judged nothing, or left a column out, does not pass', async () => {
  const empty = await compareTables(session, names, [], []);
  expect((await judge({}, empty)).status).toBe('warning');
  expect((await judge({ join: 'inner' }, empty)).status).toBe('failed');
  const equal = await compareTables(session, names, master, master);
  expect(await judge({}, { ...equal, sameSource: true })).toMatchObject({
    status: 'passed',
    reason: 'All 9 records passed. Both sides are the same source',
  });
  expect((await judge({}, { ...equal, notCompared: { master: [], compared: ['extra'] } })).status).toBe('warning');
});

test('some of none is infinite', async () => {
  const extra = await compareTables(session, names, [], master);
  expect((await judge({ divideBy: 'master', threshold: atMost('1e9', 'percent') }, extra)).status).toBe('failed');
});

test('a faulty threshold is refused with its place and cause', async () => {
  const resolve = (bounds) => () => resolveThreshold({ rule: 'center-is-good', bounds }, { A: 'x' }, 'amount');
  expect(resolve(['2', '1'])).toThrow('amount: the bounds 2, 1 are out of order');
  expect(resolve(['0', '@B;'])).toThrow('amount: there is no variable named B');
  expect(resolve(['0', '@A;'])).toThrow('the bound "x" is not a number');
  expect(resolve(['0'])).toThrow('takes 2 bounds');
  await expect(judge({ fields: { gone: {} } })).rejects.toThrow('gone, which is not among the compared columns');
  await expect(judge({ fields: { 'memo %': {} } })).rejects.toThrow('memo %, which is not among the compared columns');
  await expect(judge({ fields: { memo: {}, Memo: {} } })).rejects.toThrow('memo has thresholds under two spellings');
});
