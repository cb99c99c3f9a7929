// Turns the columns of a source that are held as text into DuckDB's own types, where that is exact.

import { must, problemOf } from '../base/errors.ts';
import type { Session } from '../base/session.ts';
import { cases, ident, list, type Sql, sql, trusted } from '../base/sql.ts';
import type { ColumnValue } from '../sources/native.ts';
import { cell, derivedSource, loadSource, type Source, type SourceColumn } from '../sources/source.ts';
import { unpadded } from '../values/canonical.ts';
import { type CellFormat, plainFormat } from '../values/cell-format.ts';
import { dateSeconds, hasClock, looksLikeDate, timeSeconds } from '../values/dates.ts';
import { commonFormsFirst, type Forms } from '../values/forms.ts';
import { unpivot } from '../values/hints.ts';
import { currencySign, mayBeNumber, numberText, scaleOf, wholeLength } from '../values/numbers.ts';
import { askAboutOwn, inferOwnFormats } from './infer-formats.ts';
import { plainTypes } from './plain-types.ts';
import { rulesOf } from './rules.ts';

const SAMPLE_ROWS = 2048;

type Quantity = 'number' | 'date' | 'time';

/** A column that may hold quantities, with each cell as a plain decimal in `q{index}`. */
interface Candidate {
  index: number;
  kind: Quantity;
}

/** What it takes to hold all of a candidate's cells: digits before and after the point, and the range of its dates. */
interface Extent {
  /** Some cell is not a quantity. */
  unread: boolean;
  whole: number;
  scale: number;
  currencies: number;
  clock: boolean;
  lowest: number;
  highest: number;
}

const quantity = (index: number): Sql => ident(`q${index}`);

const QUANTITY_OF: Partial<Record<SourceColumn['type'], Quantity>> = {
  number: 'number',
  date: 'date',
  timestamp: 'date',
  time: 'time',
};

const CASTS: Partial<Record<SourceColumn['type'], string>> = { real: 'FLOAT', double: 'DOUBLE', boolean: 'BOOLEAN' };

/** One cell that is neither proves a column to be text, so the first rows rule out most columns. */
async function findCandidates(session: Session, source: Source, among: number[]): Promise<Candidate[]> {
  const untyped = among.filter((index) => source.columns[index]?.type === 'untyped');
  const declared = among.flatMap((index) => {
    const kind = QUANTITY_OF[must(source.columns[index]).type];
    return kind ? [{ index, kind }] : [];
  });
  if (untyped.length === 0) return declared;
  const text = sql`text`;
  const shapes = (relation: Sql, indexes: number[]): Promise<{ index: number; number: boolean; date: boolean }[]> =>
    session.rows(sql`
      select position as index, bool_and(${mayBeNumber(text)}) as number,
        bool_and(${looksLikeDate(text, { type: 'auto', dashedDates: true })}) as date
      from ${unpivot(
        relation,
        indexes.map((index) => [index, cell(index)]),
      )}
      where text <> '' group by position`);
  const early = await shapes(await source.head(SAMPLE_ROWS), untyped);
  const blank = untyped.filter((index) => !early.some((shape) => shape.index === index));
  const late = blank.length > 0 ? await shapes(await source.rows(), blank) : [];
  const shaped = [...early, ...late].filter(({ number, date }) => number || date);
  return [...declared, ...shaped.map(({ index, date }): Candidate => ({ index, kind: date ? 'date' : 'number' }))];
}

function plainValue({ index, kind }: Candidate, format: CellFormat): Sql {
  if (kind === 'time') return timeSeconds(cell(index), format);
  return kind === 'number' ? numberText(cell(index), format) : dateSeconds(cell(index), format);
}

function extentOf({ index, kind }: Candidate): Sql {
  const [text, plain] = [cell(index), quantity(index)];
  const currencies = kind === 'number' ? sql`count(distinct ${currencySign(text)})` : 0;
  const size = kind === 'date' ? sql`cast(${plain} as double)` : sql`0.0::double`;
  return sql`{
    'unread': coalesce(bool_or(${text} <> '' and ${plain} is null), false),
    'whole': coalesce(max(${wholeLength(plain)}), 1)::integer, 'scale': coalesce(max(${scaleOf(plain)}), 0)::integer,
    'currencies': ${currencies}::integer, 'clock': coalesce(bool_or(${hasClock(text)}), false),
    'lowest': min(${size}), 'highest': max(${size})}`;
}

function typedNumber(plain: Sql, column: SourceColumn, { whole, scale }: Extent): ColumnValue {
  const typed = { ...column, type: 'number' as const, decimalMark: undefined };
  if (whole + scale > 38) return { column: typed, value: plain };
  const narrow = whole + scale <= 18;
  const storage = narrow && scale === 0 ? 'BIGINT' : `DECIMAL(${narrow ? 18 : 38},${scale})`;
  return { column: { ...typed, storage }, value: sql`cast(${plain} as ${trusted(storage)})` };
}

/** Seconds as a whole number of smaller units. */
function ticks(plain: Sql, places: number): Sql {
  const whole = sql`cast(${plain} as bigint) * ${10 ** places}`;
  const fractional = sql`cast(cast(${plain} as decimal(28, 9)) * ${10 ** places} as bigint)`;
  return cases([[sql`contains(${plain}, '.')`, fractional]], whole);
}

