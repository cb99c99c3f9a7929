import type { Session } from '../base/session.ts';
import { AXES, type Axis, MARK_AXIS, ORDER_AXIS } from '../values/clues.ts';
import { type Choice, plainReading, type Reading } from '../values/reading.ts';
import { presume, settle } from '../values/settle.ts';
import type { Source } from './source.ts';
import { showingOf, surveyAsNeeded, untypedColumns, zoneOf } from './survey.ts';

/** How the columns of one source are read, by position, when there is no other side to follow. */
export interface Settled {
  readingOf(index: number): Reading;
  /** The question, decimal mark or date order, that some of the column's cells turn on and nothing answers. */
  openAxis(index: number): Axis | undefined;
}

/** Settles the decimal mark and the date order of some columns, from their own cells and then from the rest. */
export async function settleAlone(session: Session, source: Source, among: readonly number[]): Promise<Settled> {
  const [clues = []] = await surveyAsNeeded(session, [{ source, wanted: among, telling: untypedColumns(source) }]);
  const choose = <T extends string>(axis: Axis<T>, index: number): Choice<T> | undefined => {
    const showing = showingOf(axis, source, clues, index);
    return settle(axis, showing) ?? presume(axis, showing);
  };
  return {
    readingOf: (index) => ({
      ...plainReading('auto'),
      zone: zoneOf(source),
      decimalMark: choose(MARK_AXIS, index) ?? { value: '.', fixed: false },
      dateOrder: choose(ORDER_AXIS, index) ?? { value: 'dmy', fixed: false },
    }),
    openAxis: (index) => AXES.find((axis) => (clues[index] ?? 0) & axis.doubt && !choose(axis, index)),
  };
}
