// What the runners of all tests but Compare rows and the monitors have in common.

import { must } from '../base/errors.ts';
import { SIDES } from '../base/sides.ts';
import { checkedSide } from '../catalogue/checked-side.ts';
import { refuseFaults } from '../catalogue/faults.ts';
import { findKind } from '../catalogue/registry.ts';
import type { Test } from '../project/project.ts';
import { userSqlError } from '../user-sql/parse.ts';
import type { Lazy } from './lazy.ts';
import { sidesOnServer } from './metrics/read.ts';
import type { Outcome } from './outcome.ts';
import type { PairContext, Runner } from './test-kind.ts';
import { softened, withAccepted } from './verdict.ts';

/** `plan` asks for what the test needs from the shared scans, and gives the rest of its work. */
export function planned<T extends Test>(plan: (test: T, context: PairContext) => Promise<Lazy<Outcome>>): Runner<T> {
  const planOf = (test: T, context: PairContext): Promise<Lazy<Outcome>> =>
    context.sharedBy('plan', test, async () => {
      refuseFaults(test, context.scope);
      return plan(test, context);
    });
  return {
    prepare: async (test, context) => void (await planOf(test, context)),
    run: async (test, context) => {
      const { name, datasets } = must(findKind(test.type));
      const finish = await planOf(test, context);
      const found = await finish().catch((error) => {
        throw userSqlError(error, name);
      });
      const outcome = await withAccepted(test, context, found);
      const status = softened(outcome.status, test);
      const onServer = sidesOnServer(context, datasets === 2 ? SIDES : [checkedSide(context.pair, test.on)]);
      // Some of none is infinite, which no decimal says.
      const measure = outcome.measure?.endsWith('Infinity') ? undefined : outcome.measure;
      return { ...outcome, status, measure, ...(onServer.length > 0 && { details: { ...outcome.details, onServer } }) };
    },
  };
}

/** The runner of a test that takes no part in the shared scans. */
export function direct<T extends Test>(run: Runner<T>['run']): Runner<T> {
  return planned(async (test, context) => () => run(test, context));
}
