// Declares the tests of one column of both sides: its values, a total of them, or the set of them.

import {
  column,
  evidenceLimit,
  maxBadRecords,
  optionalColumn,
  type TypeClass,
  thresholdOption,
  tolerance,
} from '../options.ts';
import type { Declaration, Declarations } from '../test-kind.ts';

const comparedColumn = optionalColumn('Compared column', {
  from: 'compared',
  placeholder: 'The one that it is mapped to',
  advanced: true,
});

const threshold = thresholdOption('On compared minus master, in place of the absolute threshold', {
  judges: 'difference',
  advanced: true,
});

const ORDERED: readonly TypeClass[] = ['number', 'date', 'text', 'time', 'boolean', 'empty'];

const totals = { question: 'totals', shape: 'metric', datasets: 2 } as const;

const valueOptions = { column, comparedColumn, tolerance, maxBadRecords, evidenceLimit };
export const setOptions = { column, comparedColumn, maxBadRecords, evidenceLimit };

function valueTest(name: string, summary: string): Declaration<typeof valueOptions> {
  return { name, summary, question: 'rows', shape: 'rows', datasets: 2, options: valueOptions };
}

function totalTest(name: string, summary: string, fits?: readonly TypeClass[]) {
  return { ...totals, name, summary, fits, options: { column, comparedColumn, tolerance, threshold } };
}

function setTest(name: string, summary: string): Declaration<typeof setOptions> {
  return { name, summary, question: 'sets', shape: 'rows', datasets: 2, options: setOptions };
}

export const functionTests = {
  value: valueTest('Value', 'One column agrees on the rows whose keys both sides have.'),
  'outer-value': valueTest('Outer Value', 'One column agrees on every row, and no row is on one side only.'),
  'count-rows': {
    ...totals,
    name: 'Count Rows',
    summary: 'The numbers of rows agree.',
    options: { tolerance, threshold },
  },
  count: totalTest('Count', 'The numbers of values that are not null agree.'),
  'count-distinct': totalTest('Count Distinct', 'The numbers of different values agree.'),
  sum: totalTest('Sum', 'The exact totals agree.', ['number']),
  avg: totalTest('Average', 'The exact averages agree.', ['number']),
  min: totalTest('Minimum', 'The least values agree.', ORDERED),
  max: totalTest('Maximum', 'The greatest values agree.', ORDERED),
  'set-a-in-b': setTest('Set A in B', 'Every value of the master is in the compared dataset.'),
  'set-b-in-a': setTest('Set B in A', 'Every value of the compared dataset is in the master.'),
  'set-a-equals-b': setTest('Set A Equals B', 'Both sides have the same values, however often each occurs.'),
} satisfies Declarations;
