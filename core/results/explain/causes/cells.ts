// The first step in finding causes: what each differing cell suggests by itself.
import { must } from '../../../base/errors.ts';
import type { Session } from '../../../base/session.ts';
import { otherSide, SIDES, type Side } from '../../../base/sides.ts';
import { cases, type Sql, sql, unionAll } from '../../../base/sql.ts';
import { differenceColumn, type Evidence, valueColumn } from '../../../evidence/layout.ts';
import { cellMismatches, type PlacedColumn } from '../../../evidence/records.ts';
import { canonical } from '../../../values/canonical.ts';
import { dateSeconds } from '../../../values/dates.ts';
import { matches } from '../../../values/patterns.ts';
import { formatOf } from '../../browse/cell-values.ts';
import { firstLabel, label } from './label.ts';
import { textRules, truncationRule } from './text-rules.ts';
import { shortening, signatureOf, signatureRules } from './value-rules.ts';

const [m, c, d, vm, vc] = [sql`m`, sql`c`, sql`d`, sql`vm`, sql`vc`];

/** The label of a master and a compared cell that chance might also give. */
export const COINCIDENCE = cases(
  [
    [sql`signature_m = signature_c`, firstLabel(signatureRules(vm, vc))],
    [sql`vm is null`, cases([truncationRule(m, c)])],
  ],
  null,
);

const isShortDate = (text: Sql): Sql => matches(text, '\\d\\d[-/.]\\d\\d?[-/.]\\d\\d?(?: .*)?');

/** Whether one side's cell is a date such as `26/01/15`, and the other side's is that day with the year first. */
function equalIfYearFirst(column: PlacedColumn, side: Side): Sql {
  const [own, other] = side === 'master' ? [m, c] : [c, m];
  const yearFirst = dateSeconds(own, {
    ...formatOf(column, side),
    type: 'date',
    dateOrder: { value: 'ymd', fixed: true },
  });
  return cases(
    [[isShortDate(own), sql`${yearFirst} = ${dateSeconds(other, formatOf(column, otherSide(side)))}`]],
    false,
  );
}

/**
 * A table of the failed and warned cells of columns of one format: `id`, `col`, `m`, `c`, `d`, the values `vm` and
 * `vc` and their signatures where they can be subtracted, and what each cell suggests by itself: a `certain` label, a
 * `coincidence`, or a `shortening`.
 */
export async function examineCells(session: Session, { records }: Evidence, columns: PlacedColumn[]): Promise<Sql> {
  const column = must(columns[0]);
  const rawCells = unionAll(
    columns.map(
      ({ index }) => sql`select sort_key as id, ${index} as col, ${valueColumn('master', index)} as m,
        ${valueColumn('compared', index)} as c, ${differenceColumn(index)} as d from ${records} where ${cellMismatches(index)}`,
    ),
  );
  const valued = sql`select *,
    case when d is not null then ${canonical(m, formatOf(column, 'master'))} end as vm,
    case when d is not null then ${canonical(c, formatOf(column, 'compared'))} end as vc from (${rawCells})`;
  const related = sql`select *, ${signatureOf(vm)} as signature_m, ${signatureOf(vc)} as signature_c from (${valued})`;
  // Parsing dates is slow to plan, so it is left out where no cell calls for it.
  const shortDates = await session.count(
    sql`(from (${rawCells}) where ${isShortDate(m)} or ${isShortDate(c)} limit 1)`,
  );
  const certain = cases(
    [
      // Equal cells fail under a rule that demands a change.
      [sql`d = '0' or d is null and m is not distinct from c`, label('unexplained')],
      ...(shortDates > 0 ? SIDES : []).map(
        (side) => [equalIfYearFirst(column, side), label('year-first', side)] as const,
      ),
      [sql`d is not null`, null],
      [sql`coalesce(m, '') = '' and coalesce(c, '') = ''`, label('null-filled', 'blank')],
      [sql`coalesce(m, '') = ''`, label('null-filled', 'filled')],
      [sql`coalesce(c, '') = ''`, label('null-filled', 'emptied')],
    ],
    firstLabel(textRules(m, c, formatOf(column))),
  );
  return session.table(
    'cells',
    sql`select *, ${certain} as certain, ${COINCIDENCE} as coincidence, ${shortening(vm, vc, d)} as shortening
      from (${related})`,
  );
}
