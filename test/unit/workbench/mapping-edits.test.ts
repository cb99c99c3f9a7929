import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { pairColumns } from '../../../core/mapping/map-columns.ts';
import { definitionText } from '../../../core/runs/test-definition.ts';
import { setColumn, setPartner } from '../../../renderer/mapping/edits.ts';

const names = {
  master: ['id', 'Net Amount', 'memo', '__proto__'],
  compared: ['ID', 'net_amount', 'note', '__proto__', 'extra'],
};
const describeSide = (side) => ({
  label: side,
  sourceFormat: {},
  columns: names[side].map((name) => ({ name, type: 'untyped' })),
});
const sources = { master: describeSide('master'), compared: describeSide('compared') };
const paired = (pair) => pairColumns(pair.columns ?? [], sources);

test('any series of edits does what it says, and leaves no faulty setting', () => {
  const edit = fc.record({
    row: fc.nat(),
    change: fc.oneof(
      fc.constantFrom(
        { key: true },
        { key: undefined },
        { ignore: true },
        { ignore: undefined },
        { type: 'text' },
        { trim: true },
      ),
      fc.constantFrom(...names.compared),
    ),
  });
  fc.assert(
    fc.property(fc.array(edit, { maxLength: 12 }), (edits) => {
      const pair = { tests: [] };
      for (const { row, change } of edits) {
        const { pairings } = paired(pair);
        const column = pairings[row % pairings.length].names;
        const side = column.master === undefined ? 'compared' : 'master';
        if (typeof change !== 'string') setColumn(pair, column, names, change);
        else if (side === 'master') setPartner(pair, column, names, change);
        else continue;

        const after = paired(pair);
        const now = after.pairings.find((pairing) => pairing.names[side] === column[side]);
        expect(after.faults).toEqual([]);
        if (typeof change === 'string') expect(now.names.compared).toBe(change);
        else for (const [key, value] of Object.entries(change)) expect(now.setting[key]).toBe(value);
      }
    }),
    { seed: 3, numRuns: 500 },
  );
});

test('a setting that is undone leaves nothing in the project', () => {
  const pair = { columns: [{ master: 'net amount', key: true }], tests: [] };
  setColumn(pair, { master: 'Net Amount', compared: 'net_amount' }, names, { key: undefined });
  expect(pair.columns).toEqual([]);
});

test('the threshold of an ignored column, which would be an error, waits until it is compared again', () => {
  const threshold = { rule: 'high-is-bad', bounds: ['1'] };
  const pair = { tests: [{ type: 'compare', fields: { 'net amount': { threshold }, id: { threshold } } }] };
  setColumn(pair, { master: 'Net Amount', compared: 'net_amount' }, names, { ignore: true });
  expect(pair.tests[0].fields).toEqual({ id: { threshold } });
  setColumn(pair, { master: 'Net Amount', compared: 'net_amount' }, names, { key: true });
  setColumn(pair, { master: 'Net Amount', compared: 'net_amount' }, names, { key: undefined });
  expect(pair).toMatchObject({ columns: [], tests: [{ fields: { id: { threshold }, 'Net Amount': { threshold } } }] });
});

test('a test counts as edited only when something that decides its result changes', () => {
  const compare = { type: 'compare', threshold: { rule: 'high-is-bad', bounds: ['@Limit;'] } };
  const pair = { name: 'a', master: 'shared', compared: { file: 'b.csv' }, tests: [compare] };
  const project = { datasets: { shared: { connection: 'db', table: 't' } }, connections: { db: { host: 'one' } } };
  const variables = { Limit: '1', Other: 'x' };
  const before = definitionText(project, variables, pair, compare);

  expect(
    definitionText(project, { ...variables, Other: 'y' }, { ...pair, name: 'b', tests: [] }, { name: 'n', ...compare }),
  ).toBe(before);
  expect(definitionText(project, { ...variables, Limit: '2' }, pair, compare)).not.toBe(before);
  expect(definitionText(project, variables, { ...pair, trim: true }, compare)).not.toBe(before);
  expect(definitionText({ ...project, connections: { db: { host: 'two' } } }, variables, pair, compare)).not.toBe(
    before,
  );
});
