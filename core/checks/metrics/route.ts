// Notes which sides were measured on their servers.
import type { Side } from '../../base/sides.ts';
import { alreadyLoaded, type Source } from '../../sources/source.ts';
import type { PairContext } from '../test-kind.ts';

const answered = (): Map<Side, Source> => new Map();

export function noteServerAnswer(context: PairContext, side: Side, source: Source): void {
  context.shared(answered).set(side, source);
}

/** Those of the sides whose servers have done all the measuring so far, so that none of their rows was fetched. */
export function sidesOnServer(context: PairContext, sides: readonly Side[]): Side[] {
  return sides.filter((side) => {
    const source = context.shared(answered).get(side);
    return source !== undefined && !alreadyLoaded(source);
  });
}
