// The bar above a screen: its title, a pair's steps, Undo, Save and Run.
import { ChevronDown, CircleStop, House, PanelLeft, Play, Redo2, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { PACK_RUN } from '../../core/runs/run.ts';
import { pairMenu } from '../project/pair-actions.ts';
import { type OpenPair, redo, undo, useProjectState } from '../project/store.ts';
import { RunBar } from '../running/run-bar.tsx';
import { useIsRunning } from '../running/store.ts';
import { Button, IconButton, Menu, Tooltip } from '../ui/index.ts';
import { isRunnable } from './app-commands.ts';
import { runCommand } from './commands.ts';
import { navigate, PAIR_STEPS, pairIdOf, useRoute } from './navigation.ts';
import { SCREEN_LABELS } from './screen-labels.ts';
import { toggleSidebar, useSidebarShown } from './sidebar-state.ts';

function PairHeading({ pair }: { pair: OpenPair }): ReactNode {
  const screen = useRoute((route) => route.screen);
  return (
    <>
      <div className="row tight header-title">
        <h1 className="truncate" title={pair.name}>
          {pair.name}
        </h1>
        <Menu items={pairMenu(pair)} trigger={<IconButton icon={ChevronDown} size="small" label="Pair actions" />} />
      </div>
      <nav className="steps" aria-label="Steps">
        {PAIR_STEPS.map((step, i) => {
          const { label, icon: Icon } = SCREEN_LABELS[step];
          return (
            <Tooltip key={step} label={label} shortcut={`Mod+${i + 1}`}>
              <button
                type="button"
                className="nav-item"
                aria-current={screen === step ? 'page' : undefined}
                onClick={() => navigate({ screen: step, pairId: pair.id })}
              >
                <Icon />
                {label}
              </button>
            </Tooltip>
          );
        })}
      </nav>
    </>
  );
}

function ProjectActions({ onPair }: { onPair: boolean }): ReactNode {
  const { project, saved, past, future } = useProjectState();
  const running = useIsRunning();
  return (
    <>
      <div className="row tight header-undo">
        <IconButton icon={Undo2} label="Undo" shortcut="Mod+Z" disabled={past.length === 0} onClick={undo} />
        <IconButton icon={Redo2} label="Redo" shortcut="Mod+Shift+Z" disabled={future.length === 0} onClick={redo} />
      </div>
      <Tooltip label="Until you save, edits are kept as a draft" shortcut="Mod+S">
        <Button
          className="save-button"
          variant={project === saved ? 'ghost' : 'default'}
          onClick={() => runCommand('save')}
        >
          {project === saved ? 'Saved' : 'Save'}
        </Button>
      </Tooltip>
      <Tooltip
        label={running ? 'Cancel the run' : onPair ? "Run this pair's tests" : 'Run every test'}
        shortcut={running ? 'Mod+.' : 'Mod+Enter'}
      >
        <Button
          className="run-button"
          variant={running ? 'default' : 'primary'}
          icon={running ? CircleStop : Play}
          disabled={!project || !isRunnable(project)}
          onClick={() => runCommand(running ? 'cancel' : 'run')}
        >
          {running ? 'Cancel' : onPair ? 'Run' : 'Run all'}
        </Button>
      </Tooltip>
    </>
  );
}

export function Header(): ReactNode {
  const route = useRoute();
  const project = useProjectState((state) => state.project);
  const pair = project?.pairs.find(({ id }) => id === pairIdOf(route));
  const sidebarShown = useSidebarShown();
  const past = route.screen === 'run' && route.runId.startsWith(PACK_RUN) ? 'Signed pack (read-only)' : 'Past run';
  const title = route.screen === 'run' || route.screen === 'home' ? past : SCREEN_LABELS[route.screen].label;
  return (
    <header>
      <div className="toolbar header">
        {!project && <IconButton icon={House} label="Home" onClick={() => runCommand('home')} />}
        {project && (
          <IconButton
            icon={PanelLeft}
            className="sidebar-toggle"
            label={sidebarShown ? 'Hide the sidebar' : 'Show the sidebar'}
            shortcut="Mod+B"
            onClick={toggleSidebar}
          />
        )}
        {pair ? <PairHeading pair={pair} /> : <h1>{title}</h1>}
        <span className="grow" />
        {project && <ProjectActions onPair={pair !== undefined} />}
      </div>
      {project && <RunBar />}
    </header>
  );
}
