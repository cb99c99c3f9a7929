// The pair's key, for the tests that need one.
import { TieoutError } from '../../base/errors.ts';
import type { PairContext } from '../test-kind.ts';

/** The names of the pair's key columns, for a test that cannot do without them. */
export function requireKey({ pair }: PairContext): string[] {
  const names = (pair.columns ?? []).flatMap(({ key, master, compared }) => (key ? (master ?? compared ?? []) : []));
  if (names.length > 0) return names;
  throw new TieoutError('definition', 'This test pairs rows by key, and the pair has none. Choose its key columns.', {
    setting: 'columns',
  });
}
