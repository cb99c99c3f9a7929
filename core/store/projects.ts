// The queries for projects, each of which has a saved version, a draft, or both.
import { homedir } from 'node:os';
import { isDeepStrictEqual } from 'node:util';
import { TieoutError } from '../base/errors.ts';
import { unusedName } from '../base/words.ts';
import type { Acceptance } from '../project/acceptance.ts';
import { withIds } from '../project/ids.ts';
import type { Project } from '../project/project.ts';
import { checkProjectSize } from '../project/size-limit.ts';
import type { RunSummary } from '../runs/run.ts';
import { tidyStore } from './housekeeping.ts';
import { listRuns } from './runs.ts';
import type { Store } from './store.ts';

const RECENT_RUNS = 20;

export interface StoredProject {
  /** The draft if there is one, or else what was saved. */
  project: Project;
  /** Absent if it has never been saved. */
  saved?: Project;
  /** The folder that its relative paths start from. */
  folder: string;
  /** It came from a project file, and has not been edited since. */
  followsFile: boolean;
}

export interface ProjectSummary {
  id: string;
  name: string;
  pairs: number;
  saved: boolean;
  /** It has edits that are not saved. */
  dirty: boolean;
  updatedAt: string;
  /** Newest first. */
  recentRuns: RunSummary[];
}

/** Every project, the last changed first. */
export function listProjects(store: Store): ProjectSummary[] {
  type Row = Pick<ProjectSummary, 'id' | 'name' | 'pairs' | 'updatedAt'> & { saved: number; dirty: number };
  const rows = store.rows<Row>(
    `select id, name, pairs, updated_at as updatedAt, saved is not null as saved, draft is not null as dirty
    from projects order by updated_at desc, rowid desc`,
  );
  return rows.map((row) => ({
    ...row,
    saved: Boolean(row.saved),
    dirty: Boolean(row.dirty),
    recentRuns: listRuns(store, row.id, RECENT_RUNS),
  }));
}

export function findProject(store: Store, id: string): StoredProject | undefined {
  type Row = { saved: string | null; draft: string | null; folder: string; follows_file: number };
  const [row] = store.rows<Row>('select saved, draft, folder, follows_file from projects where id = ?', id);
  if (!row) return undefined;
  const saved = row.saved ? JSON.parse(row.saved) : undefined;
  const project = row.draft ? JSON.parse(row.draft) : saved;
  return { project, saved, folder: row.folder, followsFile: Boolean(row.follows_file) };
}

export function readProject(store: Store, id: string): StoredProject {
  const found = findProject(store, id);
  if (!found) throw new TieoutError('store', 'That project has been deleted.');
  return found;
}

/** Where a project's relative paths start: beside the file that it came from, or else in the user's own folder. */
export function projectFolder(store: Store, id: string | undefined): string {
  return store.texts('select folder from projects where id = ?', id ?? '')[0] ?? homedir();
}

export type Origin = Partial<Pick<StoredProject, 'folder' | 'followsFile'>>;

function put(store: Store, project: Project, as: 'saved' | 'draft', origin: Origin, onConflict: string): void {
  const { id, name } = project;
  if (!id) throw new TieoutError('definition', 'A project needs an id before it is stored.');
  const json = JSON.stringify(project);
  checkProjectSize(Buffer.byteLength(json), name);
  const statement = `insert into projects (id, name, pairs, folder, follows_file, updated_at, ${as})
    values (@id, @name, @pairs, @folder, @follows, @now, @json) on conflict (id) do ${onConflict}`;
  const folder = origin.folder ?? projectFolder(store, id);
  const follows = Number(origin.followsFile ?? false);
  const now = new Date().toISOString();
  store.change(statement, { id, name, pairs: project.pairs.length, folder, follows, now, json });
}

const UPDATE = 'update set name = @name, pairs = @pairs, folder = @folder, follows_file = @follows, updated_at = @now';

export function saveProject(store: Store, project: Project, origin: Origin = {}): void {
  put(store, project, 'saved', origin, `${UPDATE}, saved = @json, draft = null`);
}

/** Saves a project file's definition, unless the project has been edited here. Says whether it did. */
export function followFile(store: Store, project: Project, folder: string): boolean {
  return store.write(() => {
    const follows = findProject(store, project.id ?? '')?.followsFile ?? true;
    if (follows) saveProject(store, project, { folder, followsFile: true });
    return follows;
  });
}

/** Keeps unsaved edits, so that they outlast the window. A draft that equals what was saved is no draft. */
export function saveDraft(store: Store, project: Project): void {
  store.write(() => {
    const [saved] = store.texts('select saved from projects where id = ?', project.id ?? '');
    // The window does not keep properties in order, and passes those that are undefined.
    if (saved && isDeepStrictEqual(JSON.parse(saved), JSON.parse(JSON.stringify(project)))) {
      saveProject(store, JSON.parse(saved), findProject(store, project.id ?? ''));
    } else put(store, project, 'draft', {}, `${UPDATE}, draft = @json`);
  });
}

/** Changes a pair's acceptances in the draft, so that the project agrees with a run that was just judged again. */
export function changeAcceptances(
  store: Store,
  projectId: string,
  pairId: string,
  change: (accepted: Acceptance[]) => Acceptance[],
): void {
  store.write(() => {
    const { project } = readProject(store, projectId);
    const pair = project.pairs[withIds(project).pairs.findIndex(({ id }) => id === pairId)];
    if (!pair) return;
    const accepted = change(pair.accepted ?? []);
    const changed = { ...pair, accepted: accepted.length > 0 ? accepted : undefined };
    saveDraft(store, { ...project, pairs: project.pairs.map((other) => (other === pair ? changed : other)) });
  });
}

/** Stores a project that has never been stored, as a draft, for its runs to hang on. */
export function ensureProject(store: Store, project: Project): void {
  put(store, project, 'draft', {}, 'nothing');
}

/** `tieout run NAME` finds a saved project by its name, so no project may take that of another saved one. */
export function refuseTakenName(store: Store, { id, name }: Pick<Project, 'id' | 'name'>): void {
  const holders = store.texts("select id from projects where saved ->> '$.name' = ?", name);
  // Two that already share a name can still be saved.
  if (holders.length === 0 || holders.includes(id ?? '')) return;
  throw new TieoutError('definition', `Another saved project is named ${name}. Choose a different name.`);
}

/** Renames what was saved and the draft alike, without saving the draft. */
export function renameProject(store: Store, id: string, name: string): void {
  const update = `update projects set name = @name, follows_file = 0,
      saved = json_set(saved, '$.name', @name), draft = json_set(draft, '$.name', @name) where id = @id`;
  refuseTakenName(store, { id, name });
  store.change(update, { id, name });
}

/** Deletes a project with its runs and their evidence. */
export function deleteProject(store: Store, id: string): void {
  store.change('delete from projects where id = ?', id);
  tidyStore(store);
}

/** `name`, or the first of `name 2`, `name 3`, … that no project has. */
export function unusedProjectName(store: Store, name: string): string {
  return unusedName(name, store.texts('select name from projects'));
}
