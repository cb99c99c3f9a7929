// A table whose columns have native types, for statistics and users' SQL.

import { must } from '../base/errors.ts';
import { remember } from '../base/remember.ts';
import type { Session } from '../base/session.ts';
import { ident, list, type Sql, sql } from '../base/sql.ts';
import type { TypeClass } from '../catalogue/options.ts';
import { cell, cellText, derivedSource, loadSource, type Source, type SourceColumn } from '../sources/source.ts';
import { fromClock, isClockReading, toClock } from '../values/clock.ts';
import { composed, fromWord, wordOf } from './inferred-types.ts';
import { COMPARED_AS } from './rules.ts';
import { isWritten, zoneOf } from './scan-hints.ts';
import type { Column, Table } from './table.ts';
import { typeSource } from './typed.ts';

export interface TypedColumn {
  /** The column before it was typed. */
  origin: Column;
  session: Session;
  /** What messages call its dataset. */
  label: string;
  /** The cell in its native type. A timestamp is in UTC, and text is in Unicode's composed form. */
  value: Sql;
  /** Describes `value`. */
  column: SourceColumn;
  typeClass: TypeClass;
  /** Only its cells say what type it has. */
  guessed: boolean;
  /** The zone of its dataset. */
  zone?: string;
  /** The relation that `value` is read from. */
  rows: Sql;
  /** The same rows with this column alone, which is much quicker to plan where a table is wide. */
  alone?: Sql;
  /** Planning a query takes the square of its width, so a wide table is measured in batches of columns. */
  batch?: number;
  /** The rows of its table, before any filter. */
  size: number;
  /** Its text is known to be all ASCII. */
  ascii?: boolean;
  /** The column is blank, and `value` is a null of the type that was asked for, which belongs to no relation. */
  constant?: boolean;
  /** `rows` is the table's `rawRows`. */
  readsRaw?: boolean;
}

export interface TypedTable {
  /** The source, loaded. */
  source: Source;
  /** In the order in which they were asked for. */
  columns: TypedColumn[];
  /** Each column's `value`, and the same under the column's own name, for users' SQL. */
  rows: Sql;
  /** The same rows with every cell as it is stored too, for a column's `raw`. They are slower to scan. */
  rawRows: Sql;
  /** Whose clock the timestamps under their own names show. */
  zone: string;
  /** The same table with those timestamps on the clock of another zone. */
  onClock(zone: string): TypedTable;
  /** The table before a filter narrowed it. */
  unfiltered?: TypedTable;
}

const BATCH_WIDTH = 16;

function typeClassOf({ type }: SourceColumn): TypeClass {
  const comparedAs = COMPARED_AS[type];
  return comparedAs === 'auto' ? 'text' : comparedAs === 'binary' ? 'other' : comparedAs;
}

function wantedType({ rules, settings, declared }: Column): string {
  if (rules.typeIsSet) return rules.type;
  if (declared.type !== 'untyped') return 'auto';
  return settings.counterpart?.type === 'uuid' ? 'uuid' : rules.type === 'text' ? 'auto' : rules.type;
}

/** A type that the user set keeps untyped cells as text, or has a column of text read like untyped cells. */
function withSettings(origin: Column): SourceColumn {
  const [column, type] = [origin.declared, wantedType(origin)];
  if (type === 'text' && column.type === 'untyped') return { ...column, type: 'text' };
  if (!isWritten(column) || !type || type === 'auto' || type === 'text') return column;
  if (type === 'number' || type === 'date') return { ...column, type: 'untyped', expected: type };
  return column.type === 'text' ? { ...column, type: 'untyped' } : column;
}

/** Whether each text column is all ASCII, by position; null if it has only nulls. */
async function asciiColumns(session: Session, typed: Source, among: readonly number[]) {
  const texts = among.filter((index) => typed.columns[index]?.type === 'text' && !typed.columns[index].storage);
  const tests = texts.map((index) => sql`bool_and(strlen(${cell(index)}) = length(${cell(index)}))`);
  const [found = []] =
    texts.length > 0 ? await session.arrays<boolean | null>(sql`select ${list(tests)} from ${await typed.rows()}`) : [];
  return new Map(texts.map((index, i) => [index, found[i]]));
}

