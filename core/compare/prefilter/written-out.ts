// A prefilter for a delimited file against rows that are no such file, as those of a dataset with steps. It writes those
// rows out as text for the scan, which costs less than joining every row.

import { rm, stat } from 'node:fs/promises';
import { must } from '../../base/errors.ts';
import { otherSide, SIDES, type Side } from '../../base/sides.ts';
import { list, sql } from '../../base/sql.ts';
import { shownIndexes } from '../../mapping/mapping.ts';
import type { DelimitedBytes } from '../../sources/delimited-bytes.ts';
import { cell, cellText } from '../../sources/source.ts';
import { SMALL_ROWS } from '../input.ts';
import type { Plan } from '../plan.ts';
import { MATCHING } from '../sql-parts.ts';
import type { Prefilter, Prefiltered } from './prefilter.ts';
import { bytesOf, sameCells, suitsKeys } from './same-cells/same-cells.ts';

export const writtenOut: Prefilter = {
  name: 'written-out',

  async appliesTo(plan) {
    const side = await sideToWrite(plan);
    // Text cannot tell the empty string from null, and a row of one empty cell would be no row.
    const fitsText = side && plan.sources[side].sourceFormat.emptyIsNull && plan.sources[side].columns.length > 1;
    return (
      Boolean(fitsText) &&
      plan.fields.every(({ column, trustsText }) => column.emptyIsNull && (trustsText || !column.key))
    );
  },

  async isWorthwhile(plan) {
    const { size } = await plan.input();
    return size.master > SMALL_ROWS && (await suitsKeys(plan)) && Boolean(await sameCells.isWorthwhile?.(plan));
  },

  async run(plan) {
    const side = must(await sideToWrite(plan));
    const path = plan.session.scratchFile('csv');
    try {
      return await scanWritten(plan, side, path);
    } catch {
      // The disk may be full. The join will say what is wrong with the rows, if anything is.
      plan.session.signal.throwIfAborted();
      return undefined;
    } finally {
      await rm(path, { force: true });
    }
  },
};

/** The side that is not delimited text, if the other is. */
async function sideToWrite(plan: Plan): Promise<Side | undefined> {
  const isText = await Promise.all(SIDES.map(async (side) => (await bytesOf(plan, side)) !== undefined));
  return isText[0] === isText[1] ? undefined : SIDES[isText.indexOf(false)];
}

async function scanWritten(plan: Plan, side: Side, path: string): Promise<Prefiltered | undefined> {
  const { bytes, count } = await write(plan, side, path);
  const sources = { ...plan.sources, [side]: { ...plan.sources[side], bytes: async () => bytes } };
  const found = await sameCells.run({ ...plan, sources });
  // The scan takes a row of empty cells for no record, and here it is one.
  if (!found || found.equalPairs + (found.pairs?.count ?? 0) + found.remaining.size[side] !== count) return undefined;
  // The lines of the written file are not the source's rows.
  return { ...found, remaining: { ...found.remaining, withEveryColumn: [otherSide(side)] } };
}

/** Each column keeps its place, and the delimiter is the other side's, so that equal rows may be equal lines. */
async function write(plan: Plan, side: Side, path: string): Promise<{ bytes: DelimitedBytes; count: number }> {
  const { session, sources, fields, shown, toScan } = plan;
  const { columns } = sources[side];
  const { delimiter } = must(await bytesOf(plan, otherSide(side)));
  const needed = new Set([
    ...fields.map(({ column }) => column.index[side]),
    ...shownIndexes(shown, side),
    ...toScan[side],
  ]);
  const texts = columns.map((column, index) => (needed.has(index) ? cellText(cell(index), column) : sql`null`));
  const rows = (await (await plan.input()).rows())[side];
  const written = await session.one<{ Count: string }>(
    sql`copy (select ${list(texts)} from ${rows}) to ${path} (format csv, header false, delimiter ${delimiter})`,
    MATCHING,
  );
  const bytes = { path, start: 0, end: (await stat(path)).size, firstLine: 1, delimiter, width: columns.length };
  return { bytes, count: Number(written.Count) };
}
