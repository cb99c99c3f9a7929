import { must } from '../../base/errors.ts';
import { remember } from '../../base/remember.ts';
import { sql } from '../../base/sql.ts';
import type { TypeClass } from '../../catalogue/options.ts';
import type { Source, SourceColumn } from '../../sources/source.ts';
import { zoneOf } from '../../table/scan-hints.ts';
import type { PairContext } from '../test-kind.ts';
import { noteFiltered } from '../unchecked/reads.ts';
import { columnIndex, pairingOf } from './columns.ts';
import { counterpartOf, emptyIsNull, floatsAt } from './counterpart.ts';
import { asText, fitted } from './fit.ts';
import { withFloatsAs } from './numbers.ts';
import { type Field, narrowed, openTable, type Table } from './table.ts';
import type { TestInput } from './test-input.ts';
import { userCondition } from './user-text.ts';

const tables = (): Map<Source, Map<string, Promise<Table>>> => new Map();

/** Users' SQL sees a dataset's own clock, unless it also sees one in another zone. A baseline has no rows to see. */
function clockOf({ source, against }: TestInput): string {
  const zone = zoneOf(source);
  return against && 'rows' in against && zoneOf(against) !== zone ? 'UTC' : zone;
}

/** A column that is numbers in the baseline is parsed as numbers, even where a cell looks like a code. */
function savedType({ pair }: PairContext, column: SourceColumn, masterName = column.name): 'number' | undefined {
  const saved = pair.baseline?.columns.find(({ name }) => name === masterName);
  return column.type === 'untyped' && saved?.type === 'number' ? 'number' : undefined;
}

/** The subject's rows, typed. Each source is opened once for the pair, and for each clock. */
export async function tableOf(context: PairContext, input: TestInput): Promise<Table> {
  const { source, side, filter } = input;
  const zone = clockOf(input);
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
  input: TestInput,
  index: number,
  types?: readonly TypeClass[],
): Promise<Field> {
  const table = await tableOf(context, input);
  const own = must(table.fields[index]);
  const pairing = await pairingOf(context, input.side, own.column.name);
  const counterpart = await counterpartOf(context, input, index);
  // Digits in a file are text when they stand for a column that is declared as text.
  const likeCounterpart = counterpart?.type === 'text' && own.original.type === 'untyped' && !pairing?.setting.type;
  const field =
    likeCounterpart && (types ?? ['text']).includes('text') ? asText(table, own) : fitted(table, own, types);
  if (field.typeClass === 'number') return withFloatsAs(field, await floatsAt(context, input, index));
  const merges = field.typeClass === 'text' && !input.source.sourceFormat.emptyIsNull;
  if (!merges || !(await emptyIsNull(context, input, index))) return field;
  return { ...field, value: sql`nullif(${field.value}, '')` };
}

/** Like {@link fieldAt}, for the column that the master calls `name`. */
export async function fieldOf(
  context: PairContext,
  input: TestInput,
  name: string,
  types?: readonly TypeClass[],
): Promise<Field> {
  return fieldAt(context, input, await columnIndex(context, input, name), types);
}
