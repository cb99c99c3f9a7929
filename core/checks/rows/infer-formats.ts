import { must } from '../../base/errors.ts';
import type { Session } from '../../base/session.ts';
import { type Both, SIDES } from '../../base/sides.ts';
import type { MappedColumn } from '../../mapping/mapping.ts';
import { readWhole, type Source } from '../../sources/source.ts';
import { doubtfulCells, surveyAsNeeded } from '../../sources/survey.ts';
import { ambiguityError } from '../../values/settle.ts';
import { type ColumnReadings, type OpenChoice, readColumn, tellingColumns } from './formats.ts';

/** How each side of some columns is read, from a survey of whole columns. For work that is not a row comparison. */
export function settleReadings(
  session: Session,
  sources: Both<Source>,
  columns: readonly MappedColumn[],
): Promise<ColumnReadings[]> {
  return readWhole([sources.master, sources.compared], async () => {
    const inquiries = SIDES.map((side) => ({
      source: sources[side],
      wanted: columns.map(({ index }) => index[side]),
      telling: tellingColumns(sources[side], side, columns),
    }));
    const [master = [], compared = []] = await surveyAsNeeded(session, inquiries);
    const clues = { master, compared };
    return columns.map((column) => readColumn(column, { sources, clues, isSurveyed: () => true }, []));
  });
}

/** The error that asks for an open choice to be made, with examples from the data. */
export async function askToChoose(
  session: Session,
  sources: Both<Source>,
  { column, axis, sides }: OpenChoice,
): Promise<Error> {
  const side = must(sides.at(-1));
  const source = sources[side];
  const index = column.index[side];
  const examples = await doubtfulCells(session, await source.rows([index]), index, axis);
  return ambiguityError({ axis, label: source.label, column: must(source.columns[index]).name, side, examples });
}
