// Reads each side once into a table with one list of cells a row, and makes the plan from the hints in those.

import { must } from '../../base/errors.ts';
import { lazy } from '../../base/lazy.ts';
import { type Both, both, type Side } from '../../base/sides.ts';
import { list, type Sql, sql } from '../../base/sql.ts';
import { shownIndexes } from '../../mapping/mapping.ts';
import { cell, cellText, type Source } from '../../sources/source.ts';
import { SOURCE_ROW_COLUMNS } from '../../sources/source-row.ts';
import { hintColumns } from '../../table/formats.ts';
import { type ColumnHints, gatherHints } from '../../table/scan-hints.ts';
import { openInput } from '../input.ts';
import { type Plan, type Settings, withHints } from '../plan.ts';
import { MATCHING } from '../sql-parts.ts';

export interface Loaded {
  /** Tables of `cells`, which start with those of the plan's columns. */
  rows: Both<Sql>;
  /** It has every hint. Its sources have only the key and the shown columns. */
  plan: Plan;
}

interface LoadedSide {
  rows: Sql;
  hints: ColumnHints;
  /** It gives the key and the shown columns from `rows`. A second scan would take as long as the first, however narrow. */
  source: Source;
}

async function loadSide(settings: Settings, side: Side): Promise<LoadedSide> {
  const { session, sources, columns, shown } = settings;
  const source = sources[side];
  const hinting = hintColumns(source, side, columns);
  const indexes = [...new Set([...columns.map(({ index }) => index[side]), ...hinting])];
  const texts = indexes.map((index) => cellText(cell(index), must(source.columns[index])));
  const apart = [...columns.filter(({ key }) => key).map(({ index }) => index[side]), ...shownIndexes(shown, side)];
  const needed = [...new Set([...indexes, ...apart])].sort((a, b) => a - b);
  const numbered = settings.sourceRows ? await source.numberedRows?.(needed) : undefined;
  const items = [
    sql`[${list(texts)}] as cells`,
    ...[...new Set(apart)].map(cell),
    ...(numbered ? [SOURCE_ROW_COLUMNS] : []),
  ];
  const read = numbered ?? (await source.rows(needed));
  const rows = await session.table('loaded', sql`select ${list(items)} from ${read}`, MATCHING);

  const hints: ColumnHints = [];
  const cells = sql`select unnest(${indexes}) as position, unnest(cells) as text from ${rows}`;
  await gatherHints(session, hints, sql`(from (${cells}) where position in (select unnest(${hinting}::integer[])))`);
  const narrow = async (): Promise<Sql> => sql`(select * exclude (cells) from ${rows})`;
  return { rows, hints, source: { ...source, rows: narrow, numberedRows: numbered && narrow, bytes: undefined } };
}

export async function load(settings: Settings): Promise<Loaded> {
  // One at a time, since a scan takes memory for each of its columns.
  const sides = { master: await loadSide(settings, 'master'), compared: await loadSide(settings, 'compared') };
  const sources = both((side) => sides[side].source);
  const keys = settings.columns.filter(({ key }) => key);
  const input = lazy(() =>
    openInput({ ...settings, sources, columns: keys, keepEqual: 'always' }, { hasEveryHint: true }),
  );
  const hints = { found: both((side) => sides[side].hints), unscanned: both(() => new Set<number>()) };
  return {
    rows: both((side) => sides[side].rows),
    plan: withHints({ ...settings, sources, input, toScan: both(() => []) }, hints),
  };
}
