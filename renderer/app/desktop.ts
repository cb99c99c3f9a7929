import { useEffect } from 'react';
import { call } from '../api.ts';
import { openFiles } from '../home/start.ts';
import { openProject } from '../project/project-actions.ts';
import { useProjectState } from '../project/store.ts';
import { watchChangedFiles } from '../running/changed-files.ts';
import { followRun } from '../running/store.ts';
import { toast } from '../ui/index.ts';
import { attempt, attemptInBackground } from './attempt.ts';
import { dialogIsOpen, handleShortcut, runCommand } from './commands.ts';
import { useRoute } from './navigation.ts';
import { commitTyping, focusedTextField } from './typing.ts';
import { useEvent } from './use-event.ts';

/** Connects the window to the keyboard, the native menus and the desktop's events. */
export function useDesktop(): void {
  const project = useProjectState((state) => state.project);
  const screen = useRoute((route) => route.screen);

  useEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    for (const capture of [true, false]) window.addEventListener('keydown', handleShortcut, { capture, signal });
    window.addEventListener('beforeunload', commitTyping, { signal });
    return () => listening.abort();
  }, []);

  useEffect(watchChangedFiles, []);

  useEffect(() => {
    document.title = project ? `${project.name} – Tieout` : 'Tieout';
  }, [project]);

  // The control that had focus may have left with its screen. The keyboard then goes on from the new one.
  useEffect(() => {
    if (screen !== 'home' && document.activeElement === document.body) document.querySelector('main')?.focus();
  }, [screen]);

  useEvent('app.command', (command) => {
    if ((command === 'undo' || command === 'redo') && focusedTextField()) document.execCommand(command);
    else if (!dialogIsOpen()) runCommand(command);
  });
  useEvent('app.openFiles', (paths) => attempt(() => openFiles(paths)));
  useEvent('app.openRun', ({ projectId, runId, ...test }) =>
    attempt(() => openProject(projectId, runId ? { screen: 'run', runId, ...test } : undefined)),
  );
  useEvent('app.notice', (message) => toast(message, { status: 'error' }));
  useEvent('app.restarted', () => {
    toast('The engine stopped and has started again. Your edits and finished runs are safe.', { status: 'warning' });
    if (project) void attemptInBackground(() => call('projects.saveDraft', { project }));
  });
  useEvent('runs.changed', (run) => run.projectId === project?.id && followRun(run));
}
