// Gives the sandboxed page the few functions of `Bridge`, and nothing else of Electron.
import { contextBridge, ipcRenderer, webUtils } from 'electron';
import type { Bridge } from './bridge.ts';

type Listener = (payload: never) => void;

const listeners = new Map<string, Set<Listener>>();

/** What the app was asked to do before the page was ready for it. Other events are stale by then. */
const held = new Map<string, unknown[]>([
  ['app.openFiles', []],
  ['app.openRun', []],
  ['app.notice', []],
  ['app.command', []],
]);

function dispatch(name: string, payload: unknown): void {
  const listening = [...(listeners.get(name) ?? [])];
  if (listening.length === 0) held.get(name)?.push(payload);
  for (const listener of listening) listener(payload as never);
}

const bridge: Bridge = {
  platform: process.platform,
  request: (call, name, input) => ipcRenderer.invoke('request', call, name, input),
  cancel: (call) => void ipcRenderer.invoke('cancel', call),
  on(name, listener) {
    listeners.getOrInsert(name, new Set()).add(listener);
    for (const payload of held.get(name)?.splice(0) ?? []) queueMicrotask(() => dispatch(name, payload));
    return () => void listeners.get(name)?.delete(listener);
  },
  chooseFiles: (options) => ipcRenderer.invoke('choose-files', options),
  chooseSavePath: (options) => ipcRenderer.invoke('choose-save-path', options),
  pathOf: (file) => webUtils.getPathForFile(file),
  reveal: (path) => void ipcRenderer.invoke('reveal', path),
  showLog: () => void ipcRenderer.invoke('show-log'),
};

ipcRenderer.on('event', (_, name, payload) => dispatch(name, payload));
void ipcRenderer.invoke('listening');
contextBridge.exposeInMainWorld('tieout', bridge);
