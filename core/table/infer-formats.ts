// Infers the formats of one source's columns.

import type { Session } from '../base/session.ts';
import type { Source } from '../sources/source.ts';
import { type Choice, plainReading, type Reading } from '../values/cell-format.ts';
import { AXES, type Axis, holdsDates, MARK_AXIS, ORDER_AXIS, SIDE_AXIS } from '../values/hints.ts';
import { presume, type Showing, settle } from '../values/infer.ts';
import { showingOf, surveyAsNeeded, untypedColumns, zoneOf } from './scan-hints.ts';

/** How the columns of one source are read, by position, when there is no other side to follow. */
export interface Settled {
  readingOf(index: number): Reading;
  /** The format setting that some of the column's cells turn on and nothing answers. */
  openAxis(index: number): Axis | undefined;
}

/** Settles the decimal mark and the date order of some columns, from their own cells and then from the rest. */
export async function settleAlone(session: Session, source: Source, among: readonly number[]): Promise<Settled> {
  const [clues = []] = await surveyAsNeeded(session, [{ source, wanted: among, telling: untypedColumns(source) }]);
  const expected = (index: number): 'number' | 'date' | undefined => source.columns[index]?.expected;
  const showingAt = <T extends string>(axis: Axis<T>, index: number): Showing<T> =>
    showingOf(axis, source, clues, index, expected(index) === 'date');
  const choose = <T extends string>(axis: Axis<T>, index: number): Choice<T> | undefined => {
    const showing = showingAt(axis, index);
    return settle(axis, showing) ?? presume(axis, showing);
  };
  return {
    readingOf: (index) => ({
      ...plainReading(source.columns[index]?.type === 'number' || expected(index) === 'number' ? 'number' : 'auto'),
      dashedDates: expected(index) === 'date' || holdsDates(clues[index]),
      negativeSide: choose(SIDE_AXIS, index) ?? { value: 'cr', fixed: false },
      zone: zoneOf(source),
      decimalMark: choose(MARK_AXIS, index) ?? { value: '.', fixed: false },
      dateOrder: choose(ORDER_AXIS, index) ?? { value: 'dmy', fixed: false },
    }),
    openAxis: (index) =>
      AXES.find((axis) => showingAt(axis, index).column & (clues[index] ?? 0) & axis.doubt && !choose(axis, index)),
  };
}
