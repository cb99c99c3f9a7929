// Loads rows before the grid comes to them. It draws a row that has not come as a placeholder, and then builds it anew.
import type { GridApi } from 'ag-grid-community';
import type { UIEvent } from 'react';
import { ROW_HEIGHT } from '../../ui/data/grid.tsx';

/** The rows that are drawn above and below those in sight. */
export const ROW_BUFFER = 4;

/** After this, placeholders show that the grid has moved. */
const LONGEST_HOLD_MS = 150;
const NEIGHBOURS_MS = 200;

/** A block of rows that fills the window, so a jump needs at most two. */
export function rowsInScreen(): number {
  return Math.ceil(innerHeight / ROW_HEIGHT);
}

export class ReadAhead {
  grid?: GridApi;
  /** The scroll bar, while the grid has not been told that it has moved. */
  #held?: { bar: Element; timer: number };
  #neighbours?: number;

  /** Says whether the rows from `first` to `last` have come. Asking for a row makes the grid load its block. */
  #load(first: number, last: number): boolean {
    const { grid } = this;
    if (!grid || grid.isDestroyed()) return true;
    const end = Math.min(Math.ceil(last), grid.getDisplayedRowCount() - 1);
    let haveCome = true;
    for (let place = Math.max(Math.floor(first), 0); place <= end; place++) {
      if (!grid.getDisplayedRowAtIndex(place)?.data) haveCome = false;
    }
    return haveCome;
  }

  /** Goes by the bar's fraction, since the grid scales its scrolling past a million rows or so. */
  #loadAt({ scrollTop, scrollHeight, clientHeight }: Element): boolean {
    const inSight = clientHeight / ROW_HEIGHT;
    const first = (scrollTop / (scrollHeight - clientHeight)) * ((this.grid?.getDisplayedRowCount() ?? 0) - inSight);
    return this.#load(first - 1, first + inSight);
  }

  #release(): void {
    const held = this.#held;
    this.#held = undefined;
    clearTimeout(held?.timer);
    held?.bar.dispatchEvent(new Event('scroll'));
    this.onMove();
  }

  /** Keeps a jump of the scroll bar from the grid until the rows at its end have come. Those out of sight follow. */
  readonly onScroll = (event: UIEvent): void => {
    const bar = event.target as Element;
    if (!event.isTrusted || !bar.matches('.ag-body-vertical-scroll-viewport')) return;
    const hasJumped = Math.abs(bar.scrollTop - (this.grid?.getVerticalPixelRange().top ?? 0)) > bar.clientHeight;
    if (!hasJumped || this.#loadAt(bar)) return;
    event.stopPropagation();
    this.#held ??= { bar, timer: window.setTimeout(() => this.#release(), LONGEST_HOLD_MS) };
    clearTimeout(this.#neighbours);
    this.#neighbours = undefined;
    this.grid?.setGridOption('rowBuffer', 0);
  };

  onPage(): void {
    if (this.#held && this.#loadAt(this.#held.bar)) this.#release();
  }

  /** Loads a screen above and below, for the wheel and the keys, once the rows in sight have had their turn. */
  readonly onMove = (): void => {
    if (this.#held) return;
    this.#neighbours ??= window.setTimeout(() => {
      this.#neighbours = undefined;
      const { grid } = this;
      if (!grid || grid.isDestroyed()) return;
      const [first, last] = [grid.getFirstDisplayedRowIndex(), grid.getLastDisplayedRowIndex()];
      if (this.#load(first, last)) this.#load(2 * first - last, 2 * last - first);
      grid.setGridOption('rowBuffer', ROW_BUFFER);
    }, NEIGHBOURS_MS);
  };
}
