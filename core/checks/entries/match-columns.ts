// The statistic behind each Match test of a column, and when the Table Comparison set has that test.

import { Decimal } from '../../base/decimal.ts';
import type { columnMatchTests } from '../../catalogue/entries/match-columns.ts';
import { distinctCount, nullCount, trueCount, valueCount } from '../metrics/counts.ts';
import { dayCount, earliestDate, epochSum, latestDate } from '../metrics/dates.ts';
import * as hashes from '../metrics/hashes.ts';
import { type ColumnMatch, type Facts, matchRunner } from '../metrics/match.ts';
import * as numbers from '../metrics/numbers.ts';
import * as text from '../metrics/text.ts';

type When = ColumnMatch['when'];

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

const BILLIONTH = '0.000000001';

type MatchType = keyof typeof columnMatchTests;

const MATCHES: Record<MatchType, ColumnMatch> = {
  'match-null-count': { statistic: nullCount, when: anyRow },
  'match-distinct-count': { statistic: distinctCount, when: anyRow },
  'match-true-count': { statistic: trueCount, when: anyValue },
  'match-value-hash': { statistic: hashes.valueHash, when: always },
  'match-keyed-value-hash': { statistic: hashes.keyedValueHash, when: always },

  'match-minimum-value': { statistic: numbers.minimum, when: anyValue },
  'match-maximum-value': { statistic: numbers.maximum, when: anyValue },
  'match-zero-count': { statistic: numbers.zeroCount, when: anyValue },
  'match-sum': {
    statistic: numbers.sum,
    when: totalIsNotNearZero,
    relative: (floats) => (floats ? BILLIONTH : '0'),
    rounding: '0.000000005',
  },
  'match-standard-deviation': {
    statistic: numbers.standardDeviation,
    when: (facts) => Number(facts(valueCount)) > 1,
    relative: () => BILLIONTH,
  },
  'match-fractional-sum': { statistic: numbers.fractionalSum, when: always },
  'match-numeric-hash': { statistic: hashes.numericHash, when: always },
  'match-keyed-numeric-hash': { statistic: hashes.keyedNumericHash, when: always },

  'match-minimum-date': { statistic: earliestDate, when: anyValue },
  'match-maximum-date': { statistic: latestDate, when: anyValue },
  'match-date-count': { statistic: dayCount, when: always },
  'match-epoch-sum': { statistic: epochSum, when: always },
  'match-date-hash': { statistic: hashes.dateHash, when: always },
  'match-keyed-date-hash': { statistic: hashes.keyedDateHash, when: always },

  'match-minimum-length': { statistic: text.minimumLength, when: anyValue },
  'match-maximum-length': { statistic: text.maximumLength, when: anyValue },
  'match-total-length': { statistic: text.totalLength, when: anyValue },
  'match-leading-spaces': { statistic: text.leadingSpaces, when: anyValue },
  'match-empty-strings': { statistic: text.emptyStrings, when: anyValue },
  'match-upper-case': { statistic: text.upperCase, when: anyValue },
  'match-non-printing': { statistic: text.nonPrinting, when: anyValue },
  'match-distinct-hash': { statistic: text.distinctHash, when: fewShortValues },
  'match-frequent-values': {
    statistic: text.frequentValues,
    when: (facts) => [...(facts(text.frequentValues) ?? '')].length <= 1000,
  },
  'match-frequent-patterns': { statistic: text.frequentPatterns, when: always },
  'match-text-hash': { statistic: hashes.textHash, when: always },
  'match-keyed-text-hash': { statistic: hashes.keyedTextHash, when: always },
};

export const columnMatches = Object.entries(MATCHES).map(([type, match]) => ({ type, ...match }));

const runners = columnMatches.map((match) => [match.type, matchRunner(match)] as const);

export const columnMatchRunners = Object.fromEntries(runners) as Record<MatchType, ReturnType<typeof matchRunner>>;
