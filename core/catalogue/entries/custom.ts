// Declares the tests that are a user's own queries.
import { TieoutError } from '../../base/errors.ts';
import { on, optionalSql, sqlOption, thresholdOption } from '../options.ts';
import type { Declarations } from '../test-kind.ts';
import { rowOptions } from './conditions.ts';
import { periods } from './statistics.ts';

const TABLES = "In DuckDB's SQL. The tables are master, compared, and data for the one that is checked";

function checkSomeQuery({ query, abnormalQuery }: { query?: string; abnormalQuery?: string }): void {
  if (query || abnormalQuery) return;
  throw new TieoutError('definition', 'Give a query for the abnormal rows, or one for their count.');
}

export const customTests = {
  'custom-metric': {
    name: 'Custom Metric',
    question: 'custom',
    shape: 'custom',
    datasets: 1,
    summary: 'The number that a query gives is within limits, or close to that of an earlier day.',
    options: {
      query: sqlOption('Query', { control: 'query', help: TABLES, placeholder: 'select sum(amount) from data' }),
      against: periods,
      threshold: thresholdOption(
        'On the number or, against earlier runs, on its change, which may be ±10% by default',
        {
          judges: 'difference',
        },
      ),
      on,
    },
  },
  'custom-detail': {
    name: 'Custom Detail Check',
    question: 'custom',
    shape: 'custom',
    datasets: 1,
    summary: 'A query for abnormal rows finds none, or few enough of all the rows.',
    checks: { query: checkSomeQuery },
    options: {
      query: optionalSql('Abnormal rows', {
        control: 'query',
        help: TABLES,
        placeholder: 'select * from data where age < 0',
      }),
      abnormalQuery: optionalSql('Their count', {
        control: 'query',
        placeholder: 'The rows of the query above',
        advanced: true,
      }),
      totalQuery: optionalSql('The count of all rows', {
        control: 'query',
        placeholder: 'select count(*) from data',
        advanced: true,
      }),
      ...rowOptions,
      on,
    },
  },
} satisfies Declarations;
