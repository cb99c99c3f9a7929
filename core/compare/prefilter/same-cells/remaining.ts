// Reads in DuckDB the rows that the scan has left. `scan/output.ts` describes its files.

import { escapeGlob } from '../../../base/path-pattern.ts';
import { type Both, both, SIDES, type Side } from '../../../base/sides.ts';
import { cases, ident, list, type Sql, sql } from '../../../base/sql.ts';
import { valueColumn } from '../../../evidence/layout.ts';
import { cell } from '../../../sources/source.ts';
import { SOURCE_ROW, sourceRowItems } from '../../../sources/source-row.ts';
import { carried, joinLimit, withRowEstimate } from '../../sql-parts.ts';
import type { FoundPairs } from '../prefilter.ts';
import { type ScanJob, type Scanned, SEPARATOR, type Written } from './scan/job.ts';
import { MOST_FILE_BYTES } from './scan/output.ts';

/** A relation over the files, whose lines have these texts and then these whole numbers. */
export function readWritten({ paths }: Written, texts: readonly Sql[], numbers: readonly Sql[] = []): Sql {
  const columns = [
    ...texts.map((name) => ({ name, type: sql`varchar` })),
    ...numbers.map((name) => ({ name, type: sql`integer` })),
  ];
  if (paths.length === 0) {
    return sql`(select ${list(columns.map(({ name, type }) => sql`cast(null as ${type}) as ${name}`))} limit 0)`;
  }
  return sql`read_csv(${paths.map(escapeGlob)}, auto_detect = false, strict_mode = true, hive_partitioning = false,
    compression = 'none', header = false, skip = 1, delim = chr(${SEPARATOR}), quote = '"', escape = '"', new_line = '\\n',
    allow_quoted_nulls = false, buffer_size = ${MOST_FILE_BYTES}, max_line_size = ${MOST_FILE_BYTES},
    columns = {${list(columns.map(({ name, type }) => sql`${name}: '${type}'`))}})`;
}

const block = (side: Side): Sql => ident(`${side}_block`);
const line = (side: Side): Sql => ident(`${side}_line`);
const place = (side: Side): Sql[] => [block(side), line(side)];

function sourceRow({ firstLines }: Scanned, side: Side): Sql {
  return sql`cast(${firstLines[side]} as bigint[])[${block(side)} + 1] + ${line(side)}`;
}

/** Each side's unpaired rows, with their source rows. */
export function restOf(job: ScanJob, scanned: Scanned): Both<Sql> {
  return both((side) => {
    const cells = job.files[side].written.map(cell);
    const rows = readWritten(scanned.rest[side], cells, place(side));
    return sql`(select ${list(cells)}, ${sourceRowItems(sourceRow(scanned, side))} from ${rows})`;
  });
}

/** The pairs that differ, if there are any. They stay in their files, since the evidence alone needs their rows whole. */
export function pairsOf({ files }: ScanJob, scanned: Scanned): FoundPairs | undefined {
  if (scanned.pairs.rows === 0) return undefined;
  const stored = (side: Side, nth: number): Sql => ident(`${side}${nth}`);
  const names = SIDES.flatMap((side) => files[side].written.map((_, nth) => stored(side, nth)));
  const pairs = readWritten(scanned.pairs, names, SIDES.flatMap(place));
  const text = (side: Side, nth: number): Sql => {
    const own = stored(side, nth);
    if (side === 'master') return own;
    const isCompared = nth < files.compared.compared.length;
    return cases([
      [sql`${own} is null`, isCompared ? stored('master', nth) : null],
      [sql`${own} <> ''`, own],
    ]);
  };
  const firstId = joinLimit(both((side) => scanned.rest[side].rows));
  const id = sql`${sourceRow(scanned, 'master')} + ${firstId} as id`;

  const items = SIDES.flatMap((side) => [
    ...files[side].compared.map((_, position) => sql`${text(side, position)} as ${valueColumn(side, position)}`),
    ...files[side].written.map((index, nth) => sql`${text(side, nth)} as ${carried(side, cell(index))}`),
    sql`${sourceRow(scanned, side)} as ${carried(side, SOURCE_ROW)}`,
  ]);
  const rows = both((side) => {
    const cells = files[side].written.map((index, nth) => sql`${text(side, nth)} as ${cell(index)}`);
    return sql`(select ${list(cells)}, ${sourceRowItems(sourceRow(scanned, side))} from ${pairs})`;
  });
  const cells = readWritten(scanned.cells, [sql`master`, sql`compared`], [sql`position`, ...place('master')]);
  const records = sql`(select ${id}, true as in_master, true as in_compared, ${list(items)} from ${pairs})`;
  return {
    count: scanned.pairs.rows,
    firstId,
    records: withRowEstimate(records, scanned.pairs.rows),
    cells: sql`(select ${id}, position, master, compared from ${cells})`,
    rows,
  };
}
