// Formats from whole columns, for work that is not a row comparison, and the question to ask if they stay ambiguous.

import { must } from '../base/errors.ts';
import type { Session } from '../base/session.ts';
import { type Both, both, SIDES } from '../base/sides.ts';
import type { MappedColumn } from '../mapping/mapping.ts';
import { readWhole, type Source } from '../sources/source.ts';
import { ambiguousCells, scanHintsAsNeeded } from '../table/scan-hints.ts';
import { ambiguityError } from '../values/infer.ts';
import { type Ambiguity, type ColumnFormat, columnFormat, hintColumns } from './formats.ts';

export function inferFormats(
  session: Session,
  sources: Both<Source>,
  columns: readonly MappedColumn[],
): Promise<ColumnFormat[]> {
  return readWhole([sources.master, sources.compared], async () => {
    const inquiries = SIDES.map((side) => ({
      source: sources[side],
      wanted: columns.map(({ index }) => index[side]),
      hintColumns: hintColumns(sources[side], side, columns),
    }));
    const [master = [], compared = []] = await scanHintsAsNeeded(session, inquiries);
    const hints = { found: { master, compared }, unscanned: both(() => new Set<number>()) };
    return columns.map((column) => columnFormat(column, sources, hints));
  });
}

/** The error that asks for an ambiguity to be resolved, with examples from the data. */
export async function askToChoose(
  session: Session,
  sources: Both<Source>,
  { column, setting, sides }: Ambiguity,
): Promise<Error> {
  const side = must(sides.at(-1));
  const source = sources[side];
  const index = column.index[side];
  const examples = await ambiguousCells(session, await source.rows([index]), index, setting);
  return ambiguityError({
    axis: setting,
    label: source.label,
    column: must(source.columns[index]).name,
    side,
    examples,
  });
}
