// Finds the values and date ranges in which the mismatches gather.
import { sql } from '../../base/sql.ts';
import { valueColumn } from '../../evidence/layout.ts';
import { countRecords, eitherValue, IS_MISMATCH, type PlacedColumn, placedColumns } from '../../evidence/records.ts';
import { sampleCells } from '../../evidence/side-totals.ts';
import { readTotals } from '../../evidence/totals.ts';
import { dateSeconds } from '../../values/dates.ts';
import { formatOf } from '../browse/cell-values.ts';
import { select } from '../browse/selection.ts';
import type { Filter } from '../browse/view.ts';
import type { OpenResult } from '../open-result.ts';
import { keptEveryRow } from './bridge.ts';

/** A part of the data that holds far more than its share of the mismatches. */
export interface Cluster {
  filter: Filter;
  /** The mismatches in it, exactly, and all the mismatches. */
  rows: number;
  of: number;
  /** Its share of the master's rows, from 0 to 1, going by a sample. */
  usual: number;
}

type Sample = (string | null)[];

interface Candidate extends Pick<Cluster, 'filter' | 'usual'> {
  share: number;
}

const FEWEST_MISMATCHES = 10;
const MOST_SHOWN = 3;

function shareOf<T>(values: T[], test: (value: T) => boolean): number {
  return values.filter(test).length / values.length;
}

function commonestValue({ index }: PlacedColumn, found: Sample, usual: Sample): Candidate[] {
  const [top] = [...Map.groupBy(found, (text) => text)].sort((a, b) => b[1].length - a[1].length);
  if (!top?.[0]) return [];
  const [value, cells] = top;
  const filter: Filter = { column: index, part: 'either', operator: 'equals', value };
  return [{ filter, share: cells.length / found.length, usual: shareOf(usual, (text) => text === value) }];
}

/** The dates from which, and up to which, nearly all the mismatches lie. */
async function dateRanges(
  { session }: OpenResult,
  column: PlacedColumn,
  found: Sample,
  usual: Sample,
): Promise<Candidate[]> {
  const format = formatOf(column);
  const mayBeDates = format.type === 'auto' && /\d[-/.]\w+[-/.]\d|[a-z] \d\d?,? \d{4}/i.test(found.find(Boolean) ?? '');
  if (format.type !== 'date' && !mayBeDates) return [];
  const seconds = await session.arrays<number | null>(
    sql`select ${dateSeconds(sql`text`, format)}::double from unnest(${[...found, ...usual]}::varchar[]) t(text)`,
  );
  const times = seconds.map(([time]) => time ?? Number.NaN);
  const dated = found
    .map((text, i) => ({ text: text ?? '', time: times[i] ?? Number.NaN }))
    .filter(({ time }) => !Number.isNaN(time));
  dated.sort((a, b) => a.time - b.time);
  return ([1, -1] as const).flatMap((direction) => {
    const inward = direction > 0 ? dated : dated.toReversed();
    const within = (edge: number) => (time: number) => (time - edge) * direction >= 0;
    // The edge moves past a few stray mismatches only if that sheds many more of the other rows.
    const edges = [0, 0.01, 0.02, 0.05, 0.1].flatMap((skipped) => inward[Math.floor(inward.length * skipped)] ?? []);
    const candidates = edges.map(
      ({ text, time }): Candidate => ({
        filter: { column: column.index, part: 'either', operator: direction > 0 ? 'at-least' : 'at-most', value: text },
        share: shareOf(times.slice(0, found.length), within(time)),
        usual: shareOf(times.slice(found.length), within(time)),
      }),
    );
    return candidates.sort((a, b) => lift(b) - lift(a)).slice(0, 1);
  });
}

function lift({ share, usual }: Candidate): number {
  return share - usual;
}

/** Most mismatches are in it, and that is at least five standard errors above its usual share. */
function standsOut(candidate: Candidate, sampled: number): boolean {
  const { share, usual } = candidate;
  return share >= 0.6 && lift(candidate) >= Math.max(0.3, 5 * Math.sqrt((usual * (1 - usual)) / sampled));
}

async function usualCells(open: OpenResult, columns: PlacedColumn[]): Promise<Sample[] | undefined> {
  if (!keptEveryRow(open)) return (await readTotals(open.folder))?.sample;
  const cells = columns.map(({ index }) => valueColumn('master', index));
  return sampleCells(open.session, sql`(from ${open.evidence.records} where status <> 'only-compared')`, cells);
}

export async function findClusters(open: OpenResult): Promise<Cluster[]> {
  const { session, evidence } = open;
  const mismatches = countRecords(evidence.layout);
  const columns = placedColumns(evidence.layout);
  const usual = mismatches >= FEWEST_MISMATCHES && open.result.rows ? await usualCells(open, columns) : undefined;
  if (!usual?.[0]?.length) return [];
  const found = await sampleCells(
    session,
    sql`(from ${evidence.records} where ${IS_MISMATCH})`,
    columns.map(eitherValue),
  );
  const best: Candidate[] = [];
  for (const column of columns) {
    const samples = [found[column.index] ?? [], usual[column.index] ?? []] as const;
    const candidates = [...commonestValue(column, ...samples), ...(await dateRanges(open, column, ...samples))];
    const notable = candidates.filter((candidate) => standsOut(candidate, samples[0].length));
    best.push(...notable.sort((a, b) => lift(b) - lift(a)).slice(0, 1));
  }
  const shown = best.sort((a, b) => lift(b) - lift(a)).slice(0, MOST_SHOWN);
  return Promise.all(
    shown.map(async ({ filter, usual }) => {
      const { where } = await select(open, { filters: [filter] });
      return { filter, usual, of: mismatches, rows: await session.count(sql`${evidence.records} where ${where}`) };
    }),
  );
}
