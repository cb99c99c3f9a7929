// Help → Show Log.
import { existsSync } from 'node:fs';
import { dialog, shell } from 'electron';
import { logFile } from '../core/base/log-file.ts';
import { homeFolder } from '../core/store/home.ts';

export async function showLog(): Promise<void> {
  const file = logFile(homeFolder());
  if (!existsSync(file)) {
    await dialog.showMessageBox({ message: 'There is no log.', detail: `Tieout could not write ${file}.` });
    return;
  }
  const failure = await shell.openPath(file);
  // The system may have no program for `.log` files.
  if (failure) shell.showItemInFolder(file);
}
