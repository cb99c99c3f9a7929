// Each screen's name and icon, for the sidebar, the header and the palette.
import {
  Activity,
  AtSign,
  Columns2,
  Database,
  History,
  LayoutList,
  ListChecks,
  type LucideIcon,
  Rows3,
  Waypoints,
} from 'lucide-react';
import type { PairStep, ProjectScreen } from './navigation.ts';

export const SCREEN_LABELS: Record<ProjectScreen | PairStep, { label: string; icon: LucideIcon }> = {
  overview: { label: 'Overview', icon: LayoutList },
  monitors: { label: 'Monitors', icon: Activity },
  connections: { label: 'Connections', icon: Database },
  variables: { label: 'Variables', icon: AtSign },
  history: { label: 'History', icon: History },
  datasets: { label: 'Datasets', icon: Columns2 },
  mapping: { label: 'Mapping', icon: Waypoints },
  tests: { label: 'Tests', icon: ListChecks },
  results: { label: 'Results', icon: Rows3 },
};
