// A column as the row comparison judges it: the table model's compared column, with a threshold.

import { type Both, both } from '../base/sides.ts';
import type { Bands, Verdict } from '../project/threshold.ts';
import type { ComparedColumn } from '../table/formats.ts';
import { type FastParser, fastParserFor } from '../values/fast-parsers.ts';
import type { Forms } from '../values/forms.ts';

export interface Field extends Readonly<ComparedColumn> {
  /** Its place among the comparison's columns. */
  readonly position: number;
  readonly bands: Bands;
  /** The verdict on equal cells. Under some rules they do not pass. */
  readonly whenEqual: Verdict;
  /** Nothing in the column speaks for its format, so the differences of its ambiguous cells are not known. */
  readonly isGuessed: boolean;
}

export function keyFields(fields: readonly Field[]): Field[] {
  return fields.filter(({ column }) => column.key);
}

/** The field, parsing only some forms of its values: see `commonFormsFirst`. */
export function withForms(field: Field, forms: Forms): Field {
  return { ...field, format: both((side) => ({ ...field.format[side], forms })) };
}

/** The parsers that fit the field's first cells on each side, if those are of one kind. A key has none. */
export function fastParsersOf(
  { column, position, format }: Field,
  firstCells: Both<string[][]>,
): Both<FastParser> | undefined {
  if (column.key) return undefined;
  const { master, compared } = both((side) => fastParserFor(firstCells[side][position] ?? [], format[side]));
  return master && master.kind === compared?.kind ? { master, compared } : undefined;
}

/** Fields in groups that the same SQL serves, so that a query does not grow with the number of columns. */
export function alikeFields(fields: readonly Field[], by: (field: Field) => unknown): [Field, ...Field[]][] {
  const groups = Map.groupBy(fields, (field) => JSON.stringify([field.column.key, by(field)]));
  return [...groups.values()] as [Field, ...Field[]][];
}
