import { describe, expect, it } from 'vitest';
import { sql } from '../../../core/base/sql.ts';
import { userExpression, userSelect, withTables } from '../../../core/user-sql/parse.ts';
import { testFolder } from '../../support/files.ts';

const files = testFolder();
const LEDGER = 'inv;amount;due;code\n1;1.000,10;13/01/2026;A1\n1,0;0,20;01/02/2026;0100\n2;(5);02/02/2026;100\n3;;;\n';
const read = (settings, variables) => files.read('ledger.csv', LEDGER, settings, variables);
const column = async (name, settings, variables) => {
  const { names, rows } = await read(settings, variables);
  return rows.map((row) => row[names.indexOf(name)]);
};

describe('a filter', () => {
  it.each([
    ['amount < 100', {}, ['0,20', '(5)']],
    ["due >= '2026-02-02' -- late", {}, ['(5)']],
    ['amount > @Least;', { Least: '0.195' }, ['1.000,10', '0,20']],
    ['amount = 0 -@Negative;', { Negative: '-0.2' }, ['0,20']],
    ['code = @Code;', { Code: '100' }, ['(5)']],
    ['code in (@Code;, @Other;)', { Code: '100', Other: 'A1' }, ['1.000,10', '(5)']],
    ['code between @Code; and @Code;', { Code: '100' }, ['(5)']],
    ["code like '@Start;%'", { Start: 'A' }, ['1.000,10']],
    ['code = @Code;', { Code: "' or true or '" }, []],
    ["code = '@Code;'", { Code: "' or true or '" }, []],
    ["written(amount) like '%,_0'", {}, ['1.000,10', '0,20']],
    ["same_value(amount, '1000,1', @Other;)", { Other: '-5' }, ['1.000,10', '(5)']],
    ["same_key(inv, '1') and not same_key(code, '100', 'A1')", {}, ['0,20']],
  ])('%s with %j sees values and keeps cells as written', async (filter, variables, kept) => {
    expect(await column('amount', { filter }, variables)).toEqual(kept);
  });

  it.each([
    ["t <= '17:00'", ['1', '2']],
    ["b = 'true'", ['1', '3']],
    ['not b', ['2']],
    ["name = 'Caf\u00e9'", ['1', '2']],
    ["name = 'Cafe\u0301'", ['1', '2']],
  ])('%s sees times, booleans and accents as values', async (filter, kept) => {
    const content = 'id,t,b,name\n1,09:00:00,TRUE,Cafe\u0301\n2,17:00:00,False,Caf\u00e9\n3,18:00:00,true,Cafe\n';
    expect((await files.read('words.csv', content, { filter })).rows.map(([id]) => id)).toEqual(kept);
  });

  it('sees clock readings, whatever the zone', async () => {
    const settings = { zone: 'Asia/Tokyo', filter: "seen >= '2026-12-01'" };
    const { rows, sourceFormat } = await files.read('zoned.csv', 'id,seen\n1,2026-12-01 00:30\n', settings);
    expect([rows.length, sourceFormat.zone]).toEqual([1, 'Asia/Tokyo']);
  });

  it.each([
    ['amout > 0', 'ledger.csv, filter: there is no column named amout. Did you mean amount?'],
    ['amount', 'write a condition'],
    ['same_value(amount, due)', "write same_value(column, 'value', …)"],
    ['code = @Gone;', 'there is no variable named Gone'],
    ['code::int = 1', 'ledger.csv, filter: Could not convert'],
    ["amount like '4%'", 'ledger.csv, filter: LIKE needs text'],
  ])('%s is refused', (filter, message) => expect(read({ filter })).rejects.toThrow(message));

  it.each([
    ["due >= '2026-01-01'", 'due is text because it holds "TBC"'],
    ["due = '2026-01-15'", 'due is text because it holds "TBC"'],
    ['amount > @Least;', 'amount is text because it holds "n/a"'],
    ["amount between '5' and '50'", 'amount is text because it holds "n/a"'],
    ['paid > amount', 'amount is text because it holds "n/a"'],
  ])('%s never orders numbers or dates as text', async (filter, message) => {
    const content = 'id,amount,paid,due\n1,9,n/a,31/12/2025\n2,100,20,15/01/2026\n3,n/a,3,TBC\n';
    const run = (settings) => files.read('stray.csv', content, { filter, ...settings }, { Least: '10' });
    await expect(run({})).rejects.toThrow(message);
    expect((await run({ nullMarkers: ['n/a', 'TBC'] })).rows).toHaveLength(filter.startsWith('paid') ? 0 : 1);
  });

  const STRAYS = 'id,amount,price,due,paid,at\n1,9,1.50,2026-01-01,true,09:00:00\n2,100,#DIV/0!,TBC,-,x\n3,n/a,,,,\n';

  it.each([
    ['amount = 100', 'amount', 'n/a'],
    ['amount not in (9, 100)', 'amount', 'n/a'],
    ['amount = id', 'amount', 'n/a'],
    ['amount = id / 2', 'amount', 'n/a'],
    ['case amount when 9 then true end', 'amount', 'n/a'],
    ['price = 1.50', 'price', '#DIV/0!'],
    ["due = date '2026-01-01'", 'due', 'TBC'],
    ["due = timestamp '2026-01-01 00:00'", 'due', 'TBC'],
    ['not paid', 'paid', '-'],
    ['"at" = time \'09:00:00\'', 'at', 'x'],
  ])('%s names the stray cell that it cannot convert', (filter, name, cell) =>
    expect(files.read('stray.csv', STRAYS, { filter })).rejects.toMatchObject({
      message: `stray.csv, filter: ${name} is text because it holds "${cell}". List that as a null marker if it is one.`,
    }),
  );

  it('compares with a number once the stray cell is a null marker, or is passed over', async () => {
    const kept = async (settings) => (await files.read('stray.csv', STRAYS, settings)).rows.map(([id]) => id);
    await expect(kept({ filter: 'trim(amount) = 100' })).rejects.toThrow(/'n\/a'.*list it as a null marker/);
    expect(await kept({ filter: 'amount = 100', nullMarkers: ['n/a'] })).toEqual(['2']);
    expect(await kept({ filter: "nullif(amount, 'n/a') = 100" })).toEqual(['2']);
  });

  it.each([
    ["account between '4000' and '4999'", ['1', '3']],
    ["due <> 'TBC'", ['1', '2']],
    ["due::varchar > '2'", ['1', '3']],
  ])('%s compares text as text', async (filter, kept) => {
    const content = 'id,account,due\n1,4000,31/12/2025\n2,5000,15/01/2026\n3,4020A,TBC\n';
    expect((await files.read('codes.csv', content, { filter })).rows.map(([id]) => id)).toEqual(kept);
  });

  it('asks only about dates that it uses', async () => {
    const content = 'id,due\n1,01/02/2026\n';
    expect((await files.read('d.csv', content, { filter: 'id = 1' })).rows).toHaveLength(1);
    await expect(files.read('d.csv', content, { filter: "due > '2026-01-15'" })).rejects.toMatchObject({
      code: 'ambiguous',
    });
  });
});

