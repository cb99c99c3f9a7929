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

export function expecting(form: ValueForm): Record<'expected', Check<{ expected?: Amount }>> {
  return {
    expected: (test, { variables }) => test.expected === undefined || expectedValue(test.expected, variables, form),
  };
}

/** Makes the tests of some types of column. `own` are a test's further options, and `form` is that of its value. */
function matchOf(question: Heading['question'], fits?: Heading['fits']) {
  return (name: string, summary: string, own: object = { threshold }, form?: ValueForm) => {
    const options = { column, ...own, expected, against, severity };
    const checks = expecting(form ?? ('threshold' in own ? 'number' : 'opaque'));
    return { name: `Match ${name}`, summary, question, fits, shape: 'metric', datasets: 2, options, checks } as const;
  };
}

const ofAny = matchOf('structure');
const ofBooleans = matchOf('structure', ['boolean']);
const ofOthers = matchOf('structure', ['boolean', 'time', 'other']);
const ofNumbers = matchOf('numbers', ['number']);
const ofDates = matchOf('dates', ['date']);
const ofText = matchOf('text', ['text']);

export const columnMatchTests = {
  'match-null-count': ofAny('Null Count', 'The column has as many nulls.'),
  'match-distinct-count': ofAny('Distinct Count', 'The column has as many different values, not counting null.'),
  'match-true-count': ofBooleans('True Count', 'As many values are true.'),
  'match-value-hash': ofOthers(
    'Value Hash',
    'The same times, booleans or binary values occur as often, in any order.',
    {},
  ),
  'match-keyed-value-hash': ofOthers(
    'Keyed Value Hash',
    'Each time, boolean or binary value is still on the row with the same key.',
    keyed(),
  ),

  'match-minimum-value': ofNumbers('Minimum Value', 'The smallest number is the same.'),
  'match-maximum-value': ofNumbers('Maximum Value', 'The largest number is the same.'),
  'match-zero-count': ofNumbers('Zero Count', 'As many values are zero.'),
  'match-sum': ofNumbers('Sum', 'The total is the same: exactly, or for floats to one part in a billion.', relative()),
  'match-standard-deviation': ofNumbers(
    'Standard Deviation',
    'The spread is the same, which shows changes that cancel in the total.',
    relative(),
  ),
  'match-fractional-sum': ofNumbers('Fractional Sum', 'The digits after the point, to five places, add up the same.'),
  'match-numeric-hash': ofNumbers('Numeric Hash', 'The same numbers occur as often, to six places, in any order.', {}),
  'match-keyed-numeric-hash': ofNumbers(
    'Keyed Numeric Hash',
    'Each number is still on the row with the same key.',
    keyed(),
  ),

  'match-minimum-date': ofDates('Minimum Date', 'The earliest date is the same, to the second.', {}, 'date'),
  'match-maximum-date': ofDates('Maximum Date', 'The latest date is the same, to the second.', {}, 'date'),
  'match-date-count': ofDates('Date Count', 'The dates fall on as many different days.'),
  'match-epoch-sum': ofDates('Epoch Sum', 'The dates add up the same in seconds, which shows a shift of time zone.'),
  'match-date-hash': ofDates('Date Hash', 'The same dates occur as often, to the second, in any order.', {}),
  'match-keyed-date-hash': ofDates('Keyed Date Hash', 'Each date is still on the row with the same key.', keyed()),

  'match-minimum-length': ofText('Minimum Length', 'The shortest value has as many characters.'),
  'match-maximum-length': ofText('Maximum Length', 'The longest value has as many characters, so none was cut short.'),
  'match-total-length': ofText('Total Length', 'The values have as many characters in all.'),
  'match-leading-spaces': ofText('Leading Spaces', 'As many values start with a space.'),
  'match-empty-strings': ofText('Empty Strings', 'As many values are the empty string.'),
  'match-upper-case': ofText('Upper Case', 'As many values have letters, none of them lower-case.'),
  'match-non-printing': ofText('Non-Printing', 'As many values hide a character such as a no-break space.'),
  'match-distinct-hash': ofText('Distinct Hash', 'The set of values is exactly the same.', {}),
  'match-frequent-values': ofText('Frequent Values', 'The ten commonest values and their counts are the same.', {}),
  'match-frequent-patterns': ofText(
    'Frequent Patterns',
    'The five commonest shapes, such as AA-NNNN, and their counts are the same.',
    {},
  ),
  'match-text-hash': ofText('Text Hash', 'The same values occur as often, in any order.', {}),
  'match-keyed-text-hash': ofText('Keyed Text Hash', 'Each value is still on the row with the same key.', keyed()),
};
