// The options that the tests of a rule on each row have in common.

import * as z from 'zod';
import { evidenceLimit, filter, on, option, optionalSql, otherDataset, thresholdOption } from '../options.ts';
import type { Declaration, Heading } from '../test-kind.ts';

/** The options of every test that sorts rows into normal and abnormal. */
export const rowOptions = {
  measure: option(z.enum(['abnormal', 'normal']).optional(), {
    label: 'Rows to count',
    help: 'The abnormal ones by default',
    advanced: true,
  }),
  threshold: thresholdOption('On the counted rows: a number, or in percent their rate'),
  evidenceLimit,
};

export const allowNull = option(z.boolean().optional(), {
  label: 'Null is normal',
  help: 'Otherwise a null breaks the rule',
});

export const joinOptions = {
  joinOn: optionalSql('Join on', {
    help: 'T1 is the dataset that is checked and T2 the other; the pair’s key by default',
    placeholder: 'T1.id = T2.id',
  }),
  join: option(z.enum(['full', 'left', 'right', 'inner']).optional(), {
    label: 'Join type',
    help: 'Whose unmatched rows count as abnormal: both (full), T1’s (left), T2’s (right) or neither (inner)',
  }),
  filter: optionalSql('Only rows where', { placeholder: "T1.region = 'North'", advanced: true }),
  dataset: otherDataset,
  on,
};

type Condition<Options> = Heading & { options: Options };

/** A test that each row of one dataset meets a rule. */
export function conditionTest<Options extends z.ZodRawShape>(declared: Condition<Options>) {
  const options = { ...declared.options, ...rowOptions, filter, on };
  return { ...declared, shape: 'condition', datasets: 1, options } satisfies Declaration;
}

/** A test that each row of a join of two datasets meets a rule. */
export function twoTableTest<Options extends z.ZodRawShape>(declared: Condition<Options>) {
  const options = { ...declared.options, ...joinOptions, ...rowOptions };
  return { ...declared, shape: 'rows', datasets: 2, options } satisfies Declaration;
}
