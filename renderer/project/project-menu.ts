import { Copy, Link2, Pencil, RotateCcw, Trash2, Upload } from 'lucide-react';
import { call } from '../api.ts';
import { attempt } from '../app/attempt.ts';
import type { MenuEntry } from '../ui/index.ts';
import { exportProject } from './import-export.ts';
import { deleteProject, duplicateProject, renameProject, revertProject } from './project-actions.ts';
import { showRelinks } from './relink-dialog.tsx';
import { useProjectState } from './store.ts';

/** What can be done to a project, open or not. `onDone` follows each action. */
export function projectMenu(target: { id: string; name: string }, onDone?: () => void): MenuEntry[] {
  const { project, saved } = useProjectState.getState();
  const isOpen = project?.id === target.id;
  const act = (work: (target: { id: string; name: string }) => unknown) => () =>
    attempt(() => work(target)).then(onDone);
  const exportIt = async (): Promise<void> =>
    exportProject(isOpen ? project : (await call('projects.get', { id: target.id })).project);
  return [
    { label: 'Rename…', icon: Pencil, onSelect: act(renameProject) },
    { label: 'Duplicate', icon: Copy, onSelect: act(duplicateProject) },
    { label: 'Export…', icon: Upload, onSelect: act(exportIt) },
    isOpen && { label: 'Relink files…', icon: Link2, onSelect: act(showRelinks) },
    isOpen && saved && { label: 'Revert to saved', icon: RotateCcw, onSelect: revertProject },
    'separator',
    { label: 'Delete…', icon: Trash2, danger: true, onSelect: act(deleteProject) },
  ];
}
