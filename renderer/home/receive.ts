// Takes what is dropped or pasted on Home.
import { useEffect } from 'react';
import { SIDES, type Side } from '../../core/base/sides.ts';
import { attempt } from '../app/attempt.ts';
import { dialogIsOpen } from '../app/commands.ts';
import { focusedTextField } from '../app/typing.ts';
import { toast } from '../ui/index.ts';
import { isOwnFile, openFiles } from './start.ts';
import { place, placeFiles } from './zones.ts';

/** Takes the files, or else the cells, of a drop or a paste. */
export function receive(transfer: DataTransfer | null, side?: Side): void {
  // Cells copied from a spreadsheet come with a picture of themselves, which is a file with no path.
  const paths = [...(transfer?.files ?? [])].map((file) => window.tieout.pathOf(file)).filter(Boolean);
  const own = paths.find(isOwnFile);
  if (own) void attempt(() => openFiles([own]));
  else if (paths.length > 0) placeFiles(paths, side);
  else paste(transfer?.getData('text/plain') ?? '', side);
}

export function paste(pasted: string, side?: Side): void {
  if (pasted.trim()) place([{ pasted }], side);
  else toast('There are no cells to paste. Copy them in your spreadsheet first, headers included.');
}

/** A paste goes to the zone that has focus, and a paste or a drop anywhere else to the first empty one. */
export function useLooseInput(): void {
  useEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    const onPaste = (event: ClipboardEvent): void => {
      if (focusedTextField() || dialogIsOpen()) return;
      receive(
        event.clipboardData,
        SIDES.find((side) => document.activeElement?.closest(`[data-side=${side}]`)),
      );
    };
    window.addEventListener('paste', onPaste, { signal });
    window.addEventListener('dragover', (event) => event.preventDefault(), { signal });
    window.addEventListener(
      'drop',
      (event) => {
        event.preventDefault();
        receive(event.dataTransfer);
      },
      { signal },
    );
    return () => listening.abort();
  }, []);
}
