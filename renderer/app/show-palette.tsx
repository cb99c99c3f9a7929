import { FolderOpen, Table2 } from 'lucide-react';
import { call } from '../api.ts';
import { openProject } from '../project/project-actions.ts';
import { useProjectState } from '../project/store.ts';
import { showDialog } from '../ui/index.ts';
import { availableCommands, type Command, inGroup } from './commands.ts';
import { showPair } from './navigation.ts';

/** Offers the screen's commands, the window's, the pairs and the other projects, and runs the one that is chosen. */
export async function showPalette(): Promise<void> {
  const [{ Palette }, projects] = await Promise.all([
    import('./palette.tsx'),
    call('projects.list', {}).catch(() => []),
  ]);
  const open = useProjectState.getState().project;
  const offered = availableCommands().filter(({ id }) => id !== 'palette');
  const commands = [
    ...offered.filter(({ group }) => !group),
    ...offered.filter(({ group }) => group),
    ...inGroup(
      'Pairs',
      (open?.pairs ?? []).map(({ id, name }) => ({
        id: `pair ${id}`,
        title: name,
        icon: Table2,
        run: () => showPair(id, 'results'),
      })),
    ),
    ...inGroup(
      'Projects',
      projects
        .filter(({ id }) => id !== open?.id)
        .map(({ id, name }) => ({ id: `project ${id}`, title: name, icon: FolderOpen, run: () => openProject(id) })),
    ),
  ];
  const chosen = await showDialog<Command>((close) => <Palette commands={commands} onClose={close} />);
  // The palette must be gone, and focus back where it was, before the command acts.
  await new Promise((resolve) => setTimeout(resolve, 20));
  await chosen?.run();
}