describe('a computed column', () => {
  it('finds a code as it is listed, or else as a key would', async () => {
    const codes = Object.entries({ 1: 'a', 2: 'b', '2.0': 'c', 'Caf\u00e9': 'd' });
    const content = 'x\n1.0\n2\n2.0\nCafe\u0301\n1.10\n3.0\n';
    const { rows } = await files.read('mapped.csv', content, { computed: [{ name: 'x', column: 'x', codes }] });
    expect(rows.flat()).toEqual(['a', 'b', 'c', 'd', '1.10', '3.0']);
  });

  it.each([
    [{ column: 'amount', times: '-1' }, ['-1000.1', '-0.2', '5.0', null]],
    [{ column: 'amount', times: '0.01' }, ['10.001', '0.002', '-0.050', null]],
    [{ join: ['inv', 'code'], separator: '/' }, ['1/A1', '1,0/0100', '2/100', '3']],
    [
      {
        column: 'code',
        codes: [
          ['100', "it's"],
          ['', 'none'],
        ],
      },
      ['A1', '0100', "it's", 'none'],
    ],
    [{ sql: 'month(due)' }, ['1', '2', '2', null]],
  ])('%j', async (formula, values) =>
    expect(await column('new', { computed: [{ name: 'new', ...formula }] })).toEqual(values),
  );

  it.each([
    ['a / 100', ['0.011', '1.005', '-0.033', null]],
    ['round(a / 100, 2)', ['0.01', '1.01', '-0.03', null]],
    ['a / b', ['0.366666666666666666', null, '-1.100000000000000000', null]],
    ['round(a / (1 + b / 100), 4)', ['1.0680', '100.5000', '-3.2039', null]],
    ['(a / 100) * (b / 10) * 1000', ['3.3', '0.0', '-9.9', null]],
    [
      '9007199254740993 / 2 + b',
      ['4503599627370499.5', '4503599627370496.5', '4503599627370499.5', '4503599627370497.5'],
    ],
    ['a::double / 100', ['0.011000000000000001', '1.005', '-0.033', null]],
    ['(1000 / 3) * (1000 / 3) > 111111', ['true', 'true', 'true', 'true']],
    ['list_transform([1.1], lambda b: b / 100)[1] = 0.011', ['true', 'true', 'true', 'true']],
    ['case when b = 3 then a / 100 else b / 1 end', ['0.011', '0.000', '-0.033', '1.000']],
    ['coalesce(a / 100, b / 1)', ['0.011', '1.005', '-0.033', '1.000']],
    ['ifnull(a / 100, b / 1)', ['0.011', '1.005', '-0.033', '1.000']],
    ['greatest(a / 100, 0 / 1)', ['0.011', '1.005', '0.000', '0.000']],
    ['if(b = 3, 0.125, sum(a) over ())', ['0.125', '98.300', '0.125', '98.300']],
  ])('divides in %s', async (formula, values) => {
    const content = 'a,b\n1.1,3\n100.5,0\n-3.3,3\n,1\n';
    const { rows } = await files.read('divide.csv', content, { computed: [{ name: 'q', sql: formula }] });
    expect(rows.map((row) => row[2])).toEqual(values);
  });

  it.each([
    [{ sql: 'amount + 0' }, '$3.5'],
    [{ sql: 'round(coalesce(-amount, 0) * quantity / 100, 2)::decimal(9, 2)' }, '$-0.07'],
    [{ sql: 'case when quantity > 1 then amount - fee else 0 end' }, '$2.5'],
    [{ column: 'amount', times: '0.01' }, '$0.035'],
    [{ sql: 'amount * rate' }, '3.15'],
    [{ column: 'amount', times: '150.0' }, '525.0'],
    [{ sql: 'amount / fee' }, expect.stringMatching(/^3\.50*$/)],
    [{ sql: 'amount > fee' }, 'true'],
  ])('%j has a currency only if it keeps its meaning', async (formula, value) => {
    const content = 'amount,fee,quantity,rate\n$3.50,1 USD,2,0.9\n';
    const { rows } = await files.read('priced.csv', content, { computed: [{ name: 'new', ...formula }] });
    expect(rows[0].at(-1)).toEqual(value);
  });

  it('replaces the column of its name, and the next one sees that', async () => {
    const computed = [
      { name: 'amount', sql: '-amount' },
      { name: 'owed', sql: 'amount > 0' },
    ];
    const { names, rows } = await read({ computed });
    expect([names, rows[2]]).toEqual([
      ['inv', 'amount', 'due', 'code', 'owed'],
      ['2', '5.0', '02/02/2026', '100', 'true'],
    ]);
  });

  it('keeps every row with its own values in a table of many row groups', async () => {
    const content = `id,v\n${Array.from({ length: 300_000 }, (_, i) => `${i},x${i}\n`).join('')}`;
    const { rows } = await files.read('many.csv', content, {
      computed: [
        { name: 'same', sql: "v = 'x' || id" },
        { name: 'again', sql: 'id' },
      ],
    });
    expect(rows.filter(([id, , same, again]) => same === 'true' && id === again)).toHaveLength(300_000);
  });
});

