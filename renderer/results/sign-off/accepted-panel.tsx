// The side panel's list of acceptances, from which one can be withdrawn.
import { BadgeCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { counted, grouped } from '../../../core/base/words.ts';
import type { AcceptanceUse } from '../../../core/results/sign-off/acceptances.ts';
import { call } from '../../api.ts';
import { attempt } from '../../app/attempt.ts';
import { followAcceptances } from '../../running/store.ts';
import { Badge, Button, confirm, EmptyState, formatMoment, Loading, Notice } from '../../ui/index.ts';
import { type Exploration, useExploration } from '../exploration.ts';
import { useRunCall } from '../use-run-call.ts';

async function withdraw({ address, result }: Exploration, { id, what }: AcceptanceUse): Promise<void> {
  const message = `${what}. These differences will count again, in this run and later ones.`;
  if (!(await confirm({ title: 'Withdraw this acceptance?', message, action: 'Withdraw' }))) return;
  await call('results.withdraw', { ...address, id });
  followAcceptances(address.runId, result.pairId, (held) => held.filter((acceptance) => acceptance.id !== id));
}

export function AcceptedPanel(): ReactNode {
  const exploration = useExploration();
  const { address, view, show, canAccept } = exploration;
  const { data, problem } = useRunCall('results.acceptances', address);
  if (problem) return <Notice tone="error">{problem.message}</Notice>;
  if (!data) return <Loading />;
  if (data.acceptances.length === 0) {
    return (
      <EmptyState icon={BadgeCheck} title="Nothing is accepted">
        {canAccept &&
          'Accept rows from the grid, or all the rows of a cause. They stay in view, but stop counting as failed.'}
      </EmptyState>
    );
  }
  return data.acceptances.toReversed().map((acceptance) => {
    const { id, what, why, by, at, expires, expired, covers, rows } = acceptance;
    return (
      <section key={id} className="results-note results-wrap" aria-label={what} data-on={view.acceptance === id}>
        <strong>{why}</strong>
        <p>{what}</p>
        <p className="muted">
          {by}, {formatMoment(at)}
          {expires && !expired && `, until ${expires}`}
        </p>
        <div className="row">
          {expired && <Badge tone="warning">Expired after {expires}</Badge>}
          {!expired && covers === 0 && <span className="muted">Covers no row of this run</span>}
          {covers > 0 && (
            <button
              type="button"
              className="link"
              onClick={() => show(view.acceptance === id ? {} : { acceptance: id })}
            >
              Covers {covers < rows && `${grouped(covers)} of its `}
              {counted(Math.max(rows, covers), 'row')}
            </button>
          )}
          <span className="grow" />
          {canAccept && (
            <Button size="small" variant="ghost" onClick={() => attempt(() => withdraw(exploration, acceptance))}>
              Withdraw
            </Button>
          )}
        </div>
      </section>
    );
  });
}
