// A prefilter for a delimited file against rows that are no such file, as those of Parquet or a dataset with steps.
// It writes those rows out as text for the scan, which costs less than joining every row.

import { rm, stat } from 'node:fs/promises';
import { bareLine, delimitedLine, WRITE_LINES } from '../../base/delimited-line.ts';
import { must } from '../../base/errors.ts';
import { log } from '../../base/log.ts';
import { bothAsync, otherSide, SIDES, type Side } from '../../base/sides.ts';
import { any, cases, list, type Sql, sql } from '../../base/sql.ts';
import { shownIndexes } from '../../mapping/mapping.ts';
import type { DelimitedBytes } from '../../sources/delimited-bytes.ts';
import { cell, cellText } from '../../sources/source.ts';
import { plainKeyPattern } from '../../values/plain-keys.ts';
import { type Field, keyFields } from '../field.ts';
import { SMALL_ROWS } from '../input.ts';
import type { Plan } from '../plan.ts';
import { MATCHING } from '../sql-parts.ts';
import type { Prefilter, Prefiltered } from './prefilter.ts';
import { bytesOf, sameCells, suitsKeys } from './same-cells/same-cells.ts';

const NEVER_IN_TYPED_CELL = ',;|\t';

export const writtenOut: Prefilter = {
  name: 'written-out',

  async appliesTo(plan) {
    const side = await sideToWrite(plan);
    if (!side) return false;
    // A row of one empty cell would be no row.
    return plan.sources[side].columns.length > 1 && plan.fields.every((one) => fitsText(one, side));
  },

  async isWorthwhile(plan) {
    const side = must(await sideToWrite(plan));
    const isLarge = (await plan.input()).size.master > SMALL_ROWS;
    const needsMostColumns = 2 * neededColumns(plan, side).size >= plan.sources[side].columns.length;
    // Keys that are not plain would all be parsed once more.
    const hasPlainKeys = keyFields(plan.fields).every(({ format }) => plainKeyPattern(format.master));
    if (!isLarge || !needsMostColumns || !hasPlainKeys) return false;
    if (await startsWithEmptyString(plan, side)) return false;
    return (await suitsKeys(plan)) && Boolean(await sameCells.isWorthwhile?.(plan));
  },

  async run(plan) {
    const side = must(await sideToWrite(plan));
    const path = plan.session.scratchFile('csv');
    const found = await scanWritten(plan, side, path).catch(() => {
      // The disk may be full, or a cell be the empty string. The join will say what is wrong with the rows, if anything is.
      plan.session.signal.throwIfAborted();
      log('scan', { refused: 'not-written' });
      return undefined;
    });
    // Removing so large a file takes a while. Only the join needs the room, and it goes with the session in any case.
    const removed = rm(path, { force: true }).catch(() => {});
    if (!found) await removed;
    return found;
  },
};

function fitsText({ column, trustsText, source }: Field, side: Side): boolean {
  // The join makes text of a typed cell again. That leaves it as it is only if it takes no more than a cast.
  const asText = (storage?: string): string => cellText(cell(0), { ...source[side], storage }).text;
  const staysAsWritten = !source[side].storage || asText(source[side].storage) === asText('VARCHAR');
  return staysAsWritten && column.emptyIsNull && (trustsText || !column.key);
}

/**
 * Whether a row has a compared cell that is the empty string, in a source that tells it from null. Text does not, and the
 * evidence must show the cell as it is.
 */
function hasEmptyString({ sources, fields }: Plan, side: Side): Sql {
  const texts = sources[side].sourceFormat.emptyIsNull ? [] : fields.filter(({ source }) => !source[side].storage);
  return any(texts.map(({ column }) => sql`${cell(column.index[side])} = ''`));
}

async function startsWithEmptyString(plan: Plan, side: Side): Promise<boolean> {
  const { table } = (await plan.input()).sample[side];
  return (await plan.session.count(sql`(from ${table} where ${hasEmptyString(plan, side)})`)) > 0;
}

function neededColumns({ fields, shown, toScan }: Plan, side: Side): Set<number> {
  return new Set([...fields.map(({ column }) => column.index[side]), ...shownIndexes(shown, side), ...toScan[side]]);
}

/** The side that is not delimited text, if the other is. */
async function sideToWrite(plan: Plan): Promise<Side | undefined> {
  const bytes = await bothAsync((side) => bytesOf(plan, side));
  return SIDES.find((side) => !bytes[side] && bytes[otherSide(side)]);
}

async function scanWritten(plan: Plan, side: Side, path: string): Promise<Prefiltered | undefined> {
  const { bytes, count } = await write(plan, side, path);
  const sources = { ...plan.sources, [side]: { ...plan.sources[side], bytes: async () => bytes } };
  const found = await sameCells.run({ ...plan, sources });
  if (!found) return undefined;
  // The scan takes a row of empty cells for no record, and here it is one.
  if (found.equalPairs + (found.pairs?.count ?? 0) + found.remaining.size[side] !== count) {
    log('scan', { refused: 'empty-row' });
    return undefined;
  }
  // The lines of the written file are not the source's rows.
  return { ...found, remaining: { ...found.remaining, withEveryColumn: [otherSide(side)] } };
}

/** Each column keeps its place, and the delimiter is the other side's, so that equal rows may be equal lines. */
async function write(plan: Plan, side: Side, path: string): Promise<{ bytes: DelimitedBytes; count: number }> {
  const { session, sources } = plan;
  const { columns } = sources[side];
  const { delimiter } = must(await bytesOf(plan, otherSide(side)));
  const needed = neededColumns(plan, side);
  const texts = columns.map((column, index) => {
    return sql`${needed.has(index) ? cellText(cell(index), column) : sql`null::varchar`} as ${cell(index)}`;
  });
  const cells = columns.map(({ storage }, index) => ({
    text: cell(index),
    isPlain: !needed.has(index) || (storage !== undefined && NEVER_IN_TYPED_CELL.includes(delimiter)),
  }));
  const rows = await (await plan.input()).whole[side]();
  const stop = cases([[hasEmptyString(plan, side), sql`error('A cell is the empty string')`]], true);
  const bare = bareLine([...columns.keys()].map(cell), delimiter);
  const lines = sql`select ${delimitedLine(sql`bare`, cells, delimiter)}
    from (select *, ${bare} as bare from (select ${list(texts)} from ${rows} where ${stop}))`;
  const written = await session.one<{ Count: string }>(
    sql`copy (${lines}) to ${path} (${WRITE_LINES}, preserve_order false)`,
    MATCHING,
  );
  const end = (await stat(path)).size;
  const bytes = { path, start: 0, end, firstLine: 1, delimiter, width: columns.length, isDisposable: true };
  return { bytes, count: Number(written.Count) };
}
