import { freeze } from 'immer';
import { describe, expect, test } from 'vitest';
import { comparisonOf } from '../../../core/results/left-out/comparison.ts';
import { arrangeLeftOut, leftOutOfTests } from '../../../core/results/left-out/parts.ts';
import {
  furtherPairs,
  pairsWithPart,
  takesFurtherPairs,
  withPartAsPairs,
  withPartAsRows,
  withPartLeftOut,
  withPartPutBack,
} from '../../../renderer/results/left-out/edits.ts';

const place = { pairId: 'pair', testId: 'test' };

/** Frozen, so that an edit which changed its input would throw. */
function projectOf(pair = {}, datasets = undefined) {
  const files = { master: { file: 'a.xlsx' }, compared: { file: 'b.xlsx' } };
  const pairs = [{ id: 'pair', name: 'Books', ...files, tests: [{ id: 'test', type: 'compare' }], ...pair }];
  return freeze({ format: 1, name: 'Project', datasets, pairs }, true);
}

function entry(side, part, more = {}) {
  const found = { kind: 'data', where: part, why: 'a table', by: 'guess', sample: [], digest: `${side}` };
  return { side, source: `${side}.xlsx`, part, ...found, warning: 'It was not checked', ...more };
}

const asPair = (settings) => ({ compare: { as: 'pair', settings } });
const asRows = (settings) => ({ compare: { as: 'rows', settings } });
const partOf = (...entries) => arrangeLeftOut(entries).warned[0];

function comparedAsPairs(project, part) {
  const comparison = comparisonOf(part);
  return withPartAsPairs(project, place, comparison, furtherPairs(project, place, comparison));
}

describe('arranging the list', () => {
  test('an entry stands beside the one with the same cells, or else of the same kind', () => {
    const quiet = { warning: undefined, digest: 'same' };
    const entries = [
      entry('master', 'titles', { kind: 'prose', warning: undefined }),
      entry('master', 'titles'),
      entry('master', 'titles', quiet),
      entry('compared', 'titles', quiet),
      entry('compared', 'titles'),
    ];
    const { warned, listed } = arrangeLeftOut(entries);
    const positions = (blocks) => blocks.map((block) => block.map((one) => entries.indexOf(one)));
    expect(warned.map(({ blocks }) => positions(blocks))).toEqual([[[0], [1, 4], [2, 3]]]);
    expect(positions(listed)).toEqual([[0], [2, 3]]);
  });

  test('the tests of a pair share one list, which keeps the warning of any', () => {
    const [quiet, warned] = [entry('master', 'titles', { warning: undefined }), entry('master', 'titles')];
    expect(leftOutOfTests([{ leftOut: [quiet] }, {}, { leftOut: [warned] }, { leftOut: [quiet] }])).toEqual([warned]);
  });
});

describe('leaving out on purpose', () => {
  test('names the part on each side that has it, once', () => {
    const project = projectOf({ master: { file: 'a.xlsx', leaveOut: ['notes'] } });
    const onBoth = partOf(entry('master', 'titles'), entry('master', 'titles'), entry('compared', 'titles'));
    expect(withPartLeftOut(project, place, onBoth).pairs[0]).toMatchObject({
      master: { leaveOut: ['notes', 'titles'] },
      compared: { leaveOut: ['titles'] },
    });
    const [pair] = withPartLeftOut(project, place, partOf(entry('compared', 'titles'))).pairs;
    expect([pair.master.leaveOut, pair.compared.leaveOut]).toEqual([['notes'], ['titles']]);
  });

  test('changes a named dataset where it is defined', () => {
    const project = projectOf({ master: 'Ledger' }, { Ledger: { file: 'a.xlsx' } });
    const edited = withPartLeftOut(project, place, partOf(entry('master', 'titles')));
    expect([edited.pairs[0].master, edited.datasets]).toEqual([
      'Ledger',
      { Ledger: { file: 'a.xlsx', leaveOut: ['titles'] } },
    ]);
  });

  test('changes the test’s own dataset for an entry with no side', () => {
    const project = projectOf({ tests: [{ id: 'test', type: 'in-table', dataset: { file: 'codes.csv' } }] });
    const [pair] = withPartLeftOut(project, place, partOf(entry(undefined, 'titles'))).pairs;
    expect([pair.tests[0].dataset, pair.master]).toEqual([
      { file: 'codes.csv', leaveOut: ['titles'] },
      { file: 'a.xlsx' },
    ]);
  });

  test('is undone by putting the part back', () => {
    const entries = [entry('master', 'titles'), entry('compared', 'titles')];
    const edited = withPartLeftOut(projectOf(), place, partOf(...entries));
    expect(withPartPutBack(edited, place, 'titles', entries)).toStrictEqual(projectOf());
  });

  test('putting back one of the parts that a name stands for keeps the others out', () => {
    const project = projectOf({ master: { file: 'a.xlsx', leaveOut: ['sheet', 'titles'] } });
    const entries = ['sheet:Q1', 'sheet:Q2', 'sheet:Q2', 'notes'].map((part) => entry('master', part));
    expect(withPartPutBack(project, place, 'sheet:Q1', entries).pairs[0].master.leaveOut).toEqual([
      'sheet:Q2',
      'titles',
    ]);
  });
});

