import * as z from 'zod';
import { must, TieoutError } from '../../base/errors.ts';
import { both, bothAsync } from '../../base/sides.ts';
import { listed } from '../../base/words.ts';
import { EXACT } from '../../project/threshold.ts';
import { type Entry, entry, type Heading } from '../entry.ts';
import { amountOf, bandsOf } from '../measure.ts';
import { judgeDifference } from '../metrics/difference.ts';
import { against, differenceThreshold, expected, matchProfiles, matchTest } from '../metrics/match.ts';
import { askBoth, profilesOf } from '../metrics/profiles.ts';
import { matchRowHash } from '../metrics/row-hash.ts';
import { MODERATE_SHIFT, measureDistributionShift, planAverageShift, SMALL_DIVERGENCE } from '../metrics/shifts.ts';
import { column, option, severity, TYPE_NAMES, thresholdOption, togetherWith } from '../options.ts';
import { columnMatches } from './match-columns.ts';

const metric = { shape: 'metric', datasets: 2 } as const;
const structure: Pick<Heading, 'question'> = { question: 'structure' };
const tableOptions = { threshold: differenceThreshold, expected, against, severity };

const rowCount = entry({
  ...metric,
  ...structure,
  type: 'match-row-count',
  name: 'Match Row Count',
  summary: 'The table has as many rows.',
  options: tableOptions,
  expectsNone: ({ expected }, context) =>
    expected !== undefined && amountOf(expected, context, 'The expected value').eq(0),
  plan: async (test, context) => {
    const profiles = await matchProfiles(context, test);
    const counts = await askBoth(profiles, (profile) => profile.rows());
    return async () => {
      const values = await counts();
      const outcome = judgeDifference(
        { what: 'row count', values, places: profiles.places },
        bandsOf(test.threshold ?? EXACT, context),
      );
      return { ...outcome, examined: Number(values.compared), details: { baseline: profiles.baseline?.savedAt } };
    };
  },
});

const columnCount = entry({
  ...metric,
  ...structure,
  type: 'match-column-count',
  name: 'Match Column Count',
  summary: 'The table has as many columns, apart from those that are ignored.',
  options: tableOptions,
  plan: async (test, context) => async () => {
    const profiles = await matchProfiles(context, test);
    const names = await bothAsync((side) => profiles[side].columns());
    const values = both((side) => String(names[side].length));
    // With `expected`, the master's profile gives that value whatever it is asked.
    if (test.expected !== undefined) values.master = must(await (await profiles.master.rows())());
    const outcome = judgeDifference(
      { what: 'column count', values, places: profiles.places },
      bandsOf(test.threshold ?? EXACT, context),
    );
    const [more, fewer] =
      names.compared.length > names.master.length
        ? (['compared', 'master'] as const)
        : (['master', 'compared'] as const);
    const surplus = names[more].filter((name) => !names[fewer].includes(name));
    const hint =
      outcome.status !== 'passed' && surplus.length > 0 ? `. Only ${profiles.places[more]}: ${listed(surplus)}` : '';
    return { ...outcome, reason: outcome.reason + hint, details: { baseline: profiles.baseline?.savedAt } };
  },
});

const rowHash = entry({
  ...metric,
  type: 'match-row-hash',
  name: 'Match Row Hash',
  question: 'rows',
  summary: 'The same whole rows occur as often, to the last digit and in any order. It needs no key.',
  options: { against, severity },
  plan: async (test, context) => async () => matchRowHash(context, await profilesOf(context, test.against)),
});

const GENERAL_TYPES = ['text', 'number', 'date', 'time', 'boolean', 'other'] as const;

const columnType = entry({
  ...metric,
  ...structure,
  type: 'match-column-type',
  name: 'Match Column Type',
  summary: 'The column is still text, number, date, time, boolean or other.',
  options: {
    column,
    expected: option(z.enum(GENERAL_TYPES).optional(), {
      label: 'Expected type',
      placeholder: 'That of the master',
      advanced: true,
    }),
    against,
    severity,
  },
  plan: async (test, context) => async () => {
    const profiles = await (test.expected ? matchProfiles(context, test, 'opaque') : profilesOf(context, test.against));
    const { places } = profiles;
    const before = test.expected
      ? { typeClass: test.expected, doubt: undefined }
      : await profiles.master.type(test.column);
    if (!before)
      throw new TieoutError('definition', `There is no column named ${test.column} ${places.master}.`, {
        setting: 'columns',
      });
    const now = await profiles.compared.type(test.column);
    const found = {
      values: { master: before.typeClass, compared: now?.typeClass ?? null },
      details: { baseline: profiles.baseline?.savedAt },
    };
    if (!now) return { ...found, status: 'failed', reason: `There is no column for ${test.column} ${places.compared}` };
    const known = [before.typeClass, now.typeClass].filter((typeClass) => typeClass !== 'empty');
    if (new Set(known).size <= 1)
      return { ...found, status: 'passed', reason: `${test.column} holds ${TYPE_NAMES[known[0] ?? 'empty']}` };
    const doubt = before.doubt ?? now.doubt;
    if (doubt) throw doubt;
    const reason = `${test.column} holds ${TYPE_NAMES[now.typeClass]} ${places.compared} and ${TYPE_NAMES[before.typeClass]} ${places.master}`;
    return { ...found, status: 'failed', reason };
  },
});

/** Unlike `severity`, it lists `warning` first, which makes that the default in the form. */
const shiftSeverity = option(z.enum(['warning', 'failed']).optional(), {
  label: 'When it does not pass',
  advanced: true,
});

const averageShift = entry({
  ...metric,
  type: 'average-shift',
  name: 'Average Shift',
  question: 'drift',
  fits: ['number'],
  summary: "The average has not moved by much beside the spread, as Cohen's d measures it.",
  options: {
    column,
    threshold: thresholdOption("On Cohen's d: 0.2 is small, 0.5 moderate, 0.8 large", {
      judges: 'value',
      standard: MODERATE_SHIFT,
      units: ['number'],
    }),
    against,
    severity: shiftSeverity,
  },
  plan: planAverageShift,
});

const distributionShift = entry({
  ...metric,
  type: 'distribution-shift',
  name: 'Distribution Shift',
  question: 'drift',
  summary: 'The rows are spread over the categories in much the same shares.',
  options: {
    column,
    columns: togetherWith,
    threshold: thresholdOption('On the Jensen-Shannon divergence: 0 is the same, 1 is nothing in common', {
      judges: 'value',
      standard: SMALL_DIVERGENCE,
      units: ['number'],
    }),
    severity: shiftSeverity,
  },
  plan: async (test, context) => () => measureDistributionShift(test, context),
});

export const consistencyTests: Entry[] = [
  rowCount,
  columnCount,
  columnType,
  rowHash,
  ...columnMatches.map(matchTest),
  averageShift,
  distributionShift,
];
