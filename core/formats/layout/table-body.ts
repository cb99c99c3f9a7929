// Takes the rows under a header as they are read, stages the records, and keeps a list of the rest.
import type { LeftOut } from '../../sources/left-out.ts';
import { type Cells, Stage, stagedRelation } from '../stage.ts';
import type { FileRequest } from '../table.ts';
import { verifyTotal } from './control-total.ts';
import { CutOff } from './cut-off.ts';
import type { Line } from './header.ts';
import { describeRepeats, type RepeatableHeader, repeatsHeader } from './header-repeats.ts';
import { LeftOutRows, type Region } from './left-out-rows.ts';
import { describeFooter, describeNotes, END_ROWS, splitEnd } from './table-end.ts';

/** What a format's reader does with the rows. */
export interface BodyReader<Row extends Line> {
  header?: RepeatableHeader;
  where: Region['where'];
  nameOf(column: number): string;
  /** The row as part of the table, or nothing if the reader has dealt with it otherwise. `above` are the last records. */
  admit?(row: Row, above: readonly Row[]): Row | undefined;
  /** Sees each record as it is staged. */
  onRecord?(row: Row): void;
}

export class TableBody<Row extends Line> {
  /** The rows that have been admitted, of which the last few may still turn out not to be records. */
  count = 0;
  readonly records: Stage;
  /** The rows below the end that `lastRow` or `range` sets. A reader that stops at the end of a range adds those itself. */
  readonly cutOff = new CutOff();
  readonly #file: FileRequest;
  readonly #reader: BodyReader<Row>;
  readonly #pastLastRow: LeftOutRows;
  readonly #footer: Row[] = [];
  #end: Row[] = [];
  #repeats = 0;

  constructor(file: FileRequest, reader: BodyReader<Row>) {
    this.#file = file;
    this.#reader = reader;
    this.records = new Stage(file.session);
    this.#pastLastRow = new LeftOutRows({
      part: 'below',
      by: 'setting',
      position: 'after the last row',
      where: reader.where,
    });
  }

  add(row: Row): void {
    const { lastRow = Number.POSITIVE_INFINITY, footerRows = 0 } = this.#file.dataset;
    if (row.number > lastRow) {
      this.#pastLastRow.add(row);
      this.cutOff.add(row);
    } else if (footerRows === 0) this.#admit(row);
    else if (this.#footer.push(row) > footerRows) this.#admit(this.#footer.shift() as Row);
  }

  #admit(row: Row): void {
    const { header, admit } = this.#reader;
    if (header && repeatsHeader(row.cells, header)) {
      this.#repeats++;
      return;
    }
    const admitted = admit ? admit(row, this.#end) : row;
    if (!admitted) return;
    this.count++;
    if (this.#end.push(admitted) > END_ROWS) this.#keep(this.#end.shift() as Row);
  }

  #keep(row: Row): void {
    this.records.add(row.cells, row.number);
    this.#reader.onRecord?.(row);
  }

  /** Ends the reading part of the way through the table, so that the rows that are held are records. */
  stop(): LeftOut[] {
    for (const row of this.#end.splice(0)) this.#keep(row);
    return describeRepeats(this.#reader.header, this.#repeats);
  }

  /** Ends the reading at the end of the file. Gives all that was left out below the header. */
  async finish(): Promise<LeftOut[]> {
    const bySetting = [
      ...describeFooter(this.#footer, this.#end, this.#reader.where),
      ...this.cutOff.finish(this.#end, this.#reader, this.#file.dataset),
      ...this.#pastLastRow.finish(),
    ];
    if (this.#file.dataset.keepAllRows) return [...this.stop(), ...bySetting];
    const { records, total, notes } = splitEnd(this.#end);
    this.#end = records;
    const last: Cells[] = records.map(({ cells }) => cells);
    const repeats = this.stop();
    const width = Math.max(total?.line.cells.length ?? 0, last.at(-1)?.length ?? 0);
    const relation = stagedRelation(this.records.finish(), [...Array(width).keys()]);
    const { nameOf } = this.#reader;
    const verified = total && (await verifyTotal(this.#file, total.row, { relation, width, last, nameOf }));
    if (total && !verified) this.#keep(total.line);
    return [...repeats, ...(verified ? [verified] : []), ...describeNotes(notes), ...bySetting];
  }
}
