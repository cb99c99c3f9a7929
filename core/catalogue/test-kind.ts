// What the catalogue says of a kind of test. How it runs is in `checks`.

import * as z from 'zod';
import { type Test, testShape } from '../project/project.ts';
import type { Variables } from '../project/variables.ts';
import type { TypeClass } from './options.ts';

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
  monitor: 'Does the table behave as it usually does?',
} as const;

export interface CheckScope {
  variables: Variables;
  /** What the test's `column` holds, where that is known. */
  columnType?: TypeClass;
}

/** Throws if the test is faulty, with a sentence for its user. */
export type Check<T = never> = (test: T, scope: CheckScope) => unknown;

export interface Heading {
  name: string;
  /** The question that it answers, which groups it in the catalogue. */
  question: keyof typeof QUESTIONS;
  /** What it checks, in a line. */
  summary: string;
  /** The types of column that it takes; any, if it does not say. */
  fits?: readonly TypeClass[];
  /** Rules that involve more than one option, by the option under which the form shows the fault. */
  checks?: Record<string, Check>;
}

export interface Declaration<Options extends z.ZodRawShape = z.ZodRawShape> extends Heading {
  /** Whether it needs the compared side, or looks at one dataset. */
  datasets: 1 | 2;
  /** Absent for Compare rows and the monitors, which have forms and screens of their own. */
  shape?: 'rows' | 'metric' | 'condition' | 'custom';
  options: Options;
}

/** Declarations by the type of their test. */
export type Declarations = Record<string, Declaration>;

export type TestWith<Options extends z.ZodRawShape> = z.infer<z.ZodObject<Options>> & Pick<Test, 'id' | 'type'>;

/** One entry of the catalogue. */
export interface TestKind extends Omit<Declaration, 'question'> {
  type: string;
  question: string;
  /** The whole test, options included. */
  schema: z.ZodObject;
}

/** The schema of a test of one kind. */
export function testSchema<const Type extends string, Options extends z.ZodRawShape>(type: Type, options: Options) {
  return z.strictObject({ ...testShape, type: z.literal(type), ...options });
}

export function testKind(type: string, declared: Declaration): TestKind {
  return { ...declared, type, question: QUESTIONS[declared.question], schema: testSchema(type, declared.options) };
}
