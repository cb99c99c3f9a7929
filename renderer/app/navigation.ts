// Which screen is showing.
import { create } from 'zustand';

export const PAIR_STEPS = ['datasets', 'mapping', 'tests', 'results'] as const;
export const PROJECT_SCREENS = ['overview', 'monitors', 'connections', 'variables', 'history'] as const;

export type PairStep = (typeof PAIR_STEPS)[number];
export type ProjectScreen = (typeof PROJECT_SCREENS)[number];

export type Route =
  | { screen: 'home' | ProjectScreen }
  | { screen: PairStep; pairId: string; testId?: string }
  /** A past run, as it was. It needs no open project. */
  | { screen: 'run'; runId: string; pairId?: string; testId?: string };

export const useRoute = create<Route>(() => ({ screen: 'home' }));

export function navigate(route: Route): void {
  useRoute.setState(route, true);
}

/** The pair of the open project whose step is on the screen. */
export function pairIdOf(route: Route): string | undefined {
  return route.screen !== 'run' && 'pairId' in route ? route.pairId : undefined;
}

/** Goes to a pair, on the step that is showing if one is. */
export function showPair(pairId: string, otherwise: PairStep): void {
  const { screen } = useRoute.getState();
  navigate({ screen: PAIR_STEPS.find((step) => step === screen) ?? otherwise, pairId });
}
