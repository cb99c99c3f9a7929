import { Decimal } from '../../base/decimal.ts';
import { distinctCount, nullCount, trueCount, valueCount } from '../metrics/counts.ts';
import { dayCount, earliestDate, epochSum, latestDate } from '../metrics/dates.ts';
import * as hashes from '../metrics/hashes.ts';
import type { Facts, MatchDeclaration } from '../metrics/match.ts';
import * as numbers from '../metrics/numbers.ts';
import type { Statistic } from '../metrics/statistic.ts';
import * as text from '../metrics/text.ts';

type When = MatchDeclaration['when'];

const always: When = () => true;
const anyRow: When = (_, rows) => rows > 0;
const anyValue: When = (facts) => Number(facts(valueCount)) > 0;

function totalIsNotNearZero(facts: Facts): boolean {
  const total = facts(numbers.sum);
  return total !== null && (!/\d/.test(total) || Decimal(total).abs().gte('0.000001'));
}

function fewShortValues(facts: Facts): boolean {
  const distinct = Number(facts(distinctCount));
  return distinct >= 2 && distinct <= 70 && Number(facts(text.maximumLength)) <= 70;
}

const QUESTION_OF = { number: 'numbers', date: 'dates', text: 'text' } as const;

/** The test's type is its name in lower case. */
function match(
  name: string,
  statistic: Statistic,
  when: When,
  summary: string,
  more: Partial<MatchDeclaration> = {},
): MatchDeclaration {
  const question = QUESTION_OF[statistic.types?.[0] as keyof typeof QUESTION_OF] ?? 'structure';
  return {
    type: `match-${name.toLowerCase().replaceAll(' ', '-')}`,
    name: `Match ${name}`,
    question,
    summary,
    statistic,
    when,
    ...more,
  };
}

const BILLIONTH = '0.000000001';

/** The Match tests of one column. */
export const columnMatches: MatchDeclaration[] = [
  match('Null Count', nullCount, anyRow, 'The column has as many nulls.'),
  match('Distinct Count', distinctCount, anyRow, 'The column has as many different values, not counting null.'),
  match('True Count', trueCount, anyValue, 'As many values are true.'),
  match(
    'Value Hash',
    hashes.valueHash,
    always,
    'The same times, booleans or binary values occur as often, in any order.',
  ),
  match(
    'Keyed Value Hash',
    hashes.keyedValueHash,
    always,
    'Each time, boolean or binary value is still on the row with the same key.',
  ),

  match('Minimum Value', numbers.minimum, anyValue, 'The smallest number is the same.'),
  match('Maximum Value', numbers.maximum, anyValue, 'The largest number is the same.'),
  match('Zero Count', numbers.zeroCount, anyValue, 'As many values are zero.'),
  match(
    'Sum',
    numbers.sum,
    totalIsNotNearZero,
    'The total is the same: exactly, or for floats to one part in a billion.',
    {
      relative: (floats) => (floats ? BILLIONTH : '0'),
      rounding: '0.000000005',
    },
  ),
  match(
    'Standard Deviation',
    numbers.standardDeviation,
    (facts) => Number(facts(valueCount)) > 1,
    'The spread is the same, which shows changes that cancel in the total.',
    { relative: () => BILLIONTH },
  ),
  match(
    'Fractional Sum',
    numbers.fractionalSum,
    always,
    'The digits after the point, to five places, add up the same.',
  ),
  match('Numeric Hash', hashes.numericHash, always, 'The same numbers occur as often, to six places, in any order.'),
  match('Keyed Numeric Hash', hashes.keyedNumericHash, always, 'Each number is still on the row with the same key.'),

  match('Minimum Date', earliestDate, anyValue, 'The earliest date is the same, to the second.'),
  match('Maximum Date', latestDate, anyValue, 'The latest date is the same, to the second.'),
  match('Date Count', dayCount, always, 'The dates fall on as many different days.'),
  match('Epoch Sum', epochSum, always, 'The dates add up the same in seconds, which shows a shift of time zone.'),
  match('Date Hash', hashes.dateHash, always, 'The same dates occur as often, to the second, in any order.'),
  match('Keyed Date Hash', hashes.keyedDateHash, always, 'Each date is still on the row with the same key.'),

  match('Minimum Length', text.minimumLength, anyValue, 'The shortest value has as many characters.'),
  match(
    'Maximum Length',
    text.maximumLength,
    anyValue,
    'The longest value has as many characters, so none was cut short.',
  ),
  match('Total Length', text.totalLength, anyValue, 'The values have as many characters in all.'),
  match('Leading Spaces', text.leadingSpaces, anyValue, 'As many values start with a space.'),
  match('Empty Strings', text.emptyStrings, anyValue, 'As many values are the empty string.'),
  match('Upper Case', text.upperCase, anyValue, 'As many values have letters, none of them lower-case.'),
  match('Non-Printing', text.nonPrinting, anyValue, 'As many values hide a character such as a no-break space.'),
  match('Distinct Hash', text.distinctHash, fewShortValues, 'The set of values is exactly the same.'),
  match(
    'Frequent Values',
    text.frequentValues,
    (facts) => [...(facts(text.frequentValues) ?? '')].length <= 1000,
    'The ten commonest values and their counts are the same.',
  ),
  match(
    'Frequent Patterns',
    text.frequentPatterns,
    always,
    'The five commonest shapes, such as AA-NNNN, and their counts are the same.',
  ),
  match('Text Hash', hashes.textHash, always, 'The same values occur as often, in any order.'),
  match('Keyed Text Hash', hashes.keyedTextHash, always, 'Each value is still on the row with the same key.'),
];
