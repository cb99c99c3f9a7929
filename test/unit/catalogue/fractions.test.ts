// Holds users' arithmetic to exact fractions, on random formulas. TIEOUT_SEED and TIEOUT_RUNS vary them.
import * as fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { Session } from '../../../core/base/session.ts';
import { sql, trusted } from '../../../core/base/sql.ts';
import { withExactArithmetic } from '../../../core/user-sql/exact/arithmetic.ts';
import { eachOf } from '../../../core/user-sql/parse.ts';

const session = await Session.open();
afterAll(() => session.close());

const options = { seed: Number(process.env.TIEOUT_SEED ?? 38), numRuns: Number(process.env.TIEOUT_RUNS ?? 60) };

// A fraction is `[top, bottom]` with a positive bottom, or null after a division by zero.
const OPERATIONS = {
  '+': ([a, b], [c, d]) => [a * d + c * b, b * d],
  '-': ([a, b], [c, d]) => [a * d - c * b, b * d],
  '*': ([a, b], [c, d]) => [a * c, b * d],
  '/': ([a, b], [c, d]) => (c === 0n ? null : c < 0n ? [-a * d, -b * c] : [a * d, b * c]),
};
const parse = (text) => text && [BigInt(text.replace('.', '')), 10n ** BigInt(text.split('.')[1]?.length ?? 0)];
const cut = (value) => value && [(value[0] * 10n ** 18n) / value[1], 10n ** 18n];
const isEqual = (one, other) => (one && other ? one[0] * other[1] === other[0] * one[1] : one === other);
const isSmall = (value) => !value || value[0] ** 2n < (value[1] * 10n ** 19n) ** 2n;

const COLUMNS = { quantity: [5, 0], amount: [11, 2], rate: [12, 10], total: [14, 3] };
const TYPES = { quantity: 'bigint', amount: 'decimal(18, 2)', rate: 'decimal(18, 10)', total: 'decimal(38, 3)' };

function number([digits, places]) {
  const most = 10n ** BigInt(digits) - 1n;
  return fc.bigInt(-most, most).map((units) => {
    const text = String(units < 0n ? -units : units).padStart(places + 1, '0');
    return `${units < 0n ? '-' : ''}${places > 0 ? `${text.slice(0, -places)}.${text.slice(-places)}` : text}`;
  });
}

const row = fc.record(Object.fromEntries(Object.entries(COLUMNS).map(([name, size]) => [name, number(size)])));

function formula(depth) {
  const leaf = fc.constantFrom(...Object.keys(COLUMNS), '3', '0.07');
  if (depth === 0) return leaf;
  const operand = fc.oneof(leaf, formula(depth - 1), formula(depth - 1));
  return fc.tuple(operand, fc.constantFrom('+', '-', '*', '/', '/'), operand);
}

const textOf = (node) => (Array.isArray(node) ? `(${textOf(node[0])} ${node[1]} ${textOf(node[2])})` : node);

function evaluate(node, cells) {
  if (!Array.isArray(node)) return parse(cells[node] ?? node);
  const [first, last] = [evaluate(node[0], cells), evaluate(node[2], cells)];
  return first && last && OPERATIONS[node[1]](first, last);
}

function tableOf(rows) {
  const select = (cells) => Object.entries(TYPES).map(([name, type]) => `'${cells[name]}'::${type} as ${name}`);
  return `(${rows.map((cells, n) => `select ${n} as n, ${select(cells)}`).join(' union all ')})`;
}

async function answers(text, setting) {
  const exact = await withExactArithmetic(session, trusted(`(${text})`), setting);
  const rows = await session.arrays(sql`select cast(columns(*) as varchar) from (${setting.statement(exact)})`);
  return rows.map(([cell]) => parse(cell));
}

const asQuery = { statement: (query) => sql`from ${query}` };

/** A quotient is cut after 18 places. A product is too, if it does not fit. */
function expectValue(actual, node, exact) {
  const allowed = textOf(node).includes('/') ? [cut(exact)] : [exact, cut(exact)];
  expect(
    allowed.some((value) => isEqual(value, actual)),
    `${textOf(node)} gave ${actual}, not ${exact}`,
  ).toBe(true);
}

test('a formula is the exact fraction, cut once, for each row and within a query', async () => {
  const property = fc.asyncProperty(formula(3), row, async (node, cells) => {
    const exact = evaluate(node, cells);
    fc.pre(isSmall(exact));
    const table = tableOf([cells]);
    expectValue((await answers(textOf(node), eachOf(trusted(table))))[0], node, exact);
    expectValue((await answers(`select ${textOf(node)} from ${table}`, asQuery))[0], node, exact);
  });
  await fc.assert(property, options);
});

/** Each gives its first value, after that has shared a type with the second. */
const CHOICES = [
  (one, other, table) => `select case when n = 0 then ${one} else ${other} end from ${table}`,
  (one, other, table) => `select coalesce(${one}, if(n < 0, ${other}, null)) from ${table}`,
  (one, other, table) => `select [${other}, ${one}][2] from ${table}`,
  (one, other, table) => `select lag(${other}, 1, ${one}) over (order by n) from ${table}`,
  (one, other, table) => `select ${one} from ${table} union all select ${other} from ${table} where n < 0`,
  (one, other, table) => `select v from ${table}, (values (1, ${other}), (0, ${one})) t(k, v) where k = n`,
];

test('a choice keeps every place of its values', async () => {
  const property = fc.asyncProperty(
    fc.constantFrom(...CHOICES),
    formula(1),
    formula(1),
    row,
    async (choice, one, other, cells) => {
      fc.pre([one, other].every((node) => isSmall(cut(evaluate([node, '*', '100'], cells)))));
      const [actual] = await answers(choice(textOf(one), textOf(other), tableOf([cells])), asQuery);
      expectValue(actual, one, evaluate(one, cells));
    },
  );
  await fc.assert(property, options);
});

test('an average is the exact total over the count', async () => {
  const column = fc.constantFrom(...Object.keys(COLUMNS));
  const property = fc.asyncProperty(column, fc.array(row, { minLength: 1, maxLength: 7 }), async (name, rows) => {
    const total = rows.map((cells) => parse(cells[name])).reduce(OPERATIONS['+']);
    const [actual] = await answers(`select avg(${name}) from ${tableOf(rows)}`, asQuery);
    expect(isEqual(actual, cut(OPERATIONS['/'](total, [BigInt(rows.length), 1n])))).toBe(true);
  });
  await fc.assert(property, { ...options, numRuns: Math.ceil(options.numRuns / 3) });
});
