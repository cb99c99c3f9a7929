// Decides the type under which two columns are compared.
import type { Both } from '../base/sides.ts';
import type { ColumnType } from '../project/column.ts';
import type { SourceColumn } from '../sources/source.ts';
import type { SourceType } from '../values/cell-format.ts';

/** How a source's type compares by itself. */
export const COMPARED_AS: Record<SourceType, ColumnType> = {
  untyped: 'auto',
  text: 'text',
  uuid: 'text',
  number: 'number',
  real: 'number',
  double: 'number',
  date: 'date',
  timestamp: 'date',
  time: 'time',
  boolean: 'boolean',
  binary: 'binary',
};

/** Where the sides disagree, the type that comes first here decides: a flag may be stored as a number, a date as text. */
const PRECEDENCE: readonly ColumnType[] = ['boolean', 'date', 'time', 'number', 'binary', 'text', 'auto'];

/** How two columns compare unless the user says otherwise. */
export function typeOfPair({ master, compared }: Both<SourceColumn>): ColumnType {
  // Databases without a UUID type keep its bytes.
  if (master.type === 'uuid' || compared.type === 'uuid') return 'text';
  return PRECEDENCE.find((type) => type === COMPARED_AS[master.type] || type === COMPARED_AS[compared.type]) ?? 'auto';
}
