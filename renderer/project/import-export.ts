// Imports and exports project files.
import type { Project } from '../../core/project/project.ts';
import { call } from '../api.ts';
import { askWhereToSave, toastSaved } from '../app/save-as.ts';
import { openProject } from './project-actions.ts';
import { showRelinks } from './relink-dialog.tsx';

const PROJECT_FILE = { name: 'Tieout project', extension: 'tieout.json' };

/** Asks for the file unless it is given. */
export async function importProject(given?: string): Promise<void> {
  const filters = [{ name: PROJECT_FILE.name, extensions: ['json'] }];
  const [path] = given ? [given] : await window.tieout.chooseFiles({ title: 'Import project', filters });
  if (!path) return;
  const { id, relinks } = await call('projects.import', { path });
  await openProject(id);
  if (relinks.length > 0) await showRelinks();
}

export async function exportProject(project: Project): Promise<void> {
  const path = await askWhereToSave(project.name, PROJECT_FILE, 'Export project');
  if (!path) return;
  await call('projects.export', { project, path });
  toastSaved(`Exported ${project.name}.`, path);
}
