import { useState } from 'react';

/** What last had the focus outside every dialog and menu. */
let lastOnPage: Element | undefined;

document.addEventListener('focusin', ({ target }) => {
  if (target instanceof Element && !target.closest('[role=dialog], [role=menu]')) lastOnPage = target;
});

/**
 * Gives focus back to where it was, for a dialog that is opened by being rendered. That place may be gone, as a menu's
 * item or an earlier dialog is, and the nearest one that is left takes the focus instead.
 */
export function useReturnFocus(): (event: Event) => void {
  const [opener] = useState(document.activeElement);
  return (event) => {
    event.preventDefault();
    if (!document.activeElement?.matches('body, .dialog')) return;
    const menuButton = document.getElementById(opener?.closest('[role=menu]')?.getAttribute('aria-labelledby') ?? '');
    const inDialogBelow = [...document.querySelectorAll('.dialog')].at(-1)?.querySelector('input, select, button');
    const places = [opener, menuButton, inDialogBelow, lastOnPage, document.querySelector('main')];
    const target = places.find((place) => place?.isConnected && place !== document.body);
    if (target instanceof HTMLElement) target.focus();
  };
}
