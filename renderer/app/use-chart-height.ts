import { useSyncExternalStore } from 'react';

const SMALL_WINDOW = 720;

function onResize(notify: () => void): () => void {
  window.addEventListener('resize', notify);
  return () => window.removeEventListener('resize', notify);
}

/** `least` in a small window, and in proportion in a taller one. */
export function useChartHeight(least: number): number {
  return useSyncExternalStore(onResize, () => Math.round(least * Math.max(window.innerHeight / SMALL_WINDOW, 1)));
}
