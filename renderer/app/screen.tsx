// Draws the screen that the route names.
import type { ComponentType, ReactNode } from 'react';
import { HomeScreen } from '../home/home-screen.tsx';
import { deferred } from './deferred.tsx';
import type { Route } from './navigation.ts';

function lazily<Name extends string>(name: Name, load: () => Promise<Record<Name, ComponentType>>): ComponentType {
  return deferred(async () => (await load())[name]);
}

/** Only Home is in the first bundle, which keeps the grid and the editors out of start-up. */
const SCREENS: Record<Route['screen'], ComponentType> = {
  home: HomeScreen,
  overview: lazily('OverviewScreen', () => import('../overview/overview-screen.tsx')),
  monitors: lazily('MonitorsScreen', () => import('../monitors/monitors-screen.tsx')),
  connections: lazily('ConnectionsScreen', () => import('../connections/connections-screen.tsx')),
  variables: lazily('VariablesScreen', () => import('../project/variables-screen.tsx')),
  history: lazily('HistoryScreen', () => import('../history/history-screen.tsx')),
  run: lazily('RunScreen', () => import('../history/run-screen.tsx')),
  datasets: lazily('DatasetsScreen', () => import('../datasets/datasets-screen.tsx')),
  mapping: lazily('MappingScreen', () => import('../mapping/mapping-screen.tsx')),
  tests: lazily('TestsScreen', () => import('../tests/tests-screen.tsx')),
  results: lazily('PairResults', () => import('../running/pair-results.tsx')),
};

export function Screen({ route }: { route: Route }): ReactNode {
  const Current = SCREENS[route.screen];
  return <Current />;
}
