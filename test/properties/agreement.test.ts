// Rows, keys, grouping, filters, generated tests and the threshold preview agree on whether two cells are equal.
import { expect, test } from 'vitest';
import { tableComparisonTests } from '../../core/checks/metrics/generate.ts';
import { RECORD_STATUSES } from '../../core/evidence/layout.ts';
import { catalogueBench } from '../support/catalogue.ts';
import { seeded, workbench } from '../support/results.ts';

const SEED = Number(process.env.TIEOUT_SEED ?? 1);
const PAIRS = 40;
/** Each pair that the generated tests see takes a column, and a dozen tests. */
const PROFILED = 4;

/** For each kind of cell, its values, each with the ways to write it. */
const SPELLINGS = {
  number: [
    ['1200', '1200.0', '1,200.00', '1.2e3', '$1200', '1200 USD', '€1200'],
    ['4000.1', '4000.10', '+4000.1'],
    ['-0.5', '(0.50)', '-50%'],
  ],
  date: [
    ['2026-03-14', '14 Mar 2026', '14/03/2026', '2026-03-14 00:00:00'],
    ['2026-03-14 09:30:00', '2026-03-14T10:30:00+01:00', '14MAR2026:09:30:00'],
    ['2026-03-15', '15.03.2026'],
  ],
  time: [
    ['08:30:00', '8:30 AM'],
    ['20:30:00', '8:30:00 PM'],
  ],
  boolean: [
    ['true', 'TRUE'],
    ['false', 'False'],
  ],
  text: [['Caf\u00e9', 'Cafe\u0301'], ['CAF\u00c9'], [' Caf\u00e9'], ['Cafe']],
};

const cellsOf = (kind) => SPELLINGS[kind].flatMap((texts, value) => texts.map((text) => ({ kind, value, text })));
const currencyOf = ({ text }) => (/\$|USD/.test(text) ? 'USD' : /€/.exec(text)?.[0]);

/** The one rule: the same value, under the column's text rules, and not in two currencies. */
function areEqual(a, b, { trim, ignoreCase }) {
  if (a.kind !== b.kind || (currencyOf(a) && currencyOf(b) && currencyOf(a) !== currencyOf(b))) return false;
  const folded = ({ text }) => (ignoreCase ? text.toLowerCase() : text).normalize().replace(trim ? /^ +/ : /^$/, '');
  return a.kind === 'text' ? folded(a) === folded(b) : a.value === b.value;
}

/** Under `auto`, a key that looks like a number is a code: it is text, except that `1.0` is `1`. */
function areEqualKeys(a, b, settings) {
  const code = ({ text }) => text.replace(/^(\d+)\.0+$/, '$1');
  return a.kind === 'number' && !settings.type ? code(a) === code(b) : areEqual(a, b, settings);
}

/** To a filter, a date with no time stands for its whole day. */
function isFoundBy(cell, typed, settings) {
  const isDay = typed.kind === 'date' && !typed.text.includes(':');
  const dayOf = ({ value }) => Math.max(value, 1);
  return isDay && cell.kind === 'date' ? dayOf(cell) === dayOf(typed) : areEqual(cell, typed, settings);
}

const { csvFile, run } = catalogueBench();

