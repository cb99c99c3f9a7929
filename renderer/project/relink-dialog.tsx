// The dialog that finds an imported project's files on this computer.
import { CircleCheck, Database, FileQuestion } from 'lucide-react';
import type { ReactNode } from 'react';
import { listed } from '../../core/base/words.ts';
import { call } from '../api.ts';
import { attempt } from '../app/attempt.ts';
import { ProblemView } from '../app/problem-view.tsx';
import { useCall } from '../app/use-call.ts';
import { Button, Dialog, fileName, Notice, showDialog } from '../ui/index.ts';
import { currentProject, replaceProject, useProject } from './store.ts';

async function locate(from: string, folder: boolean): Promise<void> {
  const [to] = await window.tieout.chooseFiles({ title: `Locate ${fileName(from)}`, folder });
  if (to) replaceProject(await call('projects.relink', { project: currentProject(), from, to }));
}

async function checkConnection(name: string): Promise<void> {
  await (await import('../connections/index.ts')).editConnection(name);
}

function RelinkDialog({ close }: { close(): void }): ReactNode {
  const { data: relinks, problem, reload } = useCall('projects.relinks', { project: useProject() }, { keep: true });
  return (
    <Dialog
      title="Relink"
      description="What this project needs on this computer. Once you locate one file, others that are beside it follow."
      width={600}
      onClose={close}
      footer={
        <Button variant="primary" onClick={close}>
          Done
        </Button>
      }
    >
      {problem && <ProblemView problem={problem} onRetry={reload} />}
      {relinks?.every(({ kind }) => kind !== 'file') && (
        <Notice tone="passed" icon={CircleCheck}>
          Every file is in place.
        </Notice>
      )}
      {relinks?.map((relink) =>
        relink.kind === 'file' ? (
          <Notice
            key={relink.path}
            tone="warning"
            icon={FileQuestion}
            action={
              <>
                {!/\.\w+$/.test(relink.path) && (
                  <Button size="small" onClick={() => attempt(() => locate(relink.path, true))}>
                    Locate folder…
                  </Button>
                )}
                <Button
                  size="small"
                  aria-label={`Locate ${fileName(relink.path)}`}
                  onClick={() => attempt(() => locate(relink.path, false))}
                >
                  Locate…
                </Button>
              </>
            }
          >
            <strong>{fileName(relink.path)}</strong> was not found
            {relink.usedBy.length > 0 && `, for ${listed(relink.usedBy)}`}.<p className="muted small">{relink.path}</p>
          </Notice>
        ) : (
          <Notice
            key={relink.name}
            icon={Database}
            action={
              <Button size="small" onClick={() => attempt(() => checkConnection(relink.name))}>
                Check…
              </Button>
            }
          >
            <strong>{relink.name}</strong> is a connection. Passwords never travel with a project.
          </Notice>
        ),
      )}
    </Dialog>
  );
}

/** Lists the open project's missing files and its connections, with a way to fix each. */
export function showRelinks(): Promise<void> {
  return showDialog((close) => <RelinkDialog close={() => close()} />);
}