export async function typeTable(table: Table, needed: readonly Column[]): Promise<TypedTable> {
  const { session } = table;
  const source = await loadSource(session, table.source);
  const { zone, emptyIsNull } = source.sourceFormat;
  const raw = await source.rows();
  const declared = table.columns.map(withSettings);
  const unchanged = declared.every((column, index) => column === source.columns[index]);
  const indexes = needed.map(({ index }) => index);
  const only = needed === table.columns ? undefined : indexes;
  const typed = await typeSource(session, unchanged ? table.source : derivedSource(source, declared, raw), only);
  const typedRows = await typed.rows();
  const isAscii = await asciiColumns(session, typed, indexes);

  const parts = await Promise.all(
    needed.map(async (origin) => {
      const { index } = origin;
      const { storage } = origin.declared;
      const found = must(typed.columns[index]);
      const guessed = declared[index]?.type === 'untyped';
      const mayBeWord = guessed && (found.type === 'text' || wantedType(origin) === 'boolean');
      const word = mayBeWord ? await wordOf(session, raw, index, wantedType(origin)) : undefined;
      const own = sql`typed.${cell(index)}`;
      // Typing turns written timestamps into instants in UTC, and leaves stored ones as clock readings.
      const inUtc = zone && isClockReading(storage) ? fromClock(own, storage, zone) : own;
      const held = isAscii.get(index) === false ? composed(own) : inUtc;
      const spelled = word !== undefined || typeClassOf(found) === 'text';
      const [column, value] = spelled
        ? fromWord(word, { ...found, storage: undefined }, cellText(held, found))
        : [found, held];
      const isText = typeClassOf(column) === 'text' && emptyIsNull;
      const typeClass = word === 'empty' ? word : typeClassOf(column);
      const ascii = isAscii.get(index) === true;
      return { origin, column, typeClass, ascii, guessed, value: isText ? sql`nullif(${value}, '')` : value };
    }),
  );
  const valueName = ({ index }: Column): Sql => ident(`tieout value ${index}`);
  const values = parts.map(({ origin, value }) => sql`${value} as ${valueName(origin)}`);
  const stored = table.columns.flatMap((column) => column.selectFrom(sql`raw.${cell(column.index)}`));
  const taken = new Set(source.columns.map(({ name }) => name.toLowerCase()));

  const clocks = new Map<string, TypedTable>();
  const onClock = (clock: string): TypedTable => remember(clocks, clock, () => withClock(clock));
  const withClock = (clock: string): TypedTable => {
    const named = parts.flatMap(({ origin, column, typeClass, value }) => {
      const { alias } = origin.settings;
      const names = alias && !taken.has(alias.toLowerCase()) ? [column.name, alias] : [column.name];
      const isNull = typeClass === 'empty' && (emptyIsNull || isAscii.get(origin.index) === null);
      // A null of no type fits whatever a user's SQL does with the column.
      const seen = isNull ? sql`null` : toClock(value, column.storage, clock);
      return names.map((name) => sql`${seen} as ${ident(name)}`);
    });
    const rows = sql`(select ${list([...values, ...named])} from ${typedRows} typed)`;
    const rawRows = sql`(
      select ${list([...values, ...stored, ...named])} from ${typedRows} typed positional join ${raw} raw)`;
    const columns = parts.map((part) => ({
      ...part,
      session,
      label: source.label,
      zone,
      rows,
      alone: sql`(select ${part.value} as ${valueName(part.origin)} from ${typedRows} typed)`,
      batch: Math.floor(part.origin.index / BATCH_WIDTH),
      size: must(source.estimatedRows),
      value: valueName(part.origin),
    }));
    return { source, columns, zone: clock, rows, rawRows, onClock };
  };
  return onClock(zoneOf(source));
}

/** The rows of a table that meet a condition. */
export function narrowed(table: TypedTable, condition: Sql): TypedTable {
  const rows = sql`(select * from ${table.rows} where ${condition})`;
  const rawRows = sql`(select * from ${table.rawRows} where ${condition})`;
  const columns = table.columns.map((column) => ({ ...column, rows, alone: undefined }));
  return { ...table, rows, rawRows, columns, unfiltered: table.unfiltered ?? table };
}
