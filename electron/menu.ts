// The application's menus.
import { app, Menu, type MenuItemConstructorOptions, shell } from 'electron';
import { homeFolder } from '../core/store/home.ts';
import type { MenuCommand } from './bridge.ts';
import { showLog } from './show-log.ts';

const SEPARATOR: MenuItemConstructorOptions = { type: 'separator' };

function only(condition: boolean, ...items: MenuItemConstructorOptions[]): MenuItemConstructorOptions[] {
  return condition ? items : [];
}

export function installMenu(send: (command: MenuCommand) => void): void {
  const mac = process.platform === 'darwin';
  // The page handles the keys, so that each shortcut has one owner. The menu only shows them.
  const item = (label: string, id: MenuCommand, key?: string): MenuItemConstructorOptions => ({
    id,
    label,
    accelerator: key && `CmdOrCtrl+${key}`,
    registerAccelerator: false,
    click: () => send(id),
  });
  app.setAboutPanelOptions({
    applicationName: app.name,
    applicationVersion: app.getVersion(),
    copyright: 'MIT licence',
  });
  Menu.setApplicationMenu(
    Menu.buildFromTemplate([
      ...only(mac, { role: 'appMenu' }),
      {
        label: '&File',
        submenu: [
          item('New Comparison', 'new-comparison', 'N'),
          item('Import Project…', 'import-project', 'O'),
          SEPARATOR,
          item('Save', 'save', 'S'),
          item('Export Project…', 'export-project'),
          item('Export Mismatches…', 'export-mismatches'),
          SEPARATOR,
          { role: mac ? 'close' : 'quit' },
        ],
      },
      {
        label: '&Edit',
        submenu: [
          item('Undo', 'undo', 'Z'),
          item('Redo', 'redo', 'Shift+Z'),
          SEPARATOR,
          { role: 'cut' },
          { role: 'copy' },
          { role: 'paste' },
          { role: 'selectAll' },
          SEPARATOR,
          item('Find', 'find', 'F'),
        ],
      },
      {
        label: '&View',
        submenu: [
          item('Command Palette', 'palette', 'K'),
          item('Home', 'home'),
          item('History', 'history'),
          SEPARATOR,
          { role: 'zoomIn' },
          { role: 'zoomOut' },
          { role: 'resetZoom' },
          { role: 'togglefullscreen' },
          ...only(!app.isPackaged, SEPARATOR, { role: 'toggleDevTools' }),
        ],
      },
      { label: '&Run', submenu: [item('Run', 'run', 'Enter'), item('Cancel', 'cancel', '.')] },
      ...only(mac, { role: 'windowMenu' }),
      {
        role: 'help',
        submenu: [
          item('Open the Sample Project', 'sample'),
          { label: 'Show the Data Folder', click: () => void shell.openPath(homeFolder()) },
          // Not sent to the page, so that it works when the page does not.
          { id: 'show-log', label: 'Show Log', click: () => void showLog() },
          ...only(!mac, SEPARATOR, { role: 'about' }),
        ],
      },
    ]),
  );
}
