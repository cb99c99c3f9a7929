// Applies common settings to pairs, with progress and a list of those that did not take them.
import { type ReactNode, useEffect, useRef, useState } from 'react';
import type { Progress } from '../../core/base/session.ts';
import { counted } from '../../core/base/words.ts';
import type { CommonSettings, Configured } from '../../core/mapping/common-settings.ts';
import type { Pair } from '../../core/project/project.ts';
import { call } from '../api.ts';
import { attempt } from '../app/attempt.ts';
import { askForPasswords } from '../connections/index.ts';
import { currentProject } from '../project/store.ts';
import { Button, Dialog, Notice, ProgressBar, showDialog } from '../ui/index.ts';

interface Configuring {
  progress?: Progress;
  /** Gives nothing if it failed or was cancelled. */
  configure(pairs: Pair[], settings: CommonSettings, findKeys: boolean): Promise<Configured[] | undefined>;
}

/** Applies common settings through the core. Closing the dialog that uses it cancels the work. */
export function useConfiguring(): Configuring {
  const [progress, setProgress] = useState<Progress>();
  const controller = useRef<AbortController>(undefined);
  useEffect(() => () => controller.current?.abort(), []);
  return {
    progress,
    async configure(pairs, settings, findKeys) {
      controller.current = new AbortController();
      const { signal } = controller.current;
      const project = { ...currentProject(), pairs };
      setProgress({ stage: 'Starting' });
      const configured = await attempt(async () =>
        (await askForPasswords(project))
          ? call('tables.configure', { project, settings, findKeys }, { signal, onProgress: setProgress })
          : undefined,
      );
      setProgress(undefined);
      return signal.aborted ? undefined : configured;
    },
  };
}

export function ConfiguringProgress({ progress }: { progress?: Progress }): ReactNode {
  return (
    <div className="grow stack tight small muted">
      {progress && (
        <>
          <span className="truncate">{progress.stage}</span>
          <ProgressBar label="Reading the tables" fraction={progress.fraction} />
        </>
      )}
    </div>
  );
}

/** Lists the pairs that did not take the settings whole, if there are any. */
export async function reportExceptions(configured: Configured[]): Promise<void> {
  const exceptions = configured.filter(({ unread, unfiltered }) => unread || unfiltered);
  if (exceptions.length === 0) return;
  await showDialog((close) => (
    <Dialog
      title={`${counted(exceptions.length, 'pair needs', 'pairs need')} a look`}
      width={640}
      onClose={() => close()}
      footer={
        <Button variant="primary" onClick={() => close()}>
          Done
        </Button>
      }
    >
      {exceptions.map(({ pair, unread, unfiltered }) => (
        <Notice key={pair.id} tone={unread ? 'error' : 'warning'}>
          <strong>{pair.name}</strong>{' '}
          {unread
            ? 'could not be read. Check its key once it can.'
            : 'was not given the filter, which does not fit it.'}
          <p className="muted small">{unread ?? unfiltered}</p>
        </Notice>
      ))}
    </Dialog>
  ));
}
