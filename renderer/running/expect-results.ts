/** Loads the results screen's code while the user or the core is busy, so that a run's end does not wait for it. */
export function expectResults(): void {
  void import('./pair-results.tsx');
  void import('../results/results-screen.tsx').then(({ EvidenceView }) => EvidenceView.preload());
  void import('../results/grid/warm-up.tsx').then(({ warmUpGrid }) => requestIdleCallback(warmUpGrid));
}
