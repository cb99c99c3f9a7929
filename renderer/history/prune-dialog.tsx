// The dialog that deletes older runs.
import { type ReactNode, useState } from 'react';
import { counted } from '../../core/base/words.ts';
import { call } from '../api.ts';
import { attempt } from '../app/attempt.ts';
import { useCall } from '../app/use-call.ts';
import { Button, Dialog, Field, formatBytes, Input, Notice, toast } from '../ui/index.ts';

export function PruneDialog({ projectId, close }: { projectId: string; close(): void }): ReactNode {
  const [typed, setTyped] = useState('10');
  const keep = /^\d{1,6}$/.test(typed.trim()) ? Number(typed) : undefined;
  const { data: doomed, loading } = useCall(
    'runs.prune',
    keep === undefined ? null : { projectId, keep, preview: true },
    { keep: true },
  );
  const prune = async (): Promise<void> => {
    if (keep === undefined) return;
    const { runs, bytes } = await call('runs.prune', { projectId, keep });
    toast(`Deleted ${counted(runs, 'run')}, and freed ${formatBytes(bytes)}.`);
    close();
  };
  return (
    <Dialog
      title="Prune history"
      description="Deletes older runs with their evidence. Signed runs always stay, and so does each test’s latest result unless you keep no run. Monitors learn from past runs, and start training again if too few are left."
      onClose={close}
      footer={
        <>
          <Button onClick={close}>Cancel</Button>
          <Button variant="danger" disabled={loading || !doomed?.runs} onClick={() => attempt(prune)}>
            Delete {counted(doomed?.runs ?? 0, 'run')}
          </Button>
        </>
      }
    >
      <Field label="Newest runs to keep" error={keep === undefined ? 'Type a whole number.' : undefined}>
        <Input inputMode="numeric" value={typed} onChange={setTyped} />
      </Field>
      {doomed && (
        <Notice tone={doomed.runs > 0 ? 'warning' : 'neutral'}>
          {doomed.runs > 0
            ? `This frees ${formatBytes(doomed.bytes)}, and cannot be undone.`
            : 'There is no run to delete.'}
        </Notice>
      )}
    </Dialog>
  );
}