/** Timestamps become instants in UTC. Those that no DuckDB type holds exactly stay as they were written. */
function typedMoment({ index, kind }: Candidate, column: SourceColumn, extent: Extent): ColumnValue {
  const plain = quantity(index);
  const as = (type: SourceColumn['type'], storage: string, value: Sql): ColumnValue => ({
    column: { ...column, type, storage },
    value,
  });
  const micros = sql`make_timestamp(${ticks(plain, 6)})`;
  if (kind === 'time') {
    const fits = extent.scale <= 6;
    return fits
      ? as('time', 'TIME', sql`time '00:00' + to_microseconds(${ticks(plain, 6)})`)
      : { column, value: cell(index) };
  }
  if (!extent.clock && column.type !== 'timestamp') return as('date', 'DATE', sql`cast(${micros} as date)`);
  if (extent.scale <= 6) return as('timestamp', 'TIMESTAMP', micros);
  const inRange = extent.scale <= 9 && Math.max(-extent.lowest, extent.highest) < 9.2e9;
  return inRange
    ? as('timestamp', 'TIMESTAMP_NS', sql`make_timestamp_ns(${ticks(plain, 9)})`)
    : { column: { ...column, type: column.type === 'untyped' ? 'text' : column.type }, value: cell(index) };
}

function asWritten(index: number, column: SourceColumn): ColumnValue {
  const storage = CASTS[column.type];
  if (storage) return { column: { ...column, storage }, value: sql`cast(${cell(index)} as ${trusted(storage)})` };
  const value = unpadded(cell(index), { ...plainFormat('text'), padded: column.padded ?? false });
  return { column: { ...column, type: column.type === 'untyped' ? 'text' : column.type, padded: false }, value };
}

async function typeColumns(session: Session, source: Source, among: number[]): Promise<Source> {
  const rows = await source.rows();
  const found = await findCandidates(session, source, among);
  const indexes = found.map(({ index }) => index);
  const plain = await plainTypes(session, source, indexes);
  const candidates = found.filter(({ index }) => !plain.has(index));
  const formats = await inferOwnFormats(
    session,
    source,
    candidates.map(({ index, kind }) => {
      const { name, type, expected } = must(source.columns[index]);
      const isKnown = type !== 'untyped' || expected === kind;
      return { ...rulesOf({}, [], []), name, index, type: isKnown ? kind : 'auto' };
    }),
  );
  const parseAll = (forms: Forms): Promise<Sql> => {
    const plains = candidates.map((candidate, i) => {
      // A date is in no zone.
      const format = { ...must(formats[i]).format.master, dayZone: 'UTC', forms };
      return sql`${plainValue(candidate, format)} as ${quantity(candidate.index)}`;
    });
    return session.table('read', sql`select *, ${list(plains)} from ${rows}`);
  };
  const read = candidates.length > 0 ? await commonFormsFirst(parseAll) : rows;
  const [extents = []] =
    candidates.length > 0
      ? await session.arrays<Extent>(sql`select ${list(candidates.map(extentOf))} from ${read}`)
      : [];

  const typeColumn = async (column: SourceColumn, index: number): Promise<ColumnValue> => {
    if (plain.has(index) || !among.includes(index)) return plain.get(index) ?? { column, value: cell(index) };
    const position = candidates.findIndex((candidate) => candidate.index === index);
    const [candidate, extent] = [candidates[position], extents[position]];
    if (!candidate || !extent || extent.unread || extent.currencies > 1) return asWritten(index, column);
    const [ambiguity] = must(formats[position]).ambiguities;
    if (ambiguity) {
      const ambiguous = problemOf(await askAboutOwn(session, source, ambiguity));
      return asWritten(index, { ...column, ambiguous });
    }
    return candidate.kind === 'number'
      ? typedNumber(quantity(index), column, extent)
      : typedMoment(candidate, column, extent);
  };
  const typed = await Promise.all(source.columns.map(typeColumn));
  const values = typed.map(({ value }, index) => sql`${value} as ${cell(index)}`);
  const table = await session.table('typed', sql`select ${list(values)} from ${read}`, `Typing ${source.label}`);
  if (read !== rows) await session.run(sql`drop table ${read}`);
  const sourceFormat = { ...source.sourceFormat, zone: undefined };
  const columns = typed.map(({ column }) => column);
  return { ...derivedSource({ ...source, sourceFormat }, columns, table), estimatedRows: source.estimatedRows };
}

const typings = new WeakMap<Source, Promise<Source>>();

/**
 * The source loaded, with each column that is held as text turned into a native DuckDB type where that is exact for
 * every cell. Its rows are in the same order. Untyped columns that are not all numbers or all dates become `text`;
 * numbers past 38 digits stay plain decimals in VARCHAR; a column whose reading cannot be settled stays text and says
 * why in `unsettled`. With `only`, the other columns are left as they are.
 */
export function typeSource(session: Session, source: Source, only?: readonly number[]): Promise<Source> {
  const among = source.columns.flatMap(({ storage }, index) =>
    storage || (only && !only.includes(index)) ? [] : [index],
  );
  const make = async (): Promise<Source> => {
    const loaded = await loadSource(session, source);
    return among.length > 0 ? typeColumns(session, loaded, among) : loaded;
  };
  if (only) return make();
  const typing = typings.get(source) ?? make();
  typings.set(source, typing);
  return typing;
}
