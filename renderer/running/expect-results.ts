let expected = false;

/** Gets the results screen ready while the user or the core is busy, so that a run's end does not wait for it. */
export function expectResults(): void {
  if (expected) return;
  expected = true;
  void import('./rehearsal.tsx').then(({ rehearse }) => rehearse());
}
