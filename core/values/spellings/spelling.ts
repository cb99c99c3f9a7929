// A spelling is a rarer way to write a number or a date. It is rewritten into a standard form, which is parsed as usual.

import { bind, cases, type Sql, sql } from '../../base/sql.ts';
import type { CellFormat } from '../cell-format.ts';
import { stopFor } from '../forms.ts';
import { either, matches } from '../patterns.ts';

export type SpellingFormat = Partial<Pick<CellFormat, 'type' | 'negativeSide' | 'dashedDates' | 'forms'>>;

export interface Spelling {
  /** A pattern for the whole cell. It may match too much, and must allow for the spellings that come after it. */
  shape: string;
  /** A cell of that shape without this spelling. Null makes the cell text. */
  rewrite(text: Sql, format: SpellingFormat): Sql;
}

export function anyShape(spellings: readonly Spelling[]): string {
  return either(...spellings.map(({ shape }) => shape));
}

/** What `parse` makes of a cell, after each spelling that fits it has rewritten it, in order. One that `isStandard` stays. */
export function normalised(
  text: Sql,
  spellings: readonly Spelling[],
  format: SpellingFormat,
  parse: (standard: Sql) => Sql,
  isStandard = sql`false`,
): Sql {
  const fitsAny = sql`not ${isStandard} and ${matches(text, anyShape(spellings))}`;
  if ((format.forms ?? 'all') !== 'all') return cases([[fitsAny, stopFor('all')]], parse(text));
  const apply = (before: Sql, { shape, rewrite }: Spelling): Sql =>
    bind('spelled', before, (cell) => cases([[matches(cell, shape), rewrite(cell, format)]], cell));
  return bind('standard', cases([[fitsAny, spellings.reduce(apply, text)]], text), parse);
}

/** A spelling that one substitution undoes. `\1` in `standard` is the first group of `shape`. */
export function substitution(shape: string, standard: string): Spelling {
  return { shape, rewrite: (text) => sql`regexp_replace(${text}, ${`^(?:${shape})$`}, ${standard})` };
}
