// Saves a file that the core writes, with a way to cancel if that takes long.
import { attempt } from '../../app/attempt.ts';
import { askWhereToSave, type FileKind, toastSaved } from '../../app/save-as.ts';
import { Button, Dialog, fileName, ProgressBar, showDialog } from '../../ui/index.ts';

const PATIENCE_MS = 400;

/** Does work that may take long. If it does, a dialog says so and offers to cancel it. */
export async function whileWaiting<T>(
  title: string,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T | undefined> {
  const controller = new AbortController();
  const working = attempt(() => work(controller.signal));
  const cancel = (): void => controller.abort();
  const timer = setTimeout(showDialog, PATIENCE_MS, (close: () => void) => {
    void working.then(() => close());
    return (
      <Dialog title={title} width={380} onClose={cancel} footer={<Button onClick={cancel}>Cancel</Button>}>
        <ProgressBar label={title} />
      </Dialog>
    );
  });
  return working.finally(() => clearTimeout(timer));
}

/** Asks where to save, lets `write` do it, and says what it gives back. */
export async function saveFile(
  name: string,
  kind: FileKind,
  write: (path: string, signal: AbortSignal) => Promise<string>,
): Promise<void> {
  const path = await askWhereToSave(name, kind);
  const done = path && (await whileWaiting(`Writing ${fileName(path)}`, (signal) => write(path, signal)));
  if (done) toastSaved(`${done} to ${fileName(path)}.`, path);
}