test('the pairs of a whole workbook share its sheets, whichever of them leaves one out', () => {
  const pairOf = (sheet, leaveOut) => ({
    id: sheet,
    name: sheet,
    master: { file: 'a.xlsx', sheet, wholeWorkbook: true, leaveOut },
    compared: { file: 'b.xlsx', sheet, wholeWorkbook: true },
    tests: [{ id: 'test', type: 'compare' }],
  });
  const project = { format: 1, name: 'Project', pairs: [pairOf('Q1', undefined), pairOf('Q2', ['sheet:Fees'])] };
  const first = { pairId: 'Q1', testId: 'test' };
  expect(['sheet:Fees', 'titles'].map((name) => pairsWithPart(project, first, name))).toEqual([['Q1', 'Q2'], ['Q1']]);
  const edited = withPartPutBack(project, first, 'sheet:Fees', [entry('master', 'sheet:Fees')]);
  expect(edited.pairs[1].master.leaveOut).toBeUndefined();
});

describe('comparing a part', () => {
  test('as rows gives each side its own entry’s settings', () => {
    const project = projectOf({ master: 'Ledger' }, { Ledger: { file: 'a.xlsx', footerRows: 2 } });
    const part = partOf(
      entry('master', 'footer', asRows({ footerRows: 1 })),
      entry('compared', 'footer', { ...asRows({ footerRows: 0 }), warning: undefined }),
    );
    const edited = withPartAsRows(project, place, comparisonOf(part));
    expect([edited.datasets.Ledger.footerRows, edited.pairs[0].compared.footerRows]).toEqual([1, 0]);
  });

  test('as a pair reads the same files without the first table’s settings, and leaves the part out of the first pair', () => {
    const ledger = { file: 'a.xlsx', sheet: 'Books', decimalMark: ',', filter: 'net > 0', footerRows: 1, headerRow: 9 };
    const project = projectOf({ master: 'Ledger', columns: [{ master: 'id', key: true }] }, { Ledger: ledger });
    const part = partOf(
      entry('master', 'titles', asPair({ range: '1:4' })),
      entry('compared', 'titles', asPair({ range: '2:6' })),
    );
    const { pairs, datasets } = comparedAsPairs(project, part);
    expect(pairs[1]).toEqual({
      name: 'Books, titles',
      master: { file: 'a.xlsx', sheet: 'Books', decimalMark: ',', range: '1:4' },
      compared: { file: 'b.xlsx', range: '2:6' },
      tests: [{ type: 'compare' }],
    });
    expect([datasets.Ledger.leaveOut, pairs[0].compared.leaveOut]).toEqual([['titles@titles'], ['titles@titles']]);
  });

  test('a side with no entry of its own is read with the other’s settings, and leaves nothing out', () => {
    const { pairs } = comparedAsPairs(projectOf(), partOf(entry('compared', 'sheet:Fees', asPair({ sheet: 'Fees' }))));
    expect([pairs[1].master.sheet, pairs[1].compared.sheet, pairs[0].master.leaveOut]).toEqual([
      'Fees',
      'Fees',
      undefined,
    ]);
  });

  test('a sheet is not left out on purpose, so that it gives a Warning again if its pair is deleted', () => {
    const entries = ['master', 'compared'].map((side) => entry(side, 'sheet:Fees', asPair({ sheet: 'Fees' })));
    const { pairs } = comparedAsPairs(projectOf(), partOf(...entries));
    expect([pairs.length, pairs[0]]).toEqual([2, projectOf().pairs[0]]);
  });

  test('only a table with a warning gets a pair', () => {
    const part = partOf(
      entry('master', 'titles', asPair({ range: '1:3' })),
      entry('master', 'titles', { ...asPair({ range: '5:7' }), warning: undefined }),
    );
    const { pairs } = comparedAsPairs(projectOf(), part);
    expect(pairs.map(({ name, master }) => [name, master.range])).toEqual([
      ['Books', undefined],
      ['Books, titles', '1:3'],
    ]);
  });

  test('only what a pair takes in is left out of the first, and a pair is not added twice', () => {
    const part = partOf(
      entry('master', 'titles', { ...asPair({ range: '3:5' }), where: 'rows 3–5' }),
      entry('master', 'titles', { kind: 'labels' }),
    );
    const once = comparedAsPairs(projectOf(), part);
    expect([once.pairs.length, once.pairs[0].master.leaveOut]).toEqual([2, ['titles@rows 3–5']]);
    expect(comparedAsPairs(once, part)).toEqual(once);
  });

  test('a further pair takes a file on each side', () => {
    const others = [{ file: 'b.csv' }, { connection: 'Books', table: 'ledger' }, undefined];
    expect(others.map((compared) => takesFurtherPairs(projectOf({ compared }), place))).toEqual([true, false, false]);
  });
});
