import type * as z from 'zod';
import { remember } from '../base/remember.ts';
import { SIDES } from '../base/sides.ts';
import type { DatasetRef } from '../project/dataset.ts';
import type { Test } from '../project/project.ts';
import { userSqlError } from '../user-sql/parse.ts';
import { checkedSide } from './checked-side.ts';
import type { Lazy } from './lazy.ts';
import { sidesOnServer } from './metrics/route.ts';
import type { TypeClass } from './options.ts';
import type { Outcome } from './outcome.ts';
import { type PairContext, type TestKind, testSchema } from './test-kind.ts';
import { judgeAgain, softened } from './verdict.ts';

/** The questions that group the catalogue, in its order. */
export const QUESTIONS = {
  rows: 'Do the rows match?',
  totals: 'Do the totals agree?',
  structure: 'Is the structure the same?',
  numbers: 'Are the numbers the same?',
  dates: 'Are the dates the same?',
  text: 'Is the text the same?',
  sets: 'Are the same values present?',
  drift: 'Has the data drifted?',
  complete: 'Is anything missing or repeated?',
  valid: 'Are the values valid?',
  timely: 'Did it happen in time?',
  consistent: 'Do related values agree?',
  custom: 'Does my own SQL hold?',
} as const;

export type TestWith<Options extends z.ZodRawShape> = z.infer<z.ZodObject<Options>> & Pick<Test, 'id' | 'type'>;

export interface Heading {
  type: string;
  name: string;
  question: keyof typeof QUESTIONS;
  summary: string;
}

export interface Entry extends TestKind {
  shape: 'rows' | 'metric' | 'condition' | 'custom';
  /** The types of column that it takes; any, if it does not say. */
  fits?: readonly TypeClass[];
}

interface Declaration<Options extends z.ZodRawShape> extends Heading, Pick<Entry, 'shape' | 'fits' | 'datasets'> {
  options: Options;
  expectsNone?(test: TestWith<Options>, context: PairContext): boolean;
  /** Asks for what the test needs from the shared scans, and gives the rest of its work. */
  plan(test: TestWith<Options>, context: PairContext): Promise<Lazy<Outcome>>;
}

const plans = (): Map<Test, Promise<Lazy<Outcome>>> => new Map();

export function entry<Options extends z.ZodRawShape>(declaration: Declaration<Options>): Entry {
  const { type, name, summary, shape, fits, datasets, options } = declaration;
  const planned = (test: Test, context: PairContext): Promise<Lazy<Outcome>> =>
    remember(context.shared(plans), test, () => declaration.plan(test as unknown as TestWith<Options>, context));
  return {
    type,
    name,
    summary,
    shape,
    fits,
    datasets,
    question: QUESTIONS[declaration.question],
    schema: testSchema(type, options) as unknown as TestKind['schema'],
    reads: (test) => (test.dataset === undefined ? [] : [test.dataset as DatasetRef]),
    expectsNone: (test, context) => declaration.expectsNone?.(test as unknown as TestWith<Options>, context) ?? false,
    prepare: async (test, context) => void (await planned(test, context)),
    run: async (test, context) => {
      const finish = await planned(test, context);
      const found = await finish().catch((error) => {
        throw userSqlError(error, name);
      });
      const {
        session,
        pair: { accepted = [] },
        scope: { variables },
        asOf,
      } = context;
      const outcome =
        found.rows && accepted.length > 0
          ? await judgeAgain(session, test, found, { accepted, variables, asOf })
          : found;
      const status = softened(outcome.status, test);
      const onServer = sidesOnServer(context, datasets === 2 ? SIDES : [checkedSide(context.pair, test.on)]);
      // Some of none is infinite, which no decimal says.
      const measure = outcome.measure?.endsWith('Infinity') ? undefined : outcome.measure;
      return { ...outcome, status, measure, ...(onServer.length > 0 && { details: { ...outcome.details, onServer } }) };
    },
  };
}
