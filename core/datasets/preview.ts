// The first rows of a dataset, for the Datasets screen.

import { must, type Problem, problemOf } from '../base/errors.ts';
import type { Session } from '../base/session.ts';
import { list, type Sql, sql } from '../base/sql.ts';
import type { Choices } from '../formats/table.ts';
import { type Dataset, isShaped } from '../project/dataset.ts';
import { columnsMade, stepsOf } from '../project/steps.ts';
import type { InPair, StepResult } from '../shaping/shape.ts';
import type { DatasetScope } from '../sources/context.ts';
import type { LeftOut } from '../sources/left-out.ts';
import type { NotFound } from '../sources/not-found.ts';
import { cell, cellText, columnNames, type Source, type SourceColumn } from '../sources/source.ts';
import { SOURCE_FILE, SOURCE_ROW } from '../sources/source-row.ts';
import type { Table } from '../table/table.ts';
import { mayBeNumber } from '../values/numbers.ts';
import { firstRows, SHAPED_ROWS } from './first-rows.ts';
import { openStored, shapingIn } from './open.ts';

const SHOWN_ROWS = 200;
const SHOWN_CELLS = 100_000;
const SHOWN_CHARACTERS = 500;
const ROWS_FOR_ALIGNMENT = 50;
const EXAMPLES = 4;

interface PreviewColumn extends Pick<SourceColumn, 'name' | 'type' | 'declared'> {
  /** Its first cells look like numbers, and `fractional` if some have a mark. The comparison decides for itself. */
  numbers?: 'whole' | 'fractional';
}

/** What a step gave, for the rows that the preview read. */
export interface StepPreview {
  columns: string[];
  rowsBefore: number;
  rowsAfter: number;
  notFound?: NotFound;
}

