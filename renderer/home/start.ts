// The ways from Home, or from the desktop, into a project.
import { must } from '../../core/base/errors.ts';
import type { Both } from '../../core/base/sides.ts';
import type { SheetPair } from '../../core/mapping/workbooks.ts';
import type { Dataset } from '../../core/project/dataset.ts';
import { PACK_RUN } from '../../core/runs/run.ts';
import { call } from '../api.ts';
import { type Route, useRoute } from '../app/navigation.ts';
import { importProject } from '../project/import-export.ts';
import { pairNameFor } from '../project/names.ts';
import { describeEarly, firstStep, newPair, withEarlyKey } from '../project/new-pair.ts';
import { addManyPairs } from '../project/pair-actions.ts';
import { createProject, goHome, openProject } from '../project/project-actions.ts';
import { setOpenProject } from '../project/store.ts';
import { openPack } from '../results/sign-off/pack.tsx';
import { NEXT_RUN, runPair, startRun, useRunState } from '../running/store.ts';
import { toast } from '../ui/index.ts';
import { place, useZones } from './zones.ts';

/** Makes a project with a pair for each sheet. Their results are shown together, on the Overview. */
async function compareSheets(name: string, sheets: SheetPair[], review: boolean): Promise<void> {
  const pairs = sheets.map((sheet) => newPair(sheet));
  const route: Route = review ? { screen: 'datasets', pairId: must(pairs[0]).id } : { screen: 'overview' };
  const project = createProject({ name, pairs }, route);
  useZones.setState({}, true);
  await (review ? call('projects.saveDraft', { project }) : startRun());
}

/** Makes a project of the two datasets. It runs at once if it can, or with `review` opens on their previews. */
export async function compare(datasets: Both<Dataset>, review = false): Promise<void> {
  const name = pairNameFor(datasets);
  const sheets = await call('workbooks.pairSheets', datasets);
  if (sheets) return compareSheets(name, sheets, review);
  const screen = review ? 'datasets' : await firstStep(datasets);
  const unkeyed = newPair({ ...datasets, name });
  const pair = screen === 'results' ? await withEarlyKey(unkeyed) : unkeyed;
  const project = createProject({ name: pair.name, pairs: [pair] }, { screen, pairId: pair.id });
  useZones.setState({}, true);
  if (screen === 'results') return void (await runPair(pair.id));
  await call('projects.saveDraft', { project });
  if (screen === 'mapping') toast('The column names differ. Pair the columns, then run.', { topic: NEXT_RUN });
}

/** Makes a project that matches the two datasets' rows by amount, date and text, and runs it. */
export async function matchRows(datasets: Both<Dataset>): Promise<void> {
  const pair = newPair({ ...datasets, name: pairNameFor(datasets), tests: [{ type: 'match' }] });
  createProject({ name: pair.name, pairs: [pair] }, { screen: 'results', pairId: pair.id });
  useZones.setState({}, true);
  await runPair(pair.id);
}

/** A side that already has a file keeps it. */
export function startFromDatabase(): void {
  const { master = { connection: '' }, compared = { connection: '' } } = useZones.getState();
  createProject({ pairs: [newPair({ master, compared })] });
  useZones.setState({}, true);
}

export async function startManyTables(): Promise<void> {
  createProject({});
  await addManyPairs();
}

export function startMonitoring(): void {
  createProject({}, { screen: 'monitors' });
}

export async function openSample(): Promise<void> {
  const { id, pairId } = await call('sample.prepare', {});
  await openProject(id, pairId ? { screen: 'results', pairId } : undefined);
  if (pairId && !useRunState.getState().active) await startRun();
}

/** A project file or a signed pack, as against data. */
export function isOwnFile(path: string): boolean {
  return /\.(tieout\.json|tieoutpack)$/i.test(path);
}

/** A pack belongs to no stored project, so the open one is closed. */
export async function showPack(path?: string): Promise<void> {
  await openPack(path);
  const route = useRoute.getState();
  if (route.screen === 'run' && route.runId.startsWith(PACK_RUN)) setOpenProject();
}

/** A project or a pack is opened, two data files are compared, and one waits on Home for the other. */
export async function openFiles(paths: string[]): Promise<void> {
  const [first, second] = paths;
  if (!first) return;
  if (isOwnFile(first)) return /pack$/i.test(first) ? showPack(first) : importProject(first);
  if (second) {
    const datasets = { master: { file: first }, compared: { file: second } };
    // The files may have changed since they were last looked at.
    void describeEarly(datasets);
    return compare(datasets);
  }
  goHome();
  place([{ file: first }]);
}
