import { Decimal } from '../../base/decimal.ts';
import { must, TieoutError } from '../../base/errors.ts';
import type { Session } from '../../base/session.ts';
import { type Both, both, bothAsync, SIDES, type Side } from '../../base/sides.ts';
import { type Sql, sql } from '../../base/sql.ts';
import type { MappedColumn } from '../../mapping/mapping.ts';
import { type Bands, EXACT, judgeAmount, resolveThreshold, SECONDS_IN, type Verdict } from '../../project/threshold.ts';
import type { Lines } from '../../sources/lines.ts';
import { type Clues, surveyRows } from '../../sources/survey.ts';
import { DOUBTS } from '../../values/clues.ts';
import type { ComparisonRequest } from './comparison.ts';
import type { Field } from './field.ts';
import { type Knowledge, mustReadAlike, type OpenChoice, readColumn, tellingColumns } from './formats.ts';
import { firstCellsOf, respelledColumns, takeSample } from './input.ts';
import { linesWorthCancelling } from './shared-lines.ts';

/** Both sides must have fewer rows than this for their equal rows to be kept unasked. */
export const SMALL_ROWS = 200_000;

/** How a comparison is carried out. It starts hopeful, and each setback makes it more careful. */
export interface Plan {
  request: ComparisonRequest;
  bands: Bands[];
  rows: Both<Sql>;
  /** Roughly how many rows there are. */
  size: Both<number>;
  keepEqual: boolean;
  /** The sides may be joined, on the key or with none on the whole row. */
  byKey: boolean;
  pack: boolean;
  /** Set if the lines that two files share are to be taken out first. */
  lines?: Both<Lines>;
  /** Some cells of each column, which suggest how it is spelled. */
  firstCells: Both<string[][]>;
  /** Positions of the columns that the sift compares by value, because the sides seem to spell them differently. */
  respelled: ReadonlySet<number>;
  /** The source columns that can show how their side is written. */
  telling: Both<number[]>;
  /** Those of them that the sift looks at in every row. */
  watched: Both<Set<number>>;
  /** Those of them of which every cell has been seen. */
  surveyed: Both<Set<number>>;
  clues: Both<Clues>;
}

function bandsOf({ columns, thresholds, variables = {} }: ComparisonRequest): Bands[] {
  return columns.map(({ name, key }) => {
    const threshold = thresholds?.get(name);
    if (!threshold) return resolveThreshold(EXACT, {}, name);
    const place = `The threshold of ${name}`;
    if (key) throw new TieoutError('definition', `${place}: a key is matched exactly, and takes no threshold.`);
    if (!columns.some((column) => column.key)) {
      const message = `${place} needs a key, to say which rows to subtract. Choose a key, or remove the threshold.`;
      throw new TieoutError('definition', message, { setting: 'columns', column: name });
    }
    return resolveThreshold(threshold, variables, place);
  });
}

const verdictOnEqual = (bands: Bands): Verdict => judgeAmount(bands, Decimal(0), Decimal(0));

/** Under a rule such as High is good at 0, no shortcut may skip the equal pairs. */
export function equalRowsFail(request: ComparisonRequest): boolean {
  return bandsOf(request).some((bands) => verdictOnEqual(bands) !== 'passed');
}

export function knowledgeOf({ request, clues, telling, surveyed }: Plan): Knowledge {
  const isSurveyed: Knowledge['isSurveyed'] = (side, index) =>
    surveyed[side].has(index) || !telling[side].includes(index);
  return { sources: request.sources, clues, isSurveyed };
}

export function fieldsOf(plan: Plan, reversed: readonly OpenChoice[] = []): { fields: Field[]; open: OpenChoice[] } {
  const { columns, sources } = plan.request;
  const known = knowledgeOf(plan);
  const read = columns.map((column) => readColumn(column, known, reversed));
  const fields = columns.map((column, position): Field => {
    const { trustsText, open, ...found } = must(read[position]);
    const bands = must(plan.bands[position]);
    const reading = both((side) =>
      bands.unit in SECONDS_IN ? { ...found.reading[side], times: true } : found.reading[side],
    );
    const source = both((side) => must(sources[side].columns[column.index[side]]));
    return {
      position,
      column,
      source,
      reading,
      trustsText,
      isGuessed: open.some(({ isGuess }) => isGuess),
      bands,
      whenEqual: verdictOnEqual(bands),
    };
  });
  return { fields, open: read.flatMap(({ open }) => open) };
}

