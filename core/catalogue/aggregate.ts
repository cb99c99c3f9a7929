// An aggregate, as a test that groups rows states it.

import * as z from 'zod';
import { TieoutError } from '../base/errors.ts';

export const FUNCTIONS = ['sum', 'count', 'count-distinct', 'avg', 'min', 'max'] as const;

/** One value for each group: a function of a column, or an expression of the user's. */
export const aggregateSchema = z.strictObject({
  name: z.string().optional(),
  function: z.enum(FUNCTIONS).optional().describe('The sum by default; with no column, the count of rows'),
  column: z.string().optional(),
  expression: z.string().optional().describe("An aggregate in DuckDB's SQL, in place of a function"),
  comparedExpression: z.string().optional().describe('The aggregate of the compared side, if it is another'),
});

export type Aggregate = z.infer<typeof aggregateSchema>;

export function aggregateName({ name, expression, column, function: chosen }: Aggregate): string {
  return name || expression || (column ? `${chosen ?? 'sum'}(${column})` : 'rows');
}

export function checkAggregate({ function: chosen = 'count', column, expression }: Aggregate): void {
  if (chosen === 'count' || column || expression) return;
  throw new TieoutError('definition', `Choose the column whose ${chosen} is compared.`);
}
