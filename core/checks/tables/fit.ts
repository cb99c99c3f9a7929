import { TieoutError } from '../../base/errors.ts';
import { sql, trusted } from '../../base/sql.ts';
import { cellText, type SourceColumn } from '../../sources/source.ts';
import { isQuantity } from '../../table/loose-columns.ts';
import type { SourceType } from '../../values/cell-format.ts';
import { type General, TYPE_NAMES } from '../options.ts';
import { survey } from './scan.ts';
import type { Field, Table } from './table.ts';

/** The column as text, whatever it was typed as: `1.50` keeps its zero and `+41` its sign. */
export function asText(table: Table, field: Field): Field {
  const column: SourceColumn = { name: field.column.name, type: 'text' };
  if (field.column.type === 'text') return { ...field, general: 'text', guessed: false };
  if (field.original.storage) return { ...field, general: 'text', column, value: cellText(field.value, field.column) };
  const value = sql`nullif(${field.written}, '')`;
  return {
    ...field,
    general: 'text',
    column,
    value,
    rows: table.writtenRows,
    alone: undefined,
    ascii: false,
    guessed: false,
    asWritten: true,
  };
}

const STAND_INS: Partial<Record<General, { type: SourceType; storage: string }>> = {
  number: { type: 'number', storage: 'BIGINT' },
  date: { type: 'date', storage: 'DATE' },
  boolean: { type: 'boolean', storage: 'BOOLEAN' },
};

/** The column as one of the types that a test takes. Throws if it is none of them. */
export function fitted(table: Table, field: Field, types: readonly General[] | undefined): Field {
  if (!types || types.includes(field.general)) return field;
  const [wanted = 'text'] = types;
  if (types.includes('text') && field.original.type === 'untyped') return asText(table, field);
  const standIn = field.general === 'empty' && STAND_INS[wanted];
  if (standIn) {
    const value = sql`cast(null as ${trusted(standIn.storage)})`;
    return { ...field, general: wanted, column: { ...field.column, ...standIn }, value, constant: true };
  }
  throw misfit(field, types);
}

export function misfit({ column, label, general }: Field, types: readonly General[]): TieoutError {
  const { unsettled } = column;
  if (unsettled) return new TieoutError(unsettled.code, unsettled.message, unsettled.remedy);
  const wanted = types.flatMap((type) => (type === 'empty' ? [] : TYPE_NAMES[type])).join(' or ');
  const cause = `${column.name} in ${label} holds ${TYPE_NAMES[general]}, and this test needs ${wanted}.`;
  const mend =
    general === 'text'
      ? ' One cell of another kind makes a column text; a word such as NA can be set as a null marker.'
      : '';
  return new TieoutError('definition', cause + mend);
}

/** Throws if a few stray cells have made a column of numbers or dates text, in which 9 would be above 10. */
export async function requireOrder(field: Field): Promise<void> {
  const { column, label, value, general, guessed } = field;
  if (column.unsettled) throw misfit(field, []);
  if (general !== 'text' || !guessed) return;
  const quantity = isQuantity(value);
  const { mostly, stray } = await survey<{ mostly: boolean; stray: string | null }>(
    field,
    sql`{'mostly': 2 * count(case when ${quantity} then 1 end) >= count(${value}) and not bool_and(regexp_full_match(${value}, '\\d+')),
      'stray': min(case when not ${quantity} then ${value} end)}`,
  );
  if (!mostly) return;
  const cause = `${column.name} in ${label} holds ${stray === null ? 'numbers or dates of several kinds' : `"${stray}" among numbers or dates`}, so its order is not known.`;
  throw new TieoutError('definition', `${cause} Set a word such as NA as a null marker, or the column's type to text.`);
}
