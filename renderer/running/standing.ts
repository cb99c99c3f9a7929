import { useMemo } from 'react';
import { wasEdited } from '../../core/results/edited.ts';
import type { Run } from '../../core/runs/run.ts';
import { call } from '../api.ts';
import { activeMonitors } from '../monitors/statuses.ts';
import { type OpenPair, type OpenProject, type OpenTest, useProject } from '../project/store.ts';
import { overallStatus, type TestStatus } from './overall-status.ts';
import { type LatestResult, readLatest, useRunState } from './store.ts';

/** How a test stands now. */
export interface TestStanding {
  test: OpenTest;
  /** `not-run` also if it has been edited since its latest result. */
  status: TestStatus;
  result?: LatestResult;
  edited: boolean;
}

export interface PairStanding {
  pair: OpenPair;
  status: TestStatus;
  tests: TestStanding[];
}

function standingOf(
  project: OpenProject,
  pair: OpenPair,
  results: LatestResult[],
  runs: Record<string, Run>,
): PairStanding {
  const tests = pair.tests.map((test): TestStanding => {
    const result = results.find(({ testId }) => testId === test.id);
    const edited = result !== undefined && wasEdited(project, pair, test, runs[result.runId]);
    return { test, result, edited, status: result && !edited ? result.status : 'not-run' };
  });
  return { pair, tests, status: overallStatus(tests) };
}

function standingsOf(
  project: OpenProject,
  latest: LatestResult[],
  runs: Record<string, Run>,
  pairId?: string,
): PairStanding[] {
  const byPair = Map.groupBy(latest, (result) => result.pairId);
  return project.pairs
    .filter(({ id }) => !pairId || id === pairId)
    .map((pair) => standingOf(project, pair, byPair.get(pair.id) ?? [], runs));
}

/** How each pair of the open project stands, or only the one with `pairId`. */
export function useStandings(pairId?: string): PairStanding[] {
  const project = useProject();
  const latest = useRunState((state) => state.latest);
  const runs = useRunState((state) => state.runs);
  return useMemo(() => standingsOf(project, latest, runs, pairId), [project, latest, runs, pairId]);
}

/** The verdict of a stored project, from the latest result of each of its tests. Undefined if it has no test. */
export async function readProjectStatus(id: string): Promise<TestStatus | undefined> {
  const [{ project }, { latest, runs }] = await Promise.all([call('projects.get', { id }), readLatest(id)]);
  const tables = project.monitorGroups ? await call('monitors.dashboard', { project }) : [];
  const tests = [
    ...standingsOf(project as OpenProject, latest, runs).flatMap((standing) => standing.tests),
    ...activeMonitors(tables.filter(({ groupId }) => groupId !== undefined)),
  ];
  return tests.length > 0 ? overallStatus(tests) : undefined;
}
