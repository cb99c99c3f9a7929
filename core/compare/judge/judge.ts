// The fourth stage: a status and a difference for each cell that differs, and from those a status for each record.

import { cases, list, type Sql, sql } from '../../base/sql.ts';
import { differenceColumn, statusColumn } from '../../evidence/layout.ts';
import { STATUS_OF } from '../../values/difference.ts';
import type { Field } from '../field.ts';
import type { Paired } from '../pair/pair.ts';
import type { Plan } from '../plan.ts';
import { inShares } from '../sql-parts.ts';
import { JUDGING, judgeCells } from './cells.ts';
import { someCell } from './tally.ts';

export interface Judged {
  /** The table that {@link judgeCells} gives. */
  readonly cells: Sql;
  /** The fields in which some cell has a status. Only they have `s{i}` and `d{i}`. */
  readonly fields: readonly Field[];
  /** One row for each pair that has a judged cell: `id`, the statuses `s{i}` and the differences `d{i}`. */
  readonly verdicts: Sql;
}

export async function judge(plan: Plan, paired: Paired): Promise<Judged> {
  const { session } = plan;
  const cells = await judgeCells(session, paired.cells, plan.fields);
  const unequal = await session.arrays<number>(sql`select distinct position from ${cells} where status is not null`);
  const positions = new Set(unequal.flat());
  const fields = plan.fields.filter(({ position, whenEqual }) => positions.has(position) || whenEqual !== 'passed');

  const pivot = fields.flatMap(({ position }) => [
    sql`any_value(case when position = ${position} then status end) as ${statusColumn(position)}`,
    sql`any_value(case when position = ${position} then difference end) as ${differenceColumn(position)}`,
  ]);
  const byPair = sql`select ${list([sql`id`, ...pivot])} from ${inShares(cells, paired.cells.count ?? 0)} group by id`;
  return { cells, fields, verdicts: await session.table('verdicts', byPair, JUDGING) };
}

/** Some records with their cells' statuses and differences, and their own `status`, which is their worst cell's. */
export function withStatus(records: Sql, { fields, verdicts }: Judged): Sql {
  const cells = fields.flatMap(({ position, whenEqual }) => {
    const status = statusColumn(position);
    const difference = differenceColumn(position);
    if (whenEqual === 'passed') return [status, difference];
    const isEqual = sql`in_master and in_compared and verdict.${status} is null`;
    return [
      sql`${cases([[isEqual, STATUS_OF[whenEqual]]], status)} as ${status}`,
      sql`${cases([[isEqual, '0']], difference)} as ${difference}`,
    ];
  });
  return sql`(select *, ${recordStatus(fields)} as status from (
    select ${list([sql`record.*`, ...cells])} from ${records} as record left join ${verdicts} as verdict using (id)))`;
}

export function recordStatus(fields: readonly Field[]): Sql {
  return cases(
    [
      [sql`not in_compared`, 'only-master'],
      [sql`not in_master`, 'only-compared'],
      ...['failed', 'warned', 'tolerated'].map((worst) => someCell(fields, worst)),
    ],
    'equal',
  );
}