/** Has the sift survey every telling column. Gives false if it already does. */
export function watchEverything({ telling, watched, surveyed }: Plan): boolean {
  const missing = both((side) => telling[side].filter((index) => !surveyed[side].has(index)));
  for (const side of SIDES) for (const index of missing[side]) watched[side].add(index);
  return SIDES.some((side) => missing[side].length > 0);
}

/** Surveys the rest of some columns' cells, in a pass of its own. */
export async function surveyWhole(session: Session, plan: Plan, columns: readonly MappedColumn[]): Promise<void> {
  await bothAsync(async (side) => {
    const unseen = columns.map(({ index }) => index[side]).filter((i) => !knowledgeOf(plan).isSurveyed(side, i));
    const clues = await surveyRows(session, plan.rows[side], unseen);
    for (const index of unseen) noteSurveyed(plan, side, index, clues);
  });
}

export function noteSurveyed(plan: Plan, side: Side, index: number, clues: Clues): void {
  plan.clues[side][index] = (plan.clues[side][index] ?? 0) | (clues[index] ?? 0);
  plan.surveyed[side].add(index);
}

function chooseWatches(plan: Plan): void {
  const { columns, thresholds } = plan.request;
  const byValue = fieldsOf(plan).fields.some(({ trustsText }) => !trustsText);
  if (byValue || !mustReadAlike(columns, knowledgeOf(plan))) watchEverything(plan);
  for (const side of SIDES) {
    for (const index of plan.telling[side].filter((telling) => !plan.surveyed[side].has(telling))) {
      const position = columns.findIndex((column) => column.index[side] === index);
      const column = columns[position];
      const clues = plan.clues[side][index] ?? 0;
      const readingMatters = column?.key
        ? clues !== 0 || column.type !== 'auto'
        : column && thresholds?.has(column.name) && clues & DOUBTS;
      // A column that is not compared has no twin on the other side, and respelled cells are not twins.
      if (!column || plan.respelled.has(position) || readingMatters) plan.watched[side].add(index);
    }
  }
}

export async function planComparison(session: Session, request: ComparisonRequest): Promise<Plan> {
  const { sources, columns } = request;
  const bands = bandsOf(request);
  const telling = both((side) => tellingColumns(sources[side], side, columns));
  const needed = both((side) =>
    [...new Set([...columns.map(({ index }) => index[side]), ...telling[side]])].sort((a, b) => a - b),
  );
  const keys = columns.filter(({ key }) => key);
  const whole = await bothAsync((side) => sources[side].rows(needed[side]));
  const samples = await bothAsync((side) =>
    takeSample(
      session,
      whole[side],
      needed[side],
      (keys.length > 0 ? keys : columns).map(({ index }) => index[side]),
    ),
  );
  const small = SIDES.every((side) => samples[side].isWhole);
  const size = await bothAsync(async (side) =>
    samples[side].isWhole ? samples[side].rows : (sources[side].estimatedRows ?? session.count(whole[side])),
  );
  const isSmall = async (): Promise<boolean> => {
    if (SIDES.some((side) => size[side] > 3 * SMALL_ROWS)) return false;
    const counts = await bothAsync((side) => session.count(sql`(from ${whole[side]} limit ${SMALL_ROWS})`));
    return SIDES.every((side) => counts[side] < SMALL_ROWS);
  };
  const firstCells = small ? both(() => []) : await firstCellsOf(session, sources, samples, columns);
  const plan: Plan = {
    request,
    bands,
    telling,
    rows: both((side) => (samples[side].isWhole ? samples[side].table : whole[side])),
    keepEqual:
      equalRowsFail(request) ||
      request.keepEqual === 'always' ||
      (request.keepEqual === 'small' && (small || (await isSmall()))),
    byKey: (keys.length > 0 || !small) && SIDES.every((side) => samples[side].repeats < 0.01),
    size,
    pack: !small,
    firstCells,
    respelled: respelledColumns(firstCells, columns),
    watched: both(() => new Set()),
    surveyed: both((side) => new Set(samples[side].isWhole ? telling[side] : [])),
    clues: await bothAsync((side) => surveyRows(session, samples[side].table, telling[side])),
  };
  chooseWatches(plan);
  const inPlace = columns.every(({ index }) => index.master === index.compared);
  // With no key, rows that repeat are lines that repeat.
  if (inPlace && !plan.keepEqual && plan.respelled.size === 0 && (keys.length > 0 || plan.byKey)) {
    plan.lines = await linesWorthCancelling(session, plan.rows, size.master);
  }
  return plan;
}
