// Refuses a join that would multiply its rows too far.
import { TieoutError } from '../../base/errors.ts';
import { grouped } from '../../base/words.ts';

/** The most rows that a join may make: ten times those of its two tables, and never fewer than ten million. */
export function joinLimit(rows: readonly (number | undefined)[]): number {
  return Math.max(10_000_000, 10 * rows.reduce<number>((sum, count = 0) => sum + count, 0));
}

export function joinTooLarge(limit: number): TieoutError {
  const cause = `The join would make more than ${grouped(limit)} rows, because each row matches many others.`;
  return new TieoutError('limit', `${cause} Join on columns that identify a row.`);
}