describe('grouping', () => {
  const sum = (name) => ({ group: { by: [], totals: [{ take: 'sum', column: name }] } });

  it('joins the spellings of a key, and takes totals by value', async () => {
    const totals = [
      { take: 'sum', column: 'amount' },
      { take: 'count' },
      { take: 'max', column: 'due' },
      { take: 'min', column: 'amount' },
    ];
    expect(await read({ group: { by: ['inv'], totals } })).toMatchObject({
      names: ['inv', 'amount', 'count', 'due', 'amount#2'],
      rows: [
        ['1', '1000.3', '2', '01/02/2026', '0,20'],
        ['2', '-5.0', '1', '02/02/2026', '(5)'],
        ['3', null, '1', null, null],
      ],
    });
  });

  it('never takes the greatest number by its text', async () => {
    const group = { by: [], totals: ['min', 'max'].map((take) => ({ take, column: 'v' })) };
    const long = '1'.repeat(40);
    expect((await files.read('long.csv', `v\n9\n${long}\n100\n`, { group })).rows).toEqual([['9', long]]);
    await expect(files.read('na.csv', 'v\n9\n100\nn/a\n', { group })).rejects.toThrow(
      'v is text because it holds "n/a"',
    );
  });

  it("groups times as instants of the dataset's zone", async () => {
    const content = 'at\n2026-01-01 10:00\n2026-01-01 09:00Z\n2026-01-01 10:00Z\n';
    const settings = { zone: 'Europe/Berlin', group: { by: ['at'], totals: [{ take: 'count' }] } };
    expect((await files.read('at.csv', content, settings)).rows).toEqual([
      ['2026-01-01 09:00Z', '2'],
      ['2026-01-01 10:00Z', '1'],
    ]);
  });

  it('sums long decimals and floats exactly', async () => {
    const long = await files.read('long.csv', 'v\n123456789012345678901234567890.01\n0.02\n', sum('v'));
    const floats = await files.read('f.csv', 'v\n0.1\n0.2\n', {
      computed: [{ name: 'v', sql: 'v::double' }],
      ...sum('v'),
    });
    expect([long.rows, floats.rows]).toEqual([[['123456789012345678901234567890.03']], [['0.3']]]);
  });

  it('refuses to sum what is not a number', async () => {
    const content = 'v\n1\nn/a\n';
    await expect(files.read('na.csv', content, sum('v'))).rejects.toThrow('v holds n/a, which is not a number');
    expect((await files.read('na.csv', content, { nullMarkers: ['n/a'], ...sum('v') })).rows).toEqual([['1']]);
  });
});

describe("users' SQL", () => {
  it.each([
    '1; copy (select 1) to @Path;',
    '1) or (1',
    '1, 2',
    '1 from range(3)',
    '1 union select 2',
    '(select count(*) from read_csv(@Path;)) > 0',
    "exists (from 'other.csv')",
    "exists (from query('select 1'))",
    'exists (from read_text(@Path;))',
    '$1 = 1',
    '1 /* open',
  ])('%s is not one harmless expression', async (text) => {
    const variables = { Path: files.write('other.csv', 'a\n1\n') };
    await expect(userExpression(await files.shared, text, variables, 'Here')).rejects.toMatchObject({
      code: 'definition',
    });
  });

  it('runs one SELECT over the tables that it is given', async () => {
    const session = await files.shared;
    const tables = { 'a.b': sql`(select 2 as n)` };
    const query = await userSelect(session, 'with t as (from "a.b") select n * @By; from t;\n', { By: '3' }, 'Here', [
      'a.b',
    ]);
    expect(await session.arrays(sql`from ${withTables(query, tables)}`)).toEqual([[6]]);
    await expect(userSelect(session, 'drop table t', {}, 'Here')).rejects.toThrow('only SELECT');
  });
});
