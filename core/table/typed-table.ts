// A table whose columns have native types, for statistics and users' SQL.

import { must } from '../base/errors.ts';
import type { Session } from '../base/session.ts';
import { ident, list, type Sql, sql } from '../base/sql.ts';
import type { TypeClass } from '../catalogue/options.ts';
import { cell, cellText, loadSource, type Source, type SourceColumn } from '../sources/source.ts';
import { composed } from '../values/canonical.ts';
import { fromClock, isClockReading, toClock } from '../values/clock.ts';
import { withNativeTypes } from './native-types.ts';
import { COMPARED_AS } from './rules.ts';
import { zoneOf } from './scan-hints.ts';
import type { Column, Table } from './table.ts';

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

/** What the cells of a column of text are like. */
interface TextFacts {
  ascii: boolean;
  /** The cells that are not null, and whether any of them is more than the empty string. */
  cells: number;
  filled: boolean;
}

async function textFacts(session: Session, rows: Sql, texts: readonly Column[]): Promise<Map<Column, TextFacts>> {
  if (texts.length === 0) return new Map();
  const facts = texts.map(({ index }) => {
    const text = cell(index);
    return sql`{'ascii': coalesce(bool_and(strlen(${text}) = length(${text})), true), 'cells': count(${text})::double,
      'filled': coalesce(bool_or(${text} <> ''), false)}`;
  });
  const [found = []] = await session.arrays<TextFacts>(sql`select ${list(facts)} from ${rows}`);
  return new Map(texts.map((column, at) => [column, must(found[at])]));
}

/** A column with its `value` over the table that typing made. `isNull` says that it has no value of any kind. */
function finished(origin: Column, found: SourceColumn, text?: TextFacts) {
  const { zone, emptyIsNull } = origin.table.source.sourceFormat;
  const { guessed, declared } = origin;
  const own = sql`typed.${cell(origin.index)}`;
  const typeClass = guessed && text && !text.filled ? 'empty' : typeClassOf(found);
  const isNull = typeClass === 'empty' && (emptyIsNull || text?.cells === 0);
  const described = { origin, guessed, typeClass, isNull, ascii: text?.ascii } as const;
  if (typeClassOf(found) !== 'text') {
    // Typing turns timestamps that were text into instants in UTC, and leaves stored ones as clock readings.
    const value = zone && isClockReading(declared.storage) ? fromClock(own, declared.storage, zone) : own;
    return { ...described, column: found, value };
  }
  const value = text?.ascii === false ? composed(own) : cellText(own, found);
  return {
    ...described,
    column: { ...found, storage: undefined },
    value: emptyIsNull ? sql`nullif(${value}, '')` : value,
  };
}

export async function typeTable(table: Table, needed: readonly Column[]): Promise<TypedTable> {
  const { session } = table;
  const source = await loadSource(session, table.source);
  const raw = await source.rows();
  const { rows: typedRows, types } = await withNativeTypes(session, source, needed);
  const texts = needed.filter((_, at) => types[at]?.type === 'text' && !types[at].storage);
  const facts = await textFacts(session, typedRows, texts);
  const parts = needed.map((origin, at) => finished(origin, must(types[at]), facts.get(origin)));

  const valueName = ({ index }: Column): Sql => ident(`tieout value ${index}`);
  const values = parts.map(({ origin, value }) => sql`${value} as ${valueName(origin)}`);
  const stored = table.columns.flatMap((column) => column.selectFrom(sql`raw.${cell(column.index)}`));
  const taken = new Set(source.columns.map(({ name }) => name.toLowerCase()));

  const clocks = new Map<string, TypedTable>();
  const onClock = (clock: string): TypedTable => clocks.getOrInsertComputed(clock, () => withClock(clock));
  const withClock = (clock: string): TypedTable => {
    const named = parts.flatMap(({ origin, column, isNull, value }) => {
      const { alias } = origin.settings;
      const names = alias && !taken.has(alias.toLowerCase()) ? [column.name, alias] : [column.name];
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
      zone: source.sourceFormat.zone,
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
