// Gives a test its typed table and columns, under the pair's settings.
import { must } from '../../base/errors.ts';
import { otherSide } from '../../base/sides.ts';
import { sql } from '../../base/sql.ts';
import type { TypeClass } from '../../catalogue/options.ts';
import type { Source } from '../../sources/source.ts';
import { rulesOf } from '../../table/rules.ts';
import { zoneOf } from '../../table/scan-hints.ts';
import { type ColumnSettings, Table } from '../../table/table.ts';
import { narrowed, type TypedColumn, type TypedTable } from '../../table/typed-table.ts';
import type { SourceType } from '../../values/cell-format.ts';
import type { PairContext } from '../test-kind.ts';
import { noteFiltered } from '../unchecked/reads.ts';
import { columnIndex, pairingOf } from './columns.ts';
import { counterpartOf, emptyIsNull, floatsAt } from './counterpart.ts';
import { asText, fitted } from './fit.ts';
import { withFloatsAs } from './numbers.ts';
import type { TestInput } from './test-input.ts';
import { userCondition } from './user-text.ts';

/** A source's table with none of the pair's settings. It is opened once. */
export function plainTable(context: PairContext, source: Source): Table {
  return context.sharedBy('plain table', source, () => new Table(context.session, source));
}

/** Users' SQL sees a dataset's own clock, unless it also sees one in another zone. A baseline has no rows to see. */
function clockOf({ source, against }: TestInput): string {
  const zone = zoneOf(source);
  return against && 'rows' in against && zoneOf(against) !== zone ? 'UTC' : zone;
}

/** The types under which more cells are parsed, such as `007`, `20260314` and `0xFF`, by what a baseline calls them. */
const SAVED_AS: Partial<Record<TypeClass, SourceType>> = { number: 'number', date: 'date', other: 'binary' };

/** What the pair has set for a column, and what it is compared with. */
export async function settingsOf(input: TestInput, name: string): Promise<ColumnSettings> {
  const { context, side } = input;
  const pairing = await pairingOf(input, name);
  const masterName = pairing?.names.master ?? name;
  const alias = masterName === name ? undefined : masterName;
  const saved = context.pair.baseline?.columns.find((column) => column.name === masterName);
  const savedType = saved && SAVED_AS[saved.type];
  // The digests in a baseline are of the type that it saved, which a setting cannot change to one of these.
  const { type } = rulesOf(pairing?.setting ?? {}, [], []);
  const isOverruled = saved && type !== savedType && Object.values<string>(SAVED_AS).includes(type);
  const setType = isOverruled ? undefined : pairing?.setting.type;
  if (savedType) return { alias, type: setType, counterpart: { name, type: savedType } };
  const other = side && pairing?.sides?.[otherSide(side)];
  const counterpart = side && other?.columns.find((one) => one.name === pairing?.names[otherSide(side)]);
  return { alias, type: setType, counterpart, otherSource: other && 'rows' in other ? other : undefined };
}

async function openTable(input: TestInput): Promise<Table> {
  const { context, source } = input;
  const settings = await Promise.all(source.columns.map(({ name }) => settingsOf(input, name)));
  const isPlain = settings.every(({ type, alias, counterpart }) => !type && !alias && !counterpart);
  return isPlain ? plainTable(context, source) : new Table(context.session, source, settings);
}

/** The rows that a test looks at, typed. Each source is typed once for the pair. */
export async function tableOf(input: TestInput): Promise<TypedTable> {
  const { context, source, filter } = input;
  const opened = await context.sharedBy('table', source, () => openTable(input));
  const table = (await opened.typed()).onClock(clockOf(input));
  if (!filter?.trim()) return table;
  const kept = narrowed(table, await userCondition(context, table, { text: filter, where: 'The filter' }));
  noteFiltered(context, table.source, kept.rows);
  return kept;
}

/** A column by position, as one of the types that a test takes. */
export async function fieldAt(input: TestInput, index: number, types?: readonly TypeClass[]): Promise<TypedColumn> {
  const table = await tableOf(input);
  const own = must(table.columns[index]);
  const pairing = await pairingOf(input, own.column.name);
  const counterpart = await counterpartOf(input, index);
  // Digits in a file are text when they stand for a column that is declared as text.
  const likeCounterpart =
    counterpart?.type === 'text' && own.origin.declared.type === 'untyped' && !pairing?.setting.type;
  const field =
    likeCounterpart && (types ?? ['text']).includes('text') ? asText(table, own) : fitted(table, own, types);
  if (field.typeClass === 'number') return withFloatsAs(field, await floatsAt(input, index));
  const merges = field.typeClass === 'text' && !input.source.sourceFormat.emptyIsNull;
  if (!merges || !(await emptyIsNull(input, index))) return field;
  return { ...field, value: sql`nullif(${field.value}, '')` };
}

/** Like {@link fieldAt}, for the column that the master calls `name`. */
export async function fieldOf(input: TestInput, name: string, types?: readonly TypeClass[]): Promise<TypedColumn> {
  return fieldAt(input, await columnIndex(input, name), types);
}
