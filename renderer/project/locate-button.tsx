import type { ReactNode } from 'react';
import { attempt } from '../app/attempt.ts';
import { useCall } from '../app/use-call.ts';
import { Button } from '../ui/index.ts';
import { withPairs } from './cut-down.ts';
import { showRelinks } from './relink-dialog.tsx';
import { currentProject, type OpenPair, useProject } from './store.ts';

/** Offers to find a pair's files, if any is missing. */
export function LocateButton({ pair, onLocated }: { pair: OpenPair; onLocated?(): unknown }): ReactNode {
  const { data: relinks } = useCall('projects.relinks', { project: withPairs(useProject(), [pair]) }, { keep: true });
  const locate = async (): Promise<void> => {
    const before = currentProject();
    await showRelinks();
    if (currentProject() !== before) onLocated?.();
  };
  return (
    relinks?.some(({ kind }) => kind === 'file') && (
      <Button size="small" className="problem-link" onClick={() => attempt(locate)}>
        Locate the file…
      </Button>
    )
  );
}
