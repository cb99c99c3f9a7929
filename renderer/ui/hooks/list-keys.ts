import type { KeyboardEvent } from 'react';

const STOPS = 'button, input, select';

/** Up and Down move focus to the same control in the next item of a list, or the next row of a table. */
export function moveFocusInList(event: KeyboardEvent<HTMLElement>): void {
  const { key, altKey, target, currentTarget } = event;
  if (altKey || event.defaultPrevented || (key !== 'ArrowUp' && key !== 'ArrowDown')) return;
  if (!(target instanceof HTMLElement) || !currentTarget.contains(target) || target.matches('select')) return;
  const item = target.closest('li, tr');
  const next = key === 'ArrowUp' ? item?.previousElementSibling : item?.nextElementSibling;
  const cell = target.closest<HTMLTableCellElement>('td, th');
  const [from, to] = cell ? [cell, next?.children[cell.cellIndex]] : [item, next];
  const position = [...(from?.querySelectorAll(STOPS) ?? [])].indexOf(target);
  event.preventDefault();
  to?.querySelectorAll<HTMLElement>(STOPS)[position]?.focus();
}
