// The status of each test and pair of a project: its latest result, if that is still current.
import { useMemo } from 'react';
import { withIds } from '../../core/project/ids.ts';
import { checkResult, type PastResult, type ResultCheck } from '../../core/runs/current.ts';
import { overallStatus, type TestStatus } from '../../core/runs/overall-status.ts';
import { isUntested, NO_TEST } from '../../core/runs/untested.ts';
import { call } from '../api.ts';
import { activeMonitors } from '../monitors/statuses.ts';
import { type OpenPair, type OpenProject, type OpenTest, useProject } from '../project/store.ts';
import { type ChangedFiles, readChangedFiles, resultKey, useChangedFiles } from './changed-files.ts';
import { type Latest, type LatestResult, readLatest, useRunState } from './store.ts';

/** A test's status now, and the result behind it. */
export interface TestSummary extends ResultCheck {
  test: OpenTest;
  /** `not-run` also if its latest result is outdated. */
  status: TestStatus;
  result?: LatestResult;
}

export interface PairSummary {
  pair: OpenPair;
  status: TestStatus;
  tests: TestSummary[];
}

export type LatestPast = PastResult & { result: LatestResult };

function withRuns({ latest, runs }: Latest, changed: ChangedFiles): LatestPast[] {
  return latest.flatMap((result) => {
    const run = runs[result.runId];
    return run ? [{ run, result, filesChanged: changed.has(resultKey(result)) }] : [];
  });
}

/** The latest result of each test of the open project, current or not. */
export function useLatest(): LatestPast[] {
  const latest = useRunState((state) => state.latest);
  const runs = useRunState((state) => state.runs);
  const changed = useChangedFiles();
  return useMemo(() => withRuns({ latest, runs }, changed), [latest, runs, changed]);
}

function pairSummaryOf(project: OpenProject, pair: OpenPair, latest: LatestPast[]): PairSummary {
  const tests = pair.tests.map((test): TestSummary => {
    const past = latest.find(({ result }) => result.testId === test.id);
    if (!past) return { test, status: 'not-run' };
    const check = checkResult({ project, pair, test }, past);
    return { test, result: past.result, status: check.outdated ? 'not-run' : past.result.status, ...check };
  });
  return { pair, tests, status: isUntested(pair) ? 'warning' : overallStatus(tests) };
}

function pairSummariesOf(project: OpenProject, latest: LatestPast[], pairId?: string): PairSummary[] {
  const byPair = Map.groupBy(latest, ({ result }) => result.pairId);
  return project.pairs
    .filter(({ id }) => !pairId || id === pairId)
    .map((pair) => pairSummaryOf(project, pair, byPair.get(pair.id) ?? []));
}

/** The summary of each pair of the open project, or only of the one with `pairId`. */
export function usePairSummaries(pairId?: string): PairSummary[] {
  const project = useProject();
  const latest = useLatest();
  return useMemo(() => pairSummariesOf(project, latest, pairId), [project, latest, pairId]);
}

/** The verdict of a stored project, from the current result of each of its tests. */
export async function readProjectStatus(id: string): Promise<TestStatus> {
  const [stored, latest, changed] = await Promise.all([
    call('projects.get', { id }),
    readLatest(id),
    readChangedFiles(id),
  ]);
  const project = withIds(stored.project);
  const tables = project.monitorGroups ? await call('monitors.dashboard', { project }) : [];
  return overallStatus([
    ...pairSummariesOf(project, withRuns(latest, changed)).flatMap((summary) => summary.tests),
    ...project.pairs.filter(isUntested).map(() => ({ test: NO_TEST, status: 'warning' as const })),
    ...activeMonitors(tables.filter(({ groupId }) => groupId !== undefined)),
  ]);
}
