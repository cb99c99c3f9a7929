// Matches keyboard shortcuts, and writes them as the platform does.
import type { ReactNode } from 'react';

const IS_MAC = navigator.userAgent.includes('Mac OS');

const MAC_SYMBOLS: Record<string, string> = { Mod: '⌘', Shift: '⇧', Alt: '⌥', Enter: '↩' };
const ARROWS: Record<string, string> = { ArrowUp: '↑', ArrowDown: '↓', ArrowLeft: '←', ArrowRight: '→' };

/** Whether a key press is a shortcut such as `Mod+Shift+Z`. Mod is Command on a Mac and Control elsewhere. */
export function isShortcut(event: KeyboardEvent, shortcut: string): boolean {
  const parts = shortcut.split('+');
  const key = parts.at(-1) ?? '';
  // Layouts that need Shift to type a digit or a point must still reach those shortcuts.
  const shiftTypesKey = /^[\d.]$/.test(key);
  return (
    event.key.toLowerCase() === key.toLowerCase() &&
    (IS_MAC ? event.metaKey : event.ctrlKey) === parts.includes('Mod') &&
    event.altKey === parts.includes('Alt') &&
    (shiftTypesKey || event.shiftKey === parts.includes('Shift'))
  );
}

/** A shortcut as this platform writes it. */
export function Kbd({ shortcut }: { shortcut: string }): ReactNode {
  const keys = shortcut
    .split('+')
    .map((key) => ARROWS[key] ?? (IS_MAC ? (MAC_SYMBOLS[key] ?? key) : key.replace('Mod', 'Ctrl')));
  return <kbd className="kbd">{keys.join(IS_MAC ? '' : '+')}</kbd>;
}
