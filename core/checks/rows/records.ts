import type { Session } from '../../base/session.ts';
import { both, SIDES } from '../../base/sides.ts';
import { cases, ident, list, type Sql, sql, unionAll } from '../../base/sql.ts';
import { differenceColumn, statusColumn, valueColumn } from '../../evidence/layout.ts';
import { orderedKey } from '../../values/canonical.ts';
import { STATUS_OF } from '../../values/difference.ts';
import { cellValue } from '../../values/equality.ts';
import { leanFirst } from '../../values/lean.ts';
import { type Field, keyText, leanField } from './field.ts';
import { recordColumns, rowValue, type Sifted, valueColumns } from './join-job.ts';
import { someCell } from './tally.ts';
import { pairLooseRows, rowOrder } from './unpaired.ts';

/** The kept records before they are judged. Each relation has `id`, `in_master`, `in_compared`, `m{i}` and `c{i}`. */
export interface Kept {
  /** Those whose key is theirs alone. */
  unique?: Sql;
  /** Those that may share a key. Their ids are negative. With no key, `place` orders and identifies them. */
  shared?: Sql;
}

export async function keepRecords(
  session: Session,
  { unique, loose, twins }: Sifted,
  fields: readonly Field[],
): Promise<Kept> {
  if (!loose) return { unique };
  const paired = await pairLooseRows(session, loose, fields);
  const hasKey = fields.some(({ column }) => column.key);
  const twinRecords = (rows: Sql, lean: boolean): Sql => {
    const place = hasKey
      ? null
      : rowOrder(
          fields.map((field) => leanField(field, lean)),
          'master',
          rowValue,
        );
    return sql`select true, true, ${place}, ${list(SIDES.flatMap(() => fields.map(rowValue)))} from ${rows}`;
  };
  const records = sql`select in_master, in_compared, place, ${list(valueColumns(fields))} from ${paired}`;
  const shared = await leanFirst((lean) =>
    session.table('shared', twins ? unionAll([records, twinRecords(twins, lean)]) : records),
  );
  return { unique, shared: sql`(select -1 - rowid as id, * from ${shared})` };
}

export function allKept({ unique, shared }: Kept, fields: readonly Field[]): Sql {
  const parts = [unique, shared].flatMap((part) => (part ? [sql`select ${recordColumns(fields)} from ${part}`] : []));
  return sql`(${unionAll(parts)})`;
}

/** One row for each pair that has a judged cell: `id`, and `s{i}` and `d{i}` of the given fields. */
export function verdictsQuery(judged: Sql, fields: readonly Field[]): Sql {
  const pivot = fields.flatMap(({ position }) => [
    sql`any_value(case when position = ${position} then status end) as ${statusColumn(position)}`,
    sql`any_value(case when position = ${position} then difference end) as ${differenceColumn(position)}`,
  ]);
  return sql`select ${list([sql`id`, ...pivot])} from ${judged} where status is not null group by id`;
}

function withStatus(kept: Sql, verdicts: Sql, judged: readonly Field[]): Sql {
  const cells = judged.flatMap(({ position, whenEqual }) => {
    const [status, difference] = [statusColumn(position), differenceColumn(position)];
    if (whenEqual === 'passed') return [status, difference];
    const isEqual = sql`in_master and in_compared and verdict.${status} is null`;
    return [
      sql`${cases([[isEqual, STATUS_OF[whenEqual]]], status)} as ${status}`,
      sql`${cases([[isEqual, '0']], difference)} as ${difference}`,
    ];
  });
  const status = cases(
    [
      [sql`not in_compared`, 'only-master'],
      [sql`not in_master`, 'only-compared'],
      ...['failed', 'warned', 'tolerated'].map((worst) => someCell(judged, worst)),
    ],
    'equal',
  );
  return sql`(select *, ${status} as status from (
    select ${list([sql`kept.*`, ...cells])} from ${kept} as kept left join ${verdicts} as verdict using (id)))`;
}

/** Adds `key`, and gives the values that order the records. */
function withKeys(records: Sql, keys: readonly Field[]): { keyed: Sql; order: Sql[] } {
  if (keys.length === 0) return { keyed: sql`select *, md5(place) as key from ${records}`, order: [sql`place`] };
  const texts = keys.map(({ position }, i) => {
    const text = cases([[sql`in_master`, valueColumn('master', position)]], valueColumn('compared', position));
    return sql`${text} as ${ident(`text${i}`)}`;
  });
  const parts = keys.map((field, i) => {
    const value = both((side) => cellValue(field, side, ident(`text${i}`)));
    const areAlike = value.master.text === value.compared.text;
    return sql`${areAlike ? value.master : cases([[sql`in_master`, value.master]], value.compared)} as ${ident(`part${i}`)}`;
  });
  const names = keys.map((_, i) => ident(`part${i}`));
  return {
    keyed: sql`select *, ${keyText(names)} as key from (select *, ${list(parts)} from (select *, ${list(texts)} from ${records}))`,
    order: names.map(orderedKey),
  };
}

/** The kept records in the layout of the evidence. Keys are worked out only by the queries that ask for them. */
export function recordsOf(kept: Kept, verdicts: Sql, fields: readonly Field[], judged: readonly Field[]): Sql {
  const keys = fields.filter(({ column }) => column.key);
  const written = sql`create_sort_key([${list(valueColumns(fields))}], 'asc nulls first')`;
  const mismatchesFirst = cases(
    [
      [sql`status = 'equal'`, 2],
      [sql`status = 'tolerated'`, 1],
    ],
    0,
  );
  const amongDuplicates = sql`row_number() over (partition by key order by ${mismatchesFirst}, ${written})`;
  const cells = judged.flatMap(({ position }) => [statusColumn(position), differenceColumn(position)]);
  const select = (relation: Sql | undefined, nth: Sql): Sql[] => {
    if (!relation) return [];
    const { keyed, order } = withKeys(withStatus(relation, verdicts, judged), keys);
    const sortKey = list([...order, sql`nth`].flatMap((value) => [value, 'asc nulls first']));
    return [
      sql`select status, key, nth, create_sort_key(${sortKey}) as sort_key, ${list([...valueColumns(fields), ...cells])}
          from (select *, cast(${nth} as integer) as nth from (${keyed}))`,
    ];
  };
  return sql`(${unionAll([...select(kept.unique, sql`1`), ...select(kept.shared, amongDuplicates)])})`;
}

/** The kept records' statuses alone, which is all that counting needs. */
export function statusesOf(kept: Kept, verdicts: Sql, judged: readonly Field[]): Sql {
  return withStatus(allKept(kept, []), verdicts, judged);
}
