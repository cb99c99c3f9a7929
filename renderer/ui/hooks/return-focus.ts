import { useState } from 'react';
import { isUsable, nearestControl, type Whereabouts, whereaboutsOf } from './keep-focus.ts';

/** What last had the focus outside every dialog and menu. */
let lastOnPage: Whereabouts | undefined;

document.addEventListener('focusin', ({ target }) => {
  if (target instanceof HTMLElement && !target.closest('[role=dialog], [role=menu]'))
    lastOnPage = whereaboutsOf(target);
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
    const onPage = lastOnPage && nearestControl(lastOnPage);
    const places = [opener, menuButton, inDialogBelow, onPage, document.querySelector('main')];
    const target = places.find((place) => place && isUsable(place) && place !== document.body);
    if (target instanceof HTMLElement) target.focus();
  };
}
