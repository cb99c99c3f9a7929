// Fits a typed column to the types that a test takes, or says why it does not fit.
import { TieoutError } from '../../base/errors.ts';
import { sql, trusted } from '../../base/sql.ts';
import { TYPE_NAMES, type TypeClass } from '../../catalogue/options.ts';
import { cellText, type SourceColumn } from '../../sources/source.ts';
import { looksLikeQuantity } from '../../table/stray-cells.ts';
import type { TypedColumn, TypedTable } from '../../table/typed-table.ts';
import type { SourceType } from '../../values/cell-format.ts';
import { askNow } from './scan.ts';

/** The column as text, whatever it was typed as: `1.50` keeps its zero and `+41` its sign. */
export function asText(table: TypedTable, field: TypedColumn): TypedColumn {
  const column: SourceColumn = { name: field.column.name, type: 'text' };
  if (field.column.type === 'text') return { ...field, typeClass: 'text', guessed: false };
  if (field.origin.declared.storage)
    return { ...field, typeClass: 'text', column, value: cellText(field.value, field.column) };
  const value = sql`nullif(${field.origin.raw}, '')`;
  return {
    ...field,
    typeClass: 'text',
    column,
    value,
    rows: table.rawRows,
    alone: undefined,
    ascii: false,
    guessed: false,
    readsRaw: true,
  };
}

const STAND_INS: Partial<Record<TypeClass, { type: SourceType; storage: string }>> = {
  number: { type: 'number', storage: 'BIGINT' },
  date: { type: 'date', storage: 'DATE' },
  boolean: { type: 'boolean', storage: 'BOOLEAN' },
};

/** The column as one of the types that a test takes. Throws if it is none of them. */
export function fitted(table: TypedTable, field: TypedColumn, types: readonly TypeClass[] | undefined): TypedColumn {
  if (!types || types.includes(field.typeClass)) return field;
  const [wanted = 'text'] = types;
  if (types.includes('text') && field.origin.declared.type === 'untyped') return asText(table, field);
  const standIn = field.typeClass === 'empty' && STAND_INS[wanted];
  if (standIn) {
    const value = sql`cast(null as ${trusted(standIn.storage)})`;
    return { ...field, typeClass: wanted, column: { ...field.column, ...standIn }, value, constant: true };
  }
  throw misfit(field, types);
}

export function misfit({ column, label, typeClass }: TypedColumn, types: readonly TypeClass[]): TieoutError {
  const { ambiguous } = column;
  if (ambiguous) return new TieoutError(ambiguous.code, ambiguous.message, ambiguous.remedy);
  const wanted = types.flatMap((type) => (type === 'empty' ? [] : TYPE_NAMES[type])).join(' or ');
  const cause = `${column.name} in ${label} holds ${TYPE_NAMES[typeClass]}, and this test needs ${wanted}.`;
  const fix =
    typeClass === 'text'
      ? ' One cell of another kind makes a column text; a word such as NA can be set as a null marker.'
      : '';
  return new TieoutError('definition', cause + fix);
}

/** Throws if a few stray cells have made a column of numbers or dates text, in which 9 would be above 10. */
export async function requireOrder(field: TypedColumn): Promise<void> {
  const { column, label, value, typeClass, guessed } = field;
  if (column.ambiguous) throw misfit(field, []);
  if (typeClass !== 'text' || !guessed) return;
  const quantity = looksLikeQuantity(value);
  const { mostly, stray } = await askNow<{ mostly: boolean; stray: string | null }>(
    field,
    sql`{'mostly': 2 * count(case when ${quantity} then 1 end) >= count(${value}) and not bool_and(regexp_full_match(${value}, '\\d+')),
      'stray': min(case when not ${quantity} then ${value} end)}`,
  );
  if (!mostly) return;
  const cause = `${column.name} in ${label} holds ${stray === null ? 'numbers or dates of several kinds' : `"${stray}" among numbers or dates`}, so its order is not known.`;
  throw new TieoutError('definition', `${cause} Set a word such as NA as a null marker, or the column's type to text.`);
}
