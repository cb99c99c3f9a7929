// The first rows of a dataset, for the Datasets screen.

import { type Problem, problemOf } from '../base/errors.ts';
import type { Session } from '../base/session.ts';
import { list, sql } from '../base/sql.ts';
import type { Choices } from '../formats/table.ts';
import { type Dataset, isShaped } from '../project/dataset.ts';
import type { PairSettings } from '../shaping/shape.ts';
import type { DatasetScope } from '../sources/context.ts';
import type { LeftOut } from '../sources/left-out.ts';
import { cell, cellText, derivedSource, type Source, type SourceColumn } from '../sources/source.ts';
import { mayBeNumber } from '../values/numbers.ts';
import { openStored } from './open.ts';

const SHOWN_ROWS = 200;
const SHOWN_CELLS = 100_000;
const SHOWN_CHARACTERS = 500;
/** Filters, computed columns and grouping are tried on this many rows. */
export const SHAPED_ROWS = 20_000;
const ROWS_FOR_ALIGNMENT = 50;

interface PreviewColumn extends Pick<SourceColumn, 'name' | 'type' | 'declared'> {
  /** Its first cells look like numbers, and `fractional` if some have a mark. The comparison decides for itself. */
  numbers?: 'whole' | 'fractional';
}

export interface Preview {
  label?: string;
  /** How the dataset was read, under the names of its properties. */
  settings: Source['settings'];
  choices: Choices;
  /** The names of the columns before any is computed or grouped. */
  storedColumns: string[];
  columns: PreviewColumn[];
  /** The first rows, as text. Long cells are cut. */
  rows: (string | null)[][];
  /** The number of rows, if that is known, and whether it is only an estimate. */
  count?: number;
  estimated?: boolean;
  /** The rows were shaped from only this many at the start. */
  shapedFrom?: number;
  /** What the reader left out, as far as it has read. */
  leftOut: LeftOut[];
  /** What stopped the reading. What was learnt before it is still here. */
  problem?: Problem;
}

async function described(session: Session, source: Source, rows: Preview['rows']): Promise<PreviewColumn[]> {
  const cells = source.columns.map(({ type }, index) =>
    ['untyped', 'number', 'real', 'double'].includes(type)
      ? rows.slice(0, ROWS_FOR_ALIGNMENT).flatMap((row) => row[index] || [])
      : [],
  );
  const kinds = await session.arrays<PreviewColumn['numbers'] | null>(sql`
    select case when list_bool_and(list_transform(texts, lambda text: ${mayBeNumber(sql`text`)}))
      then if(regexp_matches(texts::varchar, '[.,]\\d'), 'fractional', 'whole') end
    from unnest(from_json(${JSON.stringify(cells)}, '[["varchar"]]')) cells(texts)`);
  return source.columns.map(({ name, type, declared }, index) => ({
    name,
    type,
    declared,
    numbers: kinds[index]?.[0] ?? undefined,
  }));
}

async function show(
  session: Session,
  source: Source,
): Promise<Pick<Preview, 'columns' | 'rows' | 'count' | 'estimated'>> {
  const limit = Math.min(SHOWN_ROWS, Math.ceil(SHOWN_CELLS / source.columns.length));
  const texts = source.columns.map((column, index) => sql`left(${cellText(cell(index), column)}, ${SHOWN_CHARACTERS})`);
  const rows = await session.arrays(sql`select ${list(texts)} from ${await source.head(limit)}`);
  const columns = await described(session, source, rows);
  if (rows.length < limit) return { columns, rows, count: rows.length };
  const { format, parts } = source.settings;
  const estimated = format === undefined || format === 'delimited' || (parts !== undefined && format !== 'parquet');
  return { columns, rows, count: source.estimatedRows || undefined, estimated };
}

/** The rows above a fault near the top of delimited text, which show what the fault is. */
async function showAboveFault(session: Session, source: Source): Promise<Partial<Preview>> {
  if (source.settings.format !== 'delimited') return {};
  let sound = 0;
  for (let step = 128; step >= 1; step /= 2) {
    const reads = await source.head(sound + step).then(Boolean, () => false);
    if (reads) sound += step;
  }
  return show(session, { ...source, head: () => source.head(sound) });
}

/** The first rows of a dataset and how they were read, quickly, however large it is. */
export async function previewDataset(
  session: Session,
  dataset: Dataset,
  scope: DatasetScope,
  settingsOf?: PairSettings,
): Promise<Preview> {
  let preview: Preview = { settings: {}, choices: {}, storedColumns: [], columns: [], rows: [], leftOut: [] };
  try {
    const shaped = isShaped(dataset);
    const stored = await openStored(session, dataset, scope, shaped ? SHAPED_ROWS : SHOWN_ROWS);
    const { label, settings, choices = {}, columns } = stored;
    preview = { ...preview, label, settings, choices, storedColumns: columns.map(({ name }) => name) };
    const first = await show(session, stored).catch(async (error) => {
      preview = { ...preview, ...(await showAboveFault(session, stored)), count: undefined };
      throw error;
    });
    preview = { ...preview, ...first, leftOut: stored.leftOut?.() ?? [] };
    if (!shaped) return preview;
    const head = await session.table('head', sql`select * from ${await stored.head(SHAPED_ROWS)}`);
    const whole = (await session.count(head)) < SHAPED_ROWS;
    const { shapeSource } = await import('../shaping/shape.ts');
    const source = await shapeSource(
      session,
      derivedSource(stored, columns, head),
      dataset,
      scope.variables,
      settingsOf,
    );
    const shown = { ...preview, ...(await show(session, source)), estimated: false };
    return whole ? shown : { ...shown, count: undefined, shapedFrom: SHAPED_ROWS };
  } catch (error) {
    session.signal.throwIfAborted();
    return { ...preview, problem: problemOf(error) };
  }
}
