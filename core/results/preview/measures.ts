import { remember } from '../../base/remember.ts';
import { any, cases, list, type Sql, sql } from '../../base/sql.ts';
import { recordBands } from '../../checks/rows/verdict.ts';
import { compareOptionsOf } from '../../checks/verdict.ts';
import { differenceColumn, statusColumn, valueColumn } from '../../evidence/layout.ts';
import { IS_ONE_SIDED, type PlacedColumn, placedColumns } from '../../evidence/records.ts';
import { canonical } from '../../values/canonical.ts';
import { formatOf } from '../browse/cell-values.ts';
import type { OpenResult } from '../open-result.ts';
import { acceptedRecords } from '../sign-off/acceptances.ts';

/** A histogram has this many bins for each power of ten. */
export const BINS_IN_DECADE = 4;

/** A column's cells, ready to be judged under any bounds. */
export interface Measures {
  /**
   * A table of groups of `n` pairs. Their `fate` is `equal`, `accepted` or `failed` where no bound decides it. Otherwise
   * `kind`, `first` and `second` are as the engine judges them, `size` is the measure as a DOUBLE, and `bin` is its
   * place on a scale of powers of ten, on the side of its `sign`. `others` has a letter for the status of each of
   * {@link Measures.others}, or `-`.
   */
  table: Sql;
  /** The other columns that have a record threshold, and then one that stands for all the rest. */
  others: PlacedColumn[];
}

async function measure(open: OpenResult, column: PlacedColumn, percent: boolean): Promise<Measures> {
  const { session, evidence, test, run } = open;
  const columns = placedColumns(evidence.layout);
  const { columns: own } = recordBands(
    compareOptionsOf(test),
    columns.map(({ name }) => name),
    run.variables,
  );
  const judged = columns.filter((other) => other.judged && other.index !== column.index);
  const [apart, rest] = [judged.filter(({ name }) => own.has(name)), judged.filter(({ name }) => !own.has(name))];
  const accepted = await open.shared(acceptedRecords);
  const isAccepted = ({ index }: PlacedColumn): Sql =>
    accepted ? sql`coalesce(list_contains(cols, ${index}), false)` : sql`false`;
  const worstOf = (group: PlacedColumn[]): Sql => {
    const some = (status: string): Sql =>
      any(group.map((other) => sql`${statusColumn(other.index)} = ${status} and not ${isAccepted(other)}`));
    return cases(
      [
        [some('failed'), 'f'],
        [some('warned'), 'w'],
      ],
      '-',
    );
  };
  const [status, d] = [statusColumn, differenceColumn].map((of) =>
    column.judged ? of(column.index) : sql`null::varchar`,
  ) as [Sql, Sql];
  const value = (side: 'master' | 'compared'): Sql =>
    sql`case when ${d} is not null then ${canonical(valueColumn(side, column.index), formatOf(column, side))} end`;
  const fate = cases([
    [isAccepted(column), 'accepted'],
    [sql`${status} is null or ${d} = '0'`, 'equal'],
    [sql`${d} is null`, 'failed'],
  ]);
  const cells = sql`select ${fate} as fate, ${value('master')} as vm, ${percent ? value('compared') : null} as vc, ${d} as d,
      concat(${list([...apart.map((other) => worstOf([other])), worstOf(rest)])}) as others
    from ${evidence.records} ${accepted ? sql`left join ${accepted} on id = sort_key` : sql``} where not ${IS_ONE_SIDED}`;
  const operands = percent
    ? sql`substr(vm, 2) as first, substr(vc, 2) as second, 100 * try_cast(d as double) / abs(try_cast(substr(vm, 2) as double)) as size`
    : sql`'0' as first, d as second, try_cast(d as double) as size`;
  const table = await session.table(
    'measures',
    sql`select *, case when fate is null then sign(size)::integer end as sign,
        case when fate is null and size <> 0 and isfinite(size) then round(log10(abs(size)) * ${BINS_IN_DECADE})::integer end as bin
      from (select fate, others, left(vm, 1) as kind, ${operands}, count(*) as n from (${cells}) group by all)`,
  );
  return { table, others: [...apart, ...rest.slice(0, 1)] };
}

async function measured(): Promise<Map<string, Promise<Measures>>> {
  return new Map();
}

/** Made once for each column and unit, so that moving a bound costs one small scan. */
export async function measuresOf(open: OpenResult, column: PlacedColumn, percent: boolean): Promise<Measures> {
  const key = JSON.stringify([column.index, percent, open.pair.accepted?.map(({ id }) => id)]);
  return remember(await open.shared(measured), key, () => measure(open, column, percent));
}