test.each([
  { settings: {}, kinds: Object.keys(SPELLINGS) },
  { settings: { trim: true, ignoreCase: true }, kinds: ['text'] },
  { settings: { type: 'number' }, kinds: ['number'] },
])('every feature agrees on equal cells, with $settings', { timeout: 120_000 }, async ({ settings, kinds }) => {
  const random = seeded(SEED);
  const pick = (among) => among[random(among.length)];
  const pairs = Array.from({ length: PAIRS }, (_, id) => {
    const cells = cellsOf(kinds[id % kinds.length]);
    const a = pick(cells);
    return { id: String(id), a, b: pick(random(2) ? cells : cells.filter(({ value }) => value === a.value)) };
  });
  // Pairs are compared by their names, so that a failure shows the cells.
  const named = (ids) => pairs.filter(({ id }) => ids.includes(id)).map(({ a, b }) => `${a.text} | ${b.text}`);
  const where = (rule) => named(pairs.filter(({ a, b }) => rule(a, b, settings)).map(({ id }) => id));
  const side = (which) => pairs.map((pair) => [pair.id, pair[which].text]);
  const bench = workbench();
  const columns = (key) => [
    { master: 'id', key: true },
    { master: 'x', key, ...settings },
  ];
  const compare = (key) => bench.compare(['id', 'x'], side('a'), side('b'), { columns: columns(key) });
  const without = (mismatches) => named(pairs.map(({ id }) => id).filter((id) => !mismatches.includes(id)));

  const rows = await compare(false);
  expect.soft(without(await rows.keys()), 'rows').toEqual(where(areEqual));

  const exactly = { rule: 'center-is-good', bounds: ['0', '0'] };
  const preview = await rows.ask('preview', { column: 'x', threshold: exactly, variables: {} });
  expect.soft(preview.cells.failed, 'preview').toBe(PAIRS - where(areEqual).length);

  const typed = pick(pairs).b;
  const found = named(pairs.filter(({ a }) => isFoundBy(a, typed, settings)).map(({ id }) => id));
  const filters = [{ column: 1, part: 'master', operator: 'equals', value: typed.text }];
  expect
    .soft(named(await rows.keys({ statuses: [...RECORD_STATUSES], filters })), `grid: ${typed.text}`)
    .toEqual(found);

  const file = (cells) => csvFile({ columns: { id: '', x: '' }, rows: cells });
  const asMaster = (dataset, key) => {
    const pair = {
      id: 'pair',
      name: 'Pair',
      master: dataset,
      compared: file(side('b')),
      columns: columns(key),
      tests: [],
    };
    return {
      project: { format: 1, id: 'project', name: 'Books', pairs: [pair] },
      dataset,
      of: { pairId: 'pair', side: 'master' },
    };
  };
  const shaped = async (dataset, key) => (await bench.call('datasets.preview', asMaster(dataset, key))).rows;
  const master = file(side('a'));
  const condition = { column: 'x', operator: 'is', values: [typed.text] };
  const filter = await bench.call('datasets.condition', { ...asMaster(master, false), condition });
  expect.soft(named((await shaped({ ...master, filter }, false)).map(([id]) => id)), filter).toEqual(found);

  expect.soft(without(await (await compare(true)).keys()), 'keys').toEqual(where(areEqualKeys));

  const group = { by: ['id', 'x'], totals: [{ take: 'count' }] };
  const groups = await shaped({ ...file([...side('a'), ...side('b')]), group }, true);
  expect
    .soft(named(groups.flatMap(([id, , count]) => (count === '2' ? id : []))), 'groups')
    .toEqual(where(areEqualKeys));

  const profiled = Array.from({ length: PROFILED }, () => pick(pairs));
  const names = profiled.map((_, at) => `x${at}`);
  const wide = (which) =>
    csvFile({
      columns: Object.fromEntries(['id', ...names].map((name) => [name, ''])),
      rows: [[1, ...profiled.map((pair) => pair[which].text)]],
    });
  const pair = {
    master: wide('a'),
    compared: wide('b'),
    columns: [{ master: 'id', key: true }, ...names.map((master) => ({ master, ...settings }))],
  };
  let generated = [];
  const generate = async (context) => {
    generated = await tableComparisonTests(context);
    return generated;
  };
  const results = (await run(pair, { generate })).slice(-generated.length);
  for (const [at, { a, b }] of profiled.entries()) {
    const own = results.filter((_, position) => generated[position].column === names[at]);
    expect(own).not.toEqual([]);
    const passed = own.every(({ status }) => status === 'passed');
    // `trim` and `ignoreCase` do not apply to aggregates.
    expect.soft(passed, `generated tests: ${a.text} | ${b.text}`).toBe(areEqual(a, b, {}));
  }
});
