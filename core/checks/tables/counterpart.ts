// How a column is read can depend on the one that it is compared with: its partner.
import { must } from '../../base/errors.ts';
import { type Both, both, bothAsync, otherSide } from '../../base/sides.ts';
import type { SourceColumn } from '../../sources/source.ts';
import type { Reading } from '../../values/cell-format.ts';
import { floatsOf } from '../../values/floats.ts';
import type { PairContext } from '../test-kind.ts';
import { columnIndex, pairingOf } from './columns.ts';
import type { Subject } from './test-input.ts';

/** The subjects of a test that names the column of each, whatever the pair's mapping says. */
export async function facing(
  context: PairContext,
  subjects: Both<Subject>,
  names: Both<string>,
): Promise<Both<Subject>> {
  const index = await bothAsync((side) => columnIndex(context, subjects[side], names[side]));
  return both((side) => {
    const { source } = subjects[otherSide(side)];
    return { ...subjects[side], against: source, partner: source.columns[index[otherSide(side)]] };
  });
}

export async function partnerOf(
  context: PairContext,
  { source, side, against, partner }: Subject,
  index: number,
): Promise<Pick<SourceColumn, 'type'> | undefined> {
  if (partner || !side) return partner;
  const own = must(source.columns[index]).name;
  // A pair of one dataset has no mapping, and its baseline has the dataset's own names.
  const other =
    context.pair.compared === undefined ? own : (await pairingOf(context, side, own))?.names[otherSide(side)];
  return against?.columns.find(({ name }) => name === other);
}

/** How a column's numbers must be taken to agree with a partner that holds fewer digits: a sheet's, or a REAL. */
export async function floatsAt(context: PairContext, subject: Subject, index: number): Promise<Reading['floats']> {
  const { type } = must(subject.source.columns[index]);
  const partner = await partnerOf(context, subject, index);
  if (!partner) return 'shortest';
  const floats = floatsOf({
    master: { type },
    compared: { ...partner, spreadsheet: subject.against?.spelling.spreadsheet },
  });
  return floats === 'real' && type === 'real' ? 'shortest' : floats;
}

/** Whether the empty string counts as null in a column, by the formats involved or the user's word. */
export async function emptyIsNull(context: PairContext, subject: Subject, index: number): Promise<boolean> {
  const { source, side, against } = subject;
  const pairing = await pairingOf(context, side, must(source.columns[index]).name);
  const chosen = pairing?.setting.emptyIsNull ?? context.pair.emptyIsNull;
  return Boolean(source.spelling.emptyIsNull || against?.spelling.emptyIsNull || chosen);
}
