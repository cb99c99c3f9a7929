// Opening and exporting a signed pack.
import type { ReactNode } from 'react';
import { call } from '../../api.ts';
import { navigate } from '../../app/navigation.ts';
import { Button, Dialog, showDialog } from '../../ui/index.ts';
import { saveFile, whileWaiting } from '../export/save-file.tsx';
import type { ShownRun } from '../use-run-call.ts';

const PACK = { name: 'Signed pack', extension: 'tieoutpack' };

/** Checks a signed pack and shows its run, read-only. With no path, it asks for one. */
export async function openPack(given?: string): Promise<void> {
  const filters = [{ name: PACK.name, extensions: [PACK.extension] }];
  const path = given ?? (await window.tieout.chooseFiles({ title: 'Open a signed pack', filters }))[0];
  const runId =
    path && (await whileWaiting('Checking the pack', (signal) => call('results.openPack', { path }, { signal })));
  if (runId) navigate({ screen: 'run', runId });
}

export function savePack({ id, name, asOf }: ShownRun): Promise<void> {
  return saveFile(`${name} ${asOf.slice(0, 10)}`, PACK, async (path, signal) => {
    const checksum = await call('results.pack', { runId: id, path }, { signal });
    void showChecksum(checksum);
    return 'Wrote the signed pack';
  });
}

export function Checksum({ checksum }: { checksum: string }): ReactNode {
  return <code className="results-checksum">{checksum}</code>;
}

function showChecksum(checksum: string): Promise<void> {
  return showDialog((close) => (
    <Dialog
      title="The pack’s checksum"
      description="Tieout shows it to whoever opens the pack. Send it by another route, so that they can tell that the pack is the one that you made."
      width={540}
      onClose={() => close()}
      footer={
        <>
          <Button onClick={() => navigator.clipboard.writeText(checksum)}>Copy</Button>
          <Button variant="primary" onClick={() => close()}>
            Done
          </Button>
        </>
      }
    >
      <Checksum checksum={checksum} />
    </Dialog>
  ));
}
