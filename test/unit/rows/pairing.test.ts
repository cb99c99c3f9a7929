import { afterAll, expect, test } from 'vitest';
import { Session } from '../../../core/base/session.ts';
import { sql } from '../../../core/base/sql.ts';
import { largestMatching } from '../../../core/compare/pair/matching.ts';
import { compareTables } from '../../support/tables.ts';

const session = await Session.open();
afterAll(() => session.close());

const compare = (master, compared, options) => compareTables(session, ['id', 'v', 'w'], master, compared, options);
const under = (key, ...values) => values.map((value) => [key, value]);
const records = ({ evidence }, columns) =>
  session.arrays(sql`select ${columns} from ${evidence.records} order by sort_key`);
const unique = (count) => Array.from({ length: count }, (_, i) => [`u${i}`, 'a', 'b']);

test('rows that share a key pair when equal, then when they pass, then in the order of their values', async () => {
  const thresholds = { v: { rule: 'center-is-good', bounds: ['-1', '1'] } };
  const result = await compare(under('k', '100', '5.0', '20', '9', '50'), under('k', '21', '5', '300', '40'), {
    thresholds,
  });
  expect(await records(result, sql`status, m1, c1`)).toEqual([
    ['only-master', '100', null],
    ['failed', '50', '300'],
    ['failed', '9', '40'],
    ['tolerated', '20', '21'],
    ['equal', '5.0', '5'],
  ]);
  expect(result.duplicates).toEqual({ master: { keys: 1, rows: 5 }, compared: { keys: 1, rows: 4 } });
});

test('a row gives up its first choice if that lets another pass', () => {
  const candidates = new Map([
    ['a', [1, 2]],
    ['b', [1]],
  ]);
  expect(largestMatching(candidates)).toEqual(
    new Map([
      [1, 'b'],
      [2, 'a'],
    ]),
  );
});

test('a few repeated keys late in a file are paired one to one', async () => {
  const result = await compare(
    [...unique(5000), ...under('k', '1', '1', '2')],
    [...under('k', '1', '3'), ...unique(5000)].reverse(),
  );
  expect(result.rows).toMatchObject({ master: 5003, compared: 5002, passed: 5001, failed: 1, onlyInMaster: 1 });
  expect(result.duplicates.master).toEqual({ keys: 1, rows: 3 });
  expect(result.route).toMatchObject({ joinMethod: 'hash', fallbacks: [] });
});

test('a key that turns out to be the same in most rows is not multiplied', async () => {
  const same = (from) => Array.from({ length: 30_000 }, (_, i) => [null, String(from + i)]);
  const { rows, route } = await compare([...unique(5000), ...same(0)], [...unique(5000), ...same(10)]);
  expect(rows).toMatchObject({ passed: 34_990, failed: 10, onlyInMaster: 0, onlyInCompared: 0 });
  expect(route).toMatchObject({ joinMethod: 'group', fallbacks: ['keys-repeat'] });
});

test('cells that run together when joined are told apart', async () => {
  const { rows, route } = await compare(
    [...unique(5000), ['k', 'a\u001f', 'b']],
    [...unique(5000), ['k', 'a', '\u001fb']],
  );
  expect(rows.failed).toBe(1);
  expect(route).toMatchObject({ joinMethod: 'hash', fallbacks: ['marker-in-cell'] });
  const parts = await compare([['1:a', '', 'x']], [['', '1:a', 'x']], { key: ['id', 'v'] });
  expect(parts.rows).toMatchObject({ passed: 0, onlyInMaster: 1, onlyInCompared: 1 });
});

test('records come in key order, with exact differences', async () => {
  const long = '1'.repeat(50);
  const result = await compare(
    [
      ['10', '0.1'],
      ['9', `${long}.5`],
      ['b', '2026-01-01'],
      ['2', 'x'],
    ],
    [
      ['10', '0.3'],
      ['9', long],
      ['b', '2026-01-01 00:00:00.000000001'],
      ['2', '1'],
    ],
  );
  expect(await records(result, sql`m0, d1`)).toEqual([
    ['2', null],
    ['9', '-0.5'],
    ['10', '0.2'],
    ['b', '0.000000001'],
  ]);
});

test('a field threshold needs a key, and a key takes none', async () => {
  const thresholds = { v: { rule: 'high-is-bad', bounds: ['1'] } };
  await expect(compare([], [], { key: [], thresholds })).rejects.toThrow('needs a key');
  await expect(compare([], [], { key: ['v'], thresholds })).rejects.toThrow('a key is matched exactly');
});

test('decimals of 300,000 digits that differ in the last one are subtracted', async () => {
  const digits = '7'.repeat(150_000);
  const result = await compare(under('k', `-${digits}.${digits}1`), under('k', `-${digits}.${digits}`));
  expect(await records(result, sql`d1`)).toEqual([[`0.${'0'.repeat(150_000)}1`]]);
});
