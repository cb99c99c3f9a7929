// Gives each differing cell one cause: first from the cell itself, then from patterns across its column.
import type { Session } from '../../../base/session.ts';
import { both } from '../../../base/sides.ts';
import { cases, type Sql, sql } from '../../../base/sql.ts';
import { type PlacedColumn, placedColumns, sidesOf } from '../../../evidence/records.ts';
import { formatOf } from '../../browse/cell-values.ts';
import type { OpenResult } from '../../open-result.ts';
import type { CauseGroup } from './cause.ts';
import { examineCells } from './cells.ts';
import { type CauseRule, label, readLabel } from './label.ts';
import { coincidences, offsets, recodings, shortenings } from './patterns.ts';

interface ColumnCauses {
  /** A table of `id` and `label`. */
  labels: Sql;
  groups: CauseGroup[];
}

/** In order of precedence. */
const PATTERNS = [coincidences, offsets, shortenings, recodings];

async function explainColumn(session: Session, examined: Sql, column: PlacedColumn): Promise<ColumnCauses> {
  const cells = sql`(from ${examined} where col = ${column.index})`;
  const rules: CauseRule[] = [[sql`certain is not null`, sql`certain`]];
  for (const pattern of PATTERNS) {
    const left = sql`(from ${cells} where ${cases(rules)} is null)`;
    if ((await session.count(sql`(from ${left} limit 1)`)) === 0) break;
    const rule = await pattern(session, left);
    if (rule) rules.push(rule);
  }
  const labels = await session.table(
    'labels',
    sql`select id, ${cases(rules, label('unexplained'))} as label, concat(coalesce(strlen(m), 0), ':', m, c) as raw_pair,
      abs(try_cast(d as double)) as size from ${cells}`,
  );
  const found = await session.rows<{ label: string } & Omit<CauseGroup, 'column' | 'cause' | 'detail'>>(sql`
    select label, n as rows, uniform, {master: earliest.m, compared: earliest.c} as example, ltrim(largest.d, '-') as widest
    from (select label, count(*)::integer as n, min(raw_pair) = max(raw_pair) as uniform, min(id) as earliest_id,
      arg_max(id, size) as largest_id from ${labels} group by label)
    join ${cells} earliest on earliest.id = earliest_id left join ${cells} largest on largest.id = largest_id
    order by label`);
  return {
    labels,
    groups: found.map(({ label, ...group }) => ({ column: column.index, ...readLabel(label), ...group })),
  };
}

async function explainColumns({ session, evidence }: OpenResult): Promise<Map<number, ColumnCauses>> {
  const explained = new Map<number, ColumnCauses>();
  const { failed, warned } = evidence.layout.records;
  const columns = placedColumns(evidence.layout).filter(
    (column) => (failed || warned) && column.judged && sidesOf(column).length === 2,
  );
  // Columns of one format are examined together: for a few cells, planning their parsing costs more than doing it.
  for (const alike of Map.groupBy(columns, (column) =>
    JSON.stringify(both((side) => formatOf(column, side))),
  ).values()) {
    const examined = await examineCells(session, evidence, alike);
    // A column's many small queries leave cores idle, so two columns are worked on at once.
    const work = async (): Promise<void> => {
      for (let column = alike.shift(); column; column = alike.shift()) {
        explained.set(column.index, await explainColumn(session, examined, column));
      }
    };
    await Promise.all([work(), work()]);
    await session.run(sql`drop table ${examined}`);
  }
  return explained;
}

/** Gives every failed or warned cell one cause. The largest groups come first, and the unexplained last. */
export async function findCauses(open: OpenResult): Promise<CauseGroup[]> {
  const groups = [...(await open.shared(explainColumns)).values()].flatMap((column) => column.groups);
  const unexplained = (group: CauseGroup): number => Number(group.cause === 'unexplained');
  return groups.sort((a, b) => unexplained(a) - unexplained(b) || b.rows - a.rows || a.column - b.column);
}

/** A query for the numbers of a group's records. */
export async function recordsOfCause(
  open: OpenResult,
  { column, cause, detail }: Pick<CauseGroup, 'column' | 'cause' | 'detail'>,
): Promise<Sql> {
  const labels = (await open.shared(explainColumns)).get(column)?.labels;
  return labels ? sql`select id from ${labels} where label = ${label(cause, detail)}` : sql`select null::bigint`;
}
