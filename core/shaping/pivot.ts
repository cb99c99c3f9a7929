// The step that turns rows into columns: one for each value of a column.

import { must } from '../base/errors.ts';
import { list, sql } from '../base/sql.ts';
import { grouped } from '../base/words.ts';
import type { Pivot } from '../project/dataset.ts';
import type { ShapingStep } from '../project/steps.ts';
import { SOURCE_FILE, SOURCE_ROW } from '../sources/source-row.ts';
import type { Column, Table } from '../table/table.ts';
import { withResult } from './formula/chain.ts';
import { restatingColumns } from './pivot-rows.ts';
import { columnNamed, firstRow, refusal, type Step } from './step.ts';
import { numberedCells } from './tables.ts';
import { type Aggregate, aggregateOf, groupedTable, groupKeys, keyOf } from './totals.ts';

const MOST_COLUMNS = 1000;

/** The ways in which one new column's name is written in the rows. They pair as keys do, and the least is the name. */
type Spellings = string[];

/** The new columns, in the order in which the rows first name them. */
async function newColumns(step: Step, names: Column): Promise<Spellings[]> {
  const { table } = step;
  const blank = await firstRow(table, sql`coalesce(trim(${names.raw}), '') = ''`, sql`''`);
  if (blank) {
    throw refusal(
      step,
      `${names.name} is empty${blank.where}, so that row has no column to go to. Fill it in, or filter it out.`,
    );
  }
  const written = sql`(
    select ${names.raw}, min({'file': ${SOURCE_FILE}, 'row': ${SOURCE_ROW}}) as place from ${await numberedCells(table)} group by 1)`;
  const found = await table.session.arrays<Spellings>(sql`
    select list(${names.raw} order by ${names.raw}) as spellings from ${written}
    group by ${await keyOf(names)} order by min(place), spellings limit ${MOST_COLUMNS + 1}`);
  if (found.length > MOST_COLUMNS) {
    throw refusal(
      step,
      `${names.name} has more than ${grouped(MOST_COLUMNS)} different values, which is too many columns`,
    );
  }
  return found.map(([spellings]) => must(spellings));
}

/** Takes each cell as it is, having made sure that no two rows are for the same one. */
async function onlyValue(step: Step, cellKey: readonly Column[], values: Column): Promise<Aggregate> {
  const { table } = step;
  const { rows, keys } = await groupKeys(cellKey, await numberedCells(table));
  const described = list(cellKey.map(({ name, raw }) => sql`concat(${name}, ' ', min(${raw}))`));
  const [[cell, count, first, last] = []] = await table.session.arrays(sql`
    select concat_ws(', ', ${described}), count(*), min(${SOURCE_ROW}), max(${SOURCE_ROW}) from ${rows}
    group by ${list(keys)} having count(*) > 1 order by 3, 1 limit 1`);
  if (cell) {
    const where = first ? ` (rows ${grouped(first)} and ${grouped(must(last))})` : '';
    throw refusal(
      step,
      `${count} rows give ${values.name} for ${cell}${where}. Say what to take of them, such as their sum.`,
    );
  }
  return {
    table,
    of: (name, condition) => ({
      column: { ...values.declared, name, heading: undefined, primaryKey: false },
      value: sql`min(${values.stored}) filter (${condition})`,
    }),
  };
}

export async function withPivot(step: Step, pivot: Pivot, earlier: readonly ShapingStep[]): Promise<Table> {
  const restating = restatingColumns(pivot, earlier);
  const { compared, context } = step;
  const names = columnNamed(compared, pivot.name, context);
  const values = columnNamed(step.table, pivot.value, context);
  const isOther = ({ index, name }: Column): boolean =>
    index !== names.index && index !== values.index && !restating.includes(name.toLowerCase());
  const by = pivot.by?.map((name) => columnNamed(compared, name, context)) ?? compared.columns.filter(isOther);

  const columns = await newColumns(step, names);
  if (by.length + columns.length === 0) throw refusal(step, 'there are no rows, and so no columns');
  const aggregate = pivot.take
    ? await aggregateOf(step, step.table, pivot.take, values)
    : await onlyValue(step, [...by, names], values);
  const positions = columns.flatMap((spellings, position) => spellings.map(() => position));
  const { table, column } = withResult(aggregate.table, {
    column: { name: 'tieout position', type: 'number', storage: 'INTEGER' },
    value: sql`(${positions}::integer[])[list_position(${columns.flat()}::varchar[], ${names.raw})]`,
  });
  const totals = columns.map(([name = ''], position) => aggregate.of(name, sql`${column.stored} = ${position}`));
  return groupedTable(table, by, totals);
}
