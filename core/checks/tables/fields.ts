import { must } from '../../base/errors.ts';
import { remember } from '../../base/remember.ts';
import { sql } from '../../base/sql.ts';
import type { Source, SourceColumn } from '../../sources/source.ts';
import { zoneOf } from '../../table/scan-hints.ts';
import type { General } from '../options.ts';
import type { PairContext } from '../test-kind.ts';
import { noteFiltered } from '../unchecked/reads.ts';
import { columnIndex, pairingOf } from './columns.ts';
import { emptyIsNull, floatsAt, partnerOf } from './counterpart.ts';
import { asText, fitted } from './fit.ts';
import { withFloatsAs } from './numbers.ts';
import { type Field, narrowed, openTable, type Table } from './table.ts';
import type { Subject } from './test-input.ts';
import { userCondition } from './user-text.ts';

const tables = (): Map<Source, Map<string, Promise<Table>>> => new Map();

/** Users' SQL sees a dataset's own clock, unless it also sees one in another zone. A baseline has no rows to see. */
function clockOf({ source, against }: Subject): string {
  const zone = zoneOf(source);
  return against && 'rows' in against && zoneOf(against) !== zone ? 'UTC' : zone;
}

/** A column that is numbers in the baseline is parsed as numbers, even where a cell looks like a code. */
function savedType({ pair }: PairContext, column: SourceColumn, masterName = column.name): 'number' | undefined {
  const saved = pair.baseline?.columns.find(({ name }) => name === masterName);
  return column.type === 'untyped' && saved?.type === 'number' ? 'number' : undefined;
}

/** The subject's rows, typed. Each source is opened once for the pair, and for each clock. */
export async function tableOf(context: PairContext, subject: Subject): Promise<Table> {
  const { source, side, filter } = subject;
  const zone = clockOf(subject);
  const open = async (): Promise<Table> => {
    const found = await Promise.all(source.columns.map(({ name }) => pairingOf(context, side, name)));
    const hints = found.map((pairing, index) => ({
      type:
        pairing?.setting.type ??
        pairing?.declared ??
        savedType(context, must(source.columns[index]), pairing?.names.master),
      alias: pairing?.names.master,
    }));
    return openTable(context.session, source, hints, zone);
  };
  const table = await remember(
    remember(context.shared(tables), source, () => new Map()),
    zone,
    open,
  );
  if (!filter?.trim()) return table;
  const kept = narrowed(table, await userCondition(context, filter, table, 'The filter'));
  noteFiltered(context, table.source, kept.rows);
  return kept;
}

/** A column by position, as one of the types that a test takes. */
export async function fieldAt(
  context: PairContext,
  subject: Subject,
  index: number,
  types?: readonly General[],
): Promise<Field> {
  const table = await tableOf(context, subject);
  const own = must(table.fields[index]);
  const pairing = await pairingOf(context, subject.side, own.column.name);
  const partner = await partnerOf(context, subject, index);
  // Digits in a file are text when they stand for a column that is declared as text.
  const likePartner = partner?.type === 'text' && own.original.type === 'untyped' && !pairing?.setting.type;
  const field = likePartner && (types ?? ['text']).includes('text') ? asText(table, own) : fitted(table, own, types);
  if (field.general === 'number') return withFloatsAs(field, await floatsAt(context, subject, index));
  const merges = field.general === 'text' && !subject.source.spelling.emptyIsNull;
  if (!merges || !(await emptyIsNull(context, subject, index))) return field;
  return { ...field, value: sql`nullif(${field.value}, '')` };
}

/** Like {@link fieldAt}, for the column that the master calls `name`. */
export async function fieldOf(
  context: PairContext,
  subject: Subject,
  name: string,
  types?: readonly General[],
): Promise<Field> {
  return fieldAt(context, subject, await columnIndex(context, subject, name), types);
}
