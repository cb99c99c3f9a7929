import * as z from 'zod';
import { SIDES } from '../../base/sides.ts';
import { monitorSettingsShape } from '../../project/monitoring.ts';
import { thresholdSchema } from '../../project/threshold.ts';
import { testSchema } from '../test-kind.ts';

const MODES = ['prediction', 'historical', 'static'] as const;

export type Mode = (typeof MODES)[number];

const AGGREGATES = ['sum', 'average', 'minimum', 'maximum', 'nulls', 'distinct'] as const;

export type Aggregate = (typeof AGGREGATES)[number];

/** What a historical bound can be made from. `value` is the latest. */
export const HISTORY_TERMS = ['value', 'minimum', 'maximum', 'sum', 'average'] as const;

export const HISTORY_DEFAULTS = { runs: 7, lower: 'minimum', upper: 'maximum' };

/** How many runs a monitor watches before it judges. */
export const TRAINING_RUNS = 30;

const instant = z.iso.datetime({ offset: true });
const on = z.enum(SIDES).optional();
const bound = z.string().optional().describe('value, minimum, maximum, sum, average, or an expression of them');

const learningShape = {
  on,
  ...monitorSettingsShape,
  threshold: thresholdSchema.optional().describe('The fixed bounds of the static mode'),
  dateColumn: z.string().optional().describe('The column that says when a row arrived; found by itself by default'),
  backfill: z.boolean().optional().describe('False never fills in history from a date column'),
  since: instant.optional().describe('Learn only from the runs from this time on'),
};

const seriesShape = {
  ...learningShape,
  mode: z
    .enum(MODES)
    .optional()
    .describe('By default static with a threshold, historical with history, else prediction'),
  history: z
    .strictObject({ runs: z.int().min(1).max(1000).optional(), lower: bound, upper: bound })
    .optional()
    .describe('The bounds of the historical mode, from the latest runs'),
  newLevels: z.array(instant).optional().describe('The times of the runs whose anomaly was accepted as normal'),
};

export const freshnessSchema = testSchema('freshness', {
  ...learningShape,
  mode: z.enum(['prediction', 'static']).optional(),
  columns: z.array(z.string()).min(1).optional().describe('The columns whose change is an update; all by default'),
});

export const volumeSchema = testSchema('volume', seriesShape);

export const metricSchema = testSchema('metric', {
  expression: z.string().optional().describe("An aggregate in the database's own SQL, or for a file in DuckDB's"),
  column: z.string().optional(),
  aggregate: z.enum(AGGREGATES).optional().describe('What to take of the column; its sum by default'),
  ...seriesShape,
});

export const schemaSchema = testSchema('schema', { on });

export type FreshnessTest = z.infer<typeof freshnessSchema>;
export type MetricTest = z.infer<typeof metricSchema>;
export type SchemaTest = z.infer<typeof schemaSchema>;
export type SeriesTest = z.infer<typeof volumeSchema> | MetricTest;
export type LearningTest = SeriesTest | FreshnessTest;
export type MonitorTest = LearningTest | SchemaTest;

export function modeOf(test: LearningTest): Mode {
  if (test.mode) return test.mode;
  if (test.threshold) return 'static';
  return test.type !== 'freshness' && test.history ? 'historical' : 'prediction';
}

/** What a monitor measures. Runs that measured something else are no part of its history. */
export function inputOf(test: LearningTest): string | undefined {
  if (test.type !== 'metric') return undefined;
  return test.expression?.trim() || (test.column && `${test.aggregate ?? 'sum'} of ${test.column}`);
}
