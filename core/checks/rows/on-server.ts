import type { Session } from '../../base/session.ts';
import { bothAsync, SIDES } from '../../base/sides.ts';
import type { Server } from '../../sources/source.ts';
import type { Comparison, ComparisonRequest } from './comparison.ts';
import { equalRowsFail, SMALL_ROWS } from './plan.ts';

/** If the count cannot be had, reading the rows will say why. */
async function isSmall(server: Server): Promise<boolean> {
  const counted = await server
    .query(`select count(*) from (select 1 as one from ${server.from} limit ${SMALL_ROWS}) as head`)
    .catch(() => []);
  return Number(counted[0]?.[0] ?? 0) < SMALL_ROWS;
}

/**
 * Has a server that holds both sides set the equal pairs aside, and judges the rest with `compare`. Gives nothing if
 * that is not sure to be the same, or if the equal pairs are wanted.
 */
export async function compareByServer(
  session: Session,
  request: ComparisonRequest,
  compare: (request: ComparisonRequest) => Promise<Comparison>,
): Promise<Comparison | undefined> {
  const { sources, columns, keepEqual } = request;
  const [master, compared] = SIDES.map((side) => sources[side].server);
  if (!master || !compared || keepEqual === 'always' || equalRowsFail(request)) return undefined;
  const { planSift, siftOnServer } = await import('../../sources/databases/prefilter.ts');
  if (!planSift(sources, columns)) return undefined;
  if (keepEqual === 'small') {
    const small = await bothAsync((side) => isSmall(side === 'master' ? master : compared));
    if (small.master && small.compared) return undefined;
  }
  const sifted = await siftOnServer(session, sources, columns);
  if (!sifted) return undefined;
  const comparison = await compare({ ...request, sources: sifted.sources, keepEqual: 'never' });
  const rows = { ...comparison.rows };
  for (const count of [...SIDES, 'passed'] as const) rows[count] += sifted.equalPairs;
  return { ...comparison, rows, route: sifted.note };
}
