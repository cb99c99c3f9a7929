// The calls behind the Match screen. The window keeps decisions and notes in its project; these change nothing.
import * as z from 'zod';
import { Session } from '../base/session.ts';
import type { MatchTest } from '../catalogue/entries/match.ts';
import { readTypedAmount } from '../matching/read/typed-amount.ts';
import { groupQuerySchema, listGroups, OPEN_ORDERS, openRows } from '../results/match/browse.ts';
import { carriedForward } from '../results/match/carry.ts';
import type { OpenResult } from '../results/open-result.ts';
import { endpoint } from './endpoint.ts';
import { address, ofNotedResult } from './results.ts';

/** The ids of the decisions that the run knew. The window allows for later ones itself. */
const decidedIn = ({ test }: OpenResult): string[] => ((test as MatchTest).decisions ?? []).map(({ id }) => id);

export const matchingEndpoints = {
  'match.open': ofNotedResult(
    address.extend({ search: z.string(), order: z.enum(OPEN_ORDERS) }),
    async (open, { search, order }) => ({
      ...(await openRows(open, search, order)),
      decided: decidedIn(open),
    }),
  ),
  'match.groups': ofNotedResult(address.extend(groupQuerySchema.shape), async (open, query) => ({
    ...(await listGroups(open, query)),
    decided: decidedIn(open),
  })),
  /** A balance as it was typed, as a plain decimal. */
  'match.balance': endpoint(z.object({ text: z.string() }), ({ text }, { signal }) =>
    Session.with({ signal }, (session) => readTypedAmount(session, text)),
  ),
  /** What the next period takes in, if this one is closed under that name. */
  'match.carry': ofNotedResult(address.extend({ period: z.string().min(1) }), (open, { period }) =>
    carriedForward(open, period),
  ),
};
