// Scans the columns of a source for format hints.

import { must, TieoutError } from '../base/errors.ts';
import type { Session } from '../base/session.ts';
import { list, type Sql, sql, unionAll } from '../base/sql.ts';
import { standardZone } from '../base/time-zone.ts';
import { cell, type Source, type SourceColumn } from '../sources/source.ts';
import {
  ALL_HINTS,
  type FormatSetting,
  hintsForColumn,
  hintsForFile,
  hintsQuery,
  holdsDates,
  unpivot,
} from '../values/hints.ts';
import type { SettingHints } from '../values/infer.ts';

/** The hints seen so far in each column of a source, by position. */
export type ColumnHints = number[];

/** Whether a column's cells are written by people or other programs, rather than spelled by its type. */
export function isRawText({ type }: SourceColumn): boolean {
  return type === 'untyped' || type === 'text';
}

export function untypedColumns({ columns }: Source): number[] {
  return columns.flatMap(({ type }, index) => (type === 'untyped' ? [index] : []));
}

/** Adds the hints in `cells`, rows of a column's `position` and a cell's `text`. All of them have `known`. */
export async function gatherHints(session: Session, hints: ColumnHints, cells: Sql, known = 0): Promise<void> {
  if (known === ALL_HINTS) return;
  noteHints(hints, await session.rows(hintsQuery(cells, known)));
}

function noteHints(hints: ColumnHints, found: { position: number; hints: number | null }[]): void {
  for (const row of found) hints[row.position] = (hints[row.position] ?? 0) | (row.hints ?? 0);
}

const FIRST_ROWS = 4096;

/** The hints in some columns of a source's rows, but perhaps not those among `unwanted`. */
export async function scanHints(
  session: Session,
  relation: Sql,
  among: readonly number[],
  unwanted = 0,
): Promise<ColumnHints> {
  const hints: ColumnHints = [];
  if (among.length === 0) return hints;
  const cellsOf = (rows: Sql, indexes: readonly number[]): Sql =>
    unpivot(
      rows,
      indexes.map((index) => [index, cell(index)]),
    );
  const first = sql`(from ${relation} limit ${FIRST_ROWS + 1})`;
  await gatherHints(session, hints, sql`(select distinct * from ${cellsOf(first, among)})`, unwanted);
  if ((await session.count(first)) <= FIRST_ROWS) return hints;
  // The rest need only be searched for what the first rows did not show.
  const byKnown = Map.groupBy(among, (index) => (hints[index] ?? 0) | unwanted);
  const queries = [...byKnown].map(([known, indexes]) => hintsQuery(cellsOf(sql`source`, indexes), known));
  const rest = sql`with source as (select ${list(among.map(cell))} from ${relation}) from (${unionAll(queries)})`;
  noteHints(hints, await session.rows(rest));
  return hints;
}

/** The hints of each column, with those of its rows that a filter or a grouping has removed. */
function withRemoved({ columns, sourceFormat: { removedHints } }: Source, hints: ColumnHints): ColumnHints {
  if (!removedHints) return hints;
  const byName = new Map(columns.map(({ name }, index) => [name, hints[index] ?? 0]));
  for (const [name, seen] of removedHints) byName.set(name, (byName.get(name) ?? 0) | seen);
  return [...byName.values()];
}

interface FileHints {
  byColumn: ColumnHints;
  /** What the file's own columns show together. Those that were looked up come from other files. */
  shared: number;
}

const fileHints = new WeakMap<ColumnHints, WeakMap<Source, FileHints>>();

/** Every column asks for these, so they are worked out once. `found` is complete, and no longer changes. */
function fileHintsOf(source: Source, found: ColumnHints): FileHints {
  const bySource = fileHints.getOrInsertComputed(found, () => new WeakMap());
  return bySource.getOrInsertComputed(source, () => {
    const byColumn = withRemoved(source, found);
    const own = byColumn.filter((_, at) => !source.columns[at]?.hasOwnFormat);
    return { byColumn, shared: own.reduce((all, seen) => all | hintsForFile(seen), 0) };
  });
}

/** `ofDates` says that the column is known from elsewhere to hold dates. */
export function settingHints<T extends string>(
  setting: FormatSetting<T>,
  source: Source,
  found: ColumnHints,
  index: number,
  ofDates = false,
): SettingHints<T> {
  const column = must(source.columns[index]);
  const { byColumn, shared } = fileHintsOf(source, found);
  const seen = byColumn[index] ?? 0;
  const own = hintsForColumn(seen, ofDates || holdsDates(seen));
  const byType: Partial<Record<FormatSetting['setting'], string>> = isRawText(column)
    ? { decimalMark: column.decimalMark, dateOrder: column.dateOrder }
    : { decimalMark: '.', dateOrder: 'dmy' };
  return {
    given: (byType[setting.setting] ?? source.sourceFormat[setting.setting]) as T | undefined,
    column: own,
    file: (column.hasOwnFormat ? hintsForFile(seen) : shared) | (seen & own),
    semicolons: source.sourceFormat.semicolons,
  };
}

/** A source's time zone, checked, under one name for UTC. */
export function zoneOf({ label, sourceFormat: { zone } }: Pick<Source, 'label' | 'sourceFormat'>): string {
  if (!zone || zone === 'UTC') return 'UTC';
  const standard = standardZone(zone);
  if (standard) return standard;
  const message = `${label}: "${zone}" is not a time zone. Use a name such as Europe/Berlin or America/New_York.`;
  throw new TieoutError('definition', message, { setting: 'zone' });
}
