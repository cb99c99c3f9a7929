// Infers the formats of one source's columns.

import type { Session } from '../base/session.ts';
import type { Source } from '../sources/source.ts';
import { type CellFormat, type Choice, plainFormat } from '../values/cell-format.ts';
import {
  DATE_ORDER,
  DECIMAL_MARK,
  FORMAT_SETTINGS,
  type FormatSetting,
  holdsDates,
  NEGATIVE_SIDE,
} from '../values/hints.ts';
import { assume, infer, type SettingHints } from '../values/infer.ts';
import { scanHintsAsNeeded, settingHints, untypedColumns, zoneOf } from './scan-hints.ts';

/** How the columns of one source are read, by position, when there is no other side to follow. */
export interface InferredFormats {
  formatOf(index: number): CellFormat;
  /** The format setting that some of the column's cells turn on and nothing answers. */
  ambiguousSetting(index: number): FormatSetting | undefined;
}

/** Settles the decimal mark and the date order of some columns, from their own cells and then from the rest. */
export async function inferFormats(
  session: Session,
  source: Source,
  among: readonly number[],
): Promise<InferredFormats> {
  const [clues = []] = await scanHintsAsNeeded(session, [
    { source, wanted: among, hintColumns: untypedColumns(source) },
  ]);
  const expected = (index: number): 'number' | 'date' | undefined => source.columns[index]?.expected;
  const settingHintsAt = <T extends string>(axis: FormatSetting<T>, index: number): SettingHints<T> =>
    settingHints(axis, source, clues, index, expected(index) === 'date');
  const choose = <T extends string>(axis: FormatSetting<T>, index: number): Choice<T> | undefined => {
    const showing = settingHintsAt(axis, index);
    return infer(axis, showing) ?? assume(axis, showing);
  };
  return {
    formatOf: (index) => ({
      ...plainFormat(source.columns[index]?.type === 'number' || expected(index) === 'number' ? 'number' : 'auto'),
      dashedDates: expected(index) === 'date' || holdsDates(clues[index]),
      negativeSide: choose(NEGATIVE_SIDE, index) ?? { value: 'cr', fixed: false },
      zone: zoneOf(source),
      decimalMark: choose(DECIMAL_MARK, index) ?? { value: '.', fixed: false },
      dateOrder: choose(DATE_ORDER, index) ?? { value: 'dmy', fixed: false },
    }),
    ambiguousSetting: (index) =>
      FORMAT_SETTINGS.find(
        (axis) =>
          settingHintsAt(axis, index).column & (clues[index] ?? 0) & axis.ambiguousHints && !choose(axis, index),
      ),
  };
}