export interface Preview {
  label?: string;
  /** How the dataset was read, under the names of its properties. */
  settings: Source['settings'];
  choices: Choices;
  /** For each step that could run, in the order of `stepsOf`. A filter that runs on a server, or is blank, has none. */
  steps: (StepPreview | null)[];
  /** For the chosen step, if it computes a column: some different values, each at every stage from the first to the result. */
  examples?: (string | null)[][];
  /** The rows have been through some steps. */
  isShaped?: boolean;
  /** The columns that the chosen step made. */
  made?: string[];
  /** The position of the step that could not run. */
  failedStep?: number;
  /** The names of the columns before the first step. */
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

async function withNumbers(session: Session, { columns, rows }: Preview): Promise<PreviewColumn[]> {
  const cells = columns.map(({ type }, index) =>
    ['untyped', 'number', 'real', 'double'].includes(type)
      ? rows.slice(0, ROWS_FOR_ALIGNMENT).flatMap((row) => row[index] || [])
      : [],
  );
  const kinds = await session.arrays<PreviewColumn['numbers'] | null>(sql`
    select case when list_bool_and(list_transform(texts, lambda text: ${mayBeNumber(sql`text`)}))
      then if(regexp_matches(texts::varchar, '[.,]\\d'), 'fractional', 'whole') end
    from unnest(from_json(${JSON.stringify(cells)}, '[["varchar"]]')) cells(texts)`);
  return columns.map((column, index) => ({ ...column, numbers: kinds[index]?.[0] ?? undefined }));
}

async function show(
  session: Session,
  source: Source,
  isLookedUp = false,
): Promise<Pick<Preview, 'columns' | 'rows' | 'count' | 'estimated'>> {
  const limit = Math.min(SHOWN_ROWS, Math.ceil(SHOWN_CELLS / source.columns.length));
  const texts = source.columns.map((column, index) => sql`left(${cellText(cell(index), column)}, ${SHOWN_CHARACTERS})`);
  // A lookup's join does not keep rows in their order.
  const inOrder = async (): Promise<Sql> =>
    sql`${must(await source.numberedRows?.())} order by ${SOURCE_FILE}, ${SOURCE_ROW} limit ${limit}`;
  const rows = await session.arrays(
    sql`select ${list(texts)} from ${await (isLookedUp ? inOrder() : source.head(limit))}`,
  );
  const columns = source.columns.map(({ name, type, declared }) => ({ name, type, declared }));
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

async function examplesOf({ table, values }: NonNullable<StepResult['worked']>): Promise<Preview['examples']> {
  const stages = values.map(({ raw }) => sql`left(${raw}, ${SHOWN_CHARACTERS})`);
  const rows = await table.session.arrays(sql`select ${list(stages)} from ${await table.rows()} limit ${SHOWN_ROWS}`);
  const different = [...new Map(rows.map((row) => [JSON.stringify(row), row])).values()];
  // Rows that the step changes show the most.
  const isUnchanged = (row: readonly (string | null)[]): number => Number(row[0] === row.at(-1));
  return different.toSorted((a, b) => isUnchanged(a) - isUnchanged(b)).slice(0, EXAMPLES);
}

export interface PreviewOptions {
  pair?: InPair;
  /** The position of the step whose result to show. By default it is the last. */
  step?: number;
}

/** Runs the steps on the first rows, and fills in the preview as each is done. */
async function previewSteps(
  session: Session,
  stored: Source,
  dataset: Dataset,
  scope: DatasetScope,
  { pair, step: chosen }: PreviewOptions,
  preview: Preview,
): Promise<void> {
  const { isSkipped, shapeSource } = await import('../shaping/shape.ts');
  const { source, isWhole } = await firstRows(session, stored, dataset, scope);
  const steps = stepsOf(dataset, preview.storedColumns);
  const running = steps.flatMap((step, position) => (isSkipped(dataset, step, position) ? [] : position));
  const shownAfter = running.findLast((position) => position <= (chosen ?? steps.length));
  let rowsBefore = source.estimatedRows ?? 0;

  let latest: { table: Table; position: number } | undefined;

  const showAfter = async ({ table, position }: NonNullable<typeof latest>): Promise<void> => {
    const hasLookup = steps.slice(0, position + 1).some(({ kind }) => kind === 'lookups');
    const shown = await show(session, table.source, hasLookup && source.numberedRows !== undefined);
    const size = isWhole ? { count: table.source.estimatedRows } : { count: undefined, shapedFrom: SHAPED_ROWS };
    Object.assign(preview, shown, size, { estimated: false, isShaped: true });
  };
  const onStep = async ({ table, worked, notFound }: StepResult): Promise<void> => {
    const position = must(running.shift());
    const rowsAfter = must(table.source.estimatedRows);
    while (preview.steps.length < position) preview.steps.push(null);
    preview.steps.push({ columns: columnNames(table.source), rowsBefore, rowsAfter, notFound });
    rowsBefore = rowsAfter;
    if (position === chosen) preview.made = columnsMade(must(steps[position]));
    if (position === chosen && worked) preview.examples = await examplesOf(worked);
    latest = { table, position };
    if (position === shownAfter) await showAfter(latest);
  };
  await shapeSource(session, source, dataset, { ...shapingIn(session, scope, pair), onStep }).catch(async (error) => {
    preview.failedStep = running[0];
    // The rows that the step started from show what it could not take.
    if (latest && !preview.isShaped) await showAfter(latest);
    throw error;
  });
}

/** The first rows of a dataset and how they were read, quickly, however large it is. */
export async function previewDataset(
  session: Session,
  dataset: Dataset,
  scope: DatasetScope,
  options: PreviewOptions = {},
): Promise<Preview> {
  const preview: Preview = {
    settings: {},
    choices: {},
    steps: [],
    storedColumns: [],
    columns: [],
    rows: [],
    leftOut: [],
  };
  try {
    const shaped = isShaped(dataset);
    const stored = await openStored(session, dataset, scope, shaped ? SHAPED_ROWS : SHOWN_ROWS);
    const { label, settings, choices = {} } = stored;
    Object.assign(preview, { label, settings, choices, storedColumns: columnNames(stored) });
    const first = await show(session, stored).catch(async (error) => {
      Object.assign(preview, await showAboveFault(session, stored), { count: undefined });
      throw error;
    });
    Object.assign(preview, first, { leftOut: stored.leftOut?.() ?? [] });
    if (shaped) await previewSteps(session, stored, dataset, scope, options, preview);
  } catch (error) {
    session.signal.throwIfAborted();
    preview.problem = problemOf(error);
  }
  return { ...preview, columns: await withNumbers(session, preview) };
}
