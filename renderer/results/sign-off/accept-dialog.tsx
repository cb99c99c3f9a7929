// The dialog that accepts the differences in view.
import { type ReactNode, useState } from 'react';
import { counted } from '../../../core/base/words.ts';
import type { View } from '../../../core/results/browse/view.ts';
import { call } from '../../api.ts';
import { useCall } from '../../app/use-call.ts';
import { followAcceptances } from '../../running/store.ts';
import { Field, Input, Notice, showDialog, toast } from '../../ui/index.ts';
import type { Exploration } from '../exploration.ts';
import { StatementDialog } from './statement-dialog.tsx';

interface Props extends Pick<Exploration, 'address' | 'result' | 'layout'> {
  view: View;
  what: string;
  onClose(): void;
}

function AcceptDialog({ address, result, layout, view, what, onClose }: Props): ReactNode {
  const [expires, setExpires] = useState('');
  const { data: open, problem } = useCall('results.acceptable', { ...address, view });
  const column = layout.columns[view.cause?.column ?? view.differsIn ?? -1]?.name;
  const accept = async (by: string, why: string): Promise<void> => {
    const acceptance = await call('results.accept', { ...address, view, by, why, what, expires: expires || undefined });
    followAcceptances(address.runId, result.pairId, (held) => [
      ...held.filter(({ id }) => id !== acceptance.id),
      acceptance,
    ]);
    toast(`Accepted ${column ? `${column} in ` : ''}${counted(acceptance.rows, 'row')}.`, { status: 'passed' });
  };
  return (
    <StatementDialog
      title="Accept differences"
      description={what}
      label="Why they are acceptable"
      required
      action={open ? `Accept ${counted(open.rows, 'row')}` : 'Accept'}
      disabled={!open?.rows}
      onSubmit={accept}
      onClose={onClose}
    >
      <Field label="Until (optional)">
        <Input type="date" value={expires} onChange={setExpires} max="9999-12-31" />
      </Field>
      {problem && <Notice tone="error">{problem.message}</Notice>}
      {open?.rows === 0 && <Notice>These rows have no difference left to accept.</Notice>}
      <p className="muted small">
        This covers only these rows with these values, in later runs too. A row reopens if either value changes.
        {column && ` Differences outside ${column} stay open.`}
      </p>
    </StatementDialog>
  );
}

/** Asks who accepts the mismatches of a view, and why. `what` describes them for the record. */
export function acceptView({ address, result, layout }: Exploration, view: View, what: string): Promise<void> {
  return showDialog((close) => (
    <AcceptDialog address={address} result={result} layout={layout} view={view} what={what} onClose={() => close()} />
  ));
}
