// Remembers the window's size and position.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { app, type BrowserWindow, type Rectangle, screen } from 'electron';

export interface WindowState {
  bounds: Partial<Rectangle>;
  maximized: boolean;
}

function statePath(): string {
  return join(app.getPath('userData'), 'window.json');
}

/** Where the window was last, brought onto a screen that is still attached. */
export function lastWindowState(): WindowState {
  try {
    const { bounds, maximized } = JSON.parse(readFileSync(statePath(), 'utf8'));
    const area = screen.getDisplayMatching(bounds).workArea;
    const width = Math.min(bounds.width, area.width);
    const height = Math.min(bounds.height, area.height);
    const x = Math.min(Math.max(bounds.x, area.x), area.x + area.width - width);
    const y = Math.min(Math.max(bounds.y, area.y), area.y + area.height - height);
    return { bounds: { x, y, width, height }, maximized };
  } catch {
    return { bounds: { width: 1280, height: 800 }, maximized: false };
  }
}

export function saveWindowState(window: BrowserWindow): void {
  const state: WindowState = { bounds: window.getNormalBounds(), maximized: window.isMaximized() };
  try {
    writeFileSync(statePath(), JSON.stringify(state));
  } catch {
    // A full disk is no reason to keep the window from closing.
  }
}
