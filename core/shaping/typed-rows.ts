import { must, TieoutError } from '../base/errors.ts';
import { cases, list, type Sql, sql } from '../base/sql.ts';
import { cell, cellText, derivedSource, type Source, type SourceColumn } from '../sources/source.ts';
import { typeSource } from '../table/typed.ts';
import { isClockReading, toClock } from '../values/clock.ts';
import { hasOffset } from '../values/dates.ts';
import { type Step, typed, written } from './step.ts';

/** Rows whose cells are there as written, and some also as typed values: see {@link written} and {@link typed}. */
export interface TypedRows {
  /** The source as it was typed. */
  typing: Source;
  relation: Sql;
  /** The columns whose typed values are instants, if the dataset's zone is not UTC. */
  instants: number[];
}

/** Floats as their shortest decimals, so that arithmetic on them is exact. */
async function withDecimals(source: Source, among: readonly number[]): Promise<Source> {
  const isFloat = ({ type }: SourceColumn, index: number): boolean => among.includes(index) && /real|double/.test(type);
  if (!source.columns.some(isFloat)) return source;
  const values = source.columns.map((column, index) => {
    return sql`${isFloat(column, index) ? cellText(cell(index), column) : cell(index)} as ${cell(index)}`;
  });
  const columns = source.columns.map((column, index): SourceColumn => {
    return isFloat(column, index) ? { name: column.name, type: 'number' } : column;
  });
  return derivedSource(source, columns, sql`(select ${list(values)} from ${await source.rows()})`);
}

/**
 * Typing turns a timestamp that has an offset into UTC. If all have one they are instants, and otherwise they join the
 * rest on the clock of the dataset's zone.
 */
async function typedValue(
  { session, source, zone }: Step,
  index: number,
  { storage }: SourceColumn,
): Promise<{ value: Sql; isInstant?: boolean }> {
  const value = sql`typed.${cell(index)}`;
  if (zone === 'UTC' || !storage?.startsWith('TIMESTAMP')) return { value };
  if (source.columns[index]?.storage) return { value, isInstant: !isClockReading(storage) };
  const { some, all } = await session.one<{ some: boolean; all: boolean }>(sql`
    select bool_or(zoned) as "some", bool_and(zoned) as "all"
    from (select ${hasOffset(cell(index))} as zoned from ${await source.rows()} where trim(${cell(index)}) <> '')`);
  if (all && storage === 'TIMESTAMP') return { value: sql`cast(${value} as timestamptz)`, isInstant: true };
  return {
    value: some ? cases([[hasOffset(sql`stored.${cell(index)}`), toClock(value, storage, zone)]], value) : value,
  };
}

/** Types the `needed` columns. Those in `exact` are for arithmetic. */
export async function withTypes(
  step: Step,
  needed: readonly number[],
  exact: readonly number[] = [],
): Promise<TypedRows> {
  const { session, source } = step;
  const all = [...needed, ...exact];
  const typing = await typeSource(session, await withDecimals(source, exact), all);
  for (const { ambiguous } of all.map((index) => must(typing.columns[index]))) {
    if (ambiguous) throw new TieoutError(ambiguous.code, ambiguous.message, ambiguous.remedy);
  }
  const values = source.columns.map((_, index) => sql`stored.${cell(index)} as ${written(index)}`);
  const instants: number[] = [];
  for (const index of new Set(all)) {
    const { value, isInstant } = await typedValue(step, index, must(typing.columns[index]));
    values.push(sql`${value} as ${typed(index)}`);
    if (isInstant) instants.push(index);
  }
  const rows = sql`${await source.rows()} as stored positional join ${await typing.rows()} as typed`;
  return { relation: sql`(select ${list(values)} from ${rows})`, typing, instants };
}
