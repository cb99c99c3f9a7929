// Declares the Match tests of one column: a statistic is the same as the master's or the baseline's.

import * as z from 'zod';
import { expectedValue, relativeToleranceOf, type ValueForm } from '../amounts.ts';
import { type Amount, amountOption, column, option, optionalColumn, severity, thresholdOption } from '../options.ts';
import type { Check, Heading } from '../test-kind.ts';

export const against = option(z.enum(['master', 'baseline']).optional(), {
  label: 'Compare with',
  help: 'The saved baseline if the pair has one, else the master',
  placeholder: 'Automatic',
  advanced: true,
});

export const expected = amountOption('Expected value', {
  help: "A fixed value, in place of the master's or the baseline's",
  advanced: true,
});

export const threshold = thresholdOption('On compared minus master', { judges: 'difference' });

const keyed = () => ({ key: optionalColumn('Key column', { placeholder: 'Chosen from the data' }) });

const relative = () => ({
  relativeTolerance: amountOption('Relative tolerance', {
    help: 'The difference allowed, as a fraction of the expected value: 0.001 is 0.1%',
    check: relativeToleranceOf,
  }),
  threshold,
});

const judged = { threshold };

export function expecting(form: ValueForm): Record<'expected', Check<{ expected?: Amount }>> {
  return {
    expected: (test, { variables }) => test.expected === undefined || expectedValue(test.expected, variables, form),
  };
}

type Columns = Pick<Heading, 'question' | 'fits'>;

const ofAny: Columns = { question: 'structure' };
const ofBooleans: Columns = { question: 'structure', fits: ['boolean'] };
const ofOthers: Columns = { question: 'structure', fits: ['boolean', 'time', 'other'] };
const ofNumbers: Columns = { question: 'numbers', fits: ['number'] };
const ofDates: Columns = { question: 'dates', fits: ['date'] };
const ofText: Columns = { question: 'text', fits: ['text'] };

function match<Own extends z.ZodRawShape>(name: string, columns: Columns, own: Own, summary: string) {
  const options = { column, ...own, expected, against, severity };
  const checks = expecting('threshold' in own ? 'number' : name.endsWith('Date') ? 'date' : 'opaque');
  return { ...columns, name: `Match ${name}`, summary, shape: 'metric', datasets: 2, options, checks } as const;
}

export const columnMatchTests = {
  'match-null-count': match('Null Count', ofAny, judged, 'The column has as many nulls.'),
  'match-distinct-count': match(
    'Distinct Count',
    ofAny,
    judged,
    'The column has as many different values, not counting null.',
  ),
  'match-true-count': match('True Count', ofBooleans, judged, 'As many values are true.'),
  'match-value-hash': match(
    'Value Hash',
    ofOthers,
    {},
    'The same times, booleans or binary values occur as often, in any order.',
  ),
  'match-keyed-value-hash': match(
    'Keyed Value Hash',
    ofOthers,
    keyed(),
    'Each time, boolean or binary value is still on the row with the same key.',
  ),

  'match-minimum-value': match('Minimum Value', ofNumbers, judged, 'The smallest number is the same.'),
  'match-maximum-value': match('Maximum Value', ofNumbers, judged, 'The largest number is the same.'),
  'match-zero-count': match('Zero Count', ofNumbers, judged, 'As many values are zero.'),
  'match-sum': match(
    'Sum',
    ofNumbers,
    relative(),
    'The total is the same: exactly, or for floats to one part in a billion.',
  ),
  'match-standard-deviation': match(
    'Standard Deviation',
    ofNumbers,
    relative(),
    'The spread is the same, which shows changes that cancel in the total.',
  ),
  'match-fractional-sum': match(
    'Fractional Sum',
    ofNumbers,
    judged,
    'The digits after the point, to five places, add up the same.',
  ),
  'match-numeric-hash': match(
    'Numeric Hash',
    ofNumbers,
    {},
    'The same numbers occur as often, to six places, in any order.',
  ),
  'match-keyed-numeric-hash': match(
    'Keyed Numeric Hash',
    ofNumbers,
    keyed(),
    'Each number is still on the row with the same key.',
  ),

  'match-minimum-date': match('Minimum Date', ofDates, {}, 'The earliest date is the same, to the second.'),
  'match-maximum-date': match('Maximum Date', ofDates, {}, 'The latest date is the same, to the second.'),
  'match-date-count': match('Date Count', ofDates, judged, 'The dates fall on as many different days.'),
  'match-epoch-sum': match(
    'Epoch Sum',
    ofDates,
    judged,
    'The dates add up the same in seconds, which shows a shift of time zone.',
  ),
  'match-date-hash': match('Date Hash', ofDates, {}, 'The same dates occur as often, to the second, in any order.'),
  'match-keyed-date-hash': match(
    'Keyed Date Hash',
    ofDates,
    keyed(),
    'Each date is still on the row with the same key.',
  ),

  'match-minimum-length': match('Minimum Length', ofText, judged, 'The shortest value has as many characters.'),
  'match-maximum-length': match(
    'Maximum Length',
    ofText,
    judged,
    'The longest value has as many characters, so none was cut short.',
  ),
  'match-total-length': match('Total Length', ofText, judged, 'The values have as many characters in all.'),
  'match-leading-spaces': match('Leading Spaces', ofText, judged, 'As many values start with a space.'),
  'match-empty-strings': match('Empty Strings', ofText, judged, 'As many values are the empty string.'),
  'match-upper-case': match('Upper Case', ofText, judged, 'As many values have letters, none of them lower-case.'),
  'match-non-printing': match(
    'Non-Printing',
    ofText,
    judged,
    'As many values hide a character such as a no-break space.',
  ),
  'match-distinct-hash': match('Distinct Hash', ofText, {}, 'The set of values is exactly the same.'),
  'match-frequent-values': match(
    'Frequent Values',
    ofText,
    {},
    'The ten commonest values and their counts are the same.',
  ),
  'match-frequent-patterns': match(
    'Frequent Patterns',
    ofText,
    {},
    'The five commonest shapes, such as AA-NNNN, and their counts are the same.',
  ),
  'match-text-hash': match('Text Hash', ofText, {}, 'The same values occur as often, in any order.'),
  'match-keyed-text-hash': match(
    'Keyed Text Hash',
    ofText,
    keyed(),
    'Each value is still on the row with the same key.',
  ),
};
