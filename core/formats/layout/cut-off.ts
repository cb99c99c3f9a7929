// Looks for more records below the end that `lastRow` or `range` sets, since a longer file may have replaced the one that it suited.
import type { Dataset } from '../../project/dataset.ts';
import { withOpenEnd } from '../../project/next-file.ts';
import type { LeftOut } from '../../sources/left-out.ts';
import type { Cells } from '../stage.ts';
import type { Line } from './header.ts';
import { type RepeatableHeader, repeatsHeader } from './header-repeats.ts';
import { type Region, RowDigest, sampleOf } from './left-out-rows.ts';
import { filledCells, isFigure } from './shapes.ts';
import { END_ROWS, isNote, looksLikeRecord } from './table-end.ts';

const fullness = (cells: Cells): number => filledCells(cells).length;

/** Whether a row has names over a row with figures, and is not the table's own header on a new page. */
function headsAnotherTable(cells: Cells, next: Cells, header: RepeatableHeader | undefined): boolean {
  if (header && repeatsHeader(cells, header)) return false;
  // A digit anywhere, as in a code, may mean a record whose figures are missing.
  return !/\d/.test(cells.join('')) && next.some(isFigure) && fullness(cells) >= fullness(next);
}

/** The position of the first row that goes on from the records `above`, or -1. */
function findNextRecord(below: readonly Line[], above: readonly Cells[], header: RepeatableHeader | undefined): number {
  const sparsest = above.length > 0 ? Math.min(...above.map(fullness)) : 0;
  for (const [index, line] of below.entries()) {
    const { cells, afterBlank } = line;
    const isSetApart = index > 0 || afterBlank;
    if (isSetApart && headsAnotherTable(cells, below[index + 1]?.cells ?? [], header)) break;
    // After a blank row, a subtotal or a heading, a few words are more likely a note.
    const mayBeNote = isNote(line) || (fullness(cells) < sparsest && !cells.some(isFigure));
    if (looksLikeRecord(cells, above) && !(isSetApart && mayBeNote)) return index;
  }
  return -1;
}

/** Takes the rows below the end as they are read, in memory that does not grow with them. */
export class CutOff {
  readonly #first: Line[] = [];
  readonly #digest = new RowDigest();
  #last = 0;

  add(line: Line): void {
    if (this.#first.length < END_ROWS) this.#first.push(line);
    this.#digest.add(line.cells);
    this.#last = line.number;
  }

  /** An entry if the records seem to go on. `above` are the last of them. */
  finish(
    above: readonly Line[],
    { header, where }: { header?: RepeatableHeader; where: Region['where'] },
    { lastRow, range }: Dataset,
  ): LeftOut[] {
    const records = above.map(({ cells }) => cells);
    const start = findNextRecord(this.#first, records, header);
    if (start < 0) return [];
    const rows = this.#first.slice(start);
    const digest = this.#digest.finish();
    const settings = { ...(lastRow ? { lastRow: this.#last } : {}), ...(range ? { range: withOpenEnd(range) } : {}) };
    return [
      {
        kind: 'footer-records',
        // Named by its content, so that leaving it out on purpose does not cover next month's rows.
        part: `cut-off:${digest.slice(0, 8)}`,
        where: where(rows[0]?.number ?? this.#last, this.#last),
        why: 'the records seem to go on after the last row that is set',
        by: 'setting',
        sample: sampleOf(rows.map(({ cells }) => cells)),
        digest,
        compare: { as: 'rows', settings },
      },
    ];
  }
}
