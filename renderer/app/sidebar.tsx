// The sidebar: the project's screens, and its pairs with their statuses.
import { ChevronDown, Command, House, Plus } from 'lucide-react';
import { type ComponentProps, type ReactNode, useEffect, useRef } from 'react';
import { addPairMenu, pairMenu } from '../project/pair-actions.ts';
import { projectMenu } from '../project/project-menu.ts';
import { useProject } from '../project/store.ts';
import { type PairSummary, usePairSummaries } from '../running/current-status.ts';
import { RunSpinner } from '../running/run-spinner.tsx';
import { useIsAtPair } from '../running/store.ts';
import { moveFocusInList } from '../ui/hooks/list-keys.ts';
import { ContextMenu, IconButton, Kbd, Menu, StatusIcon } from '../ui/index.ts';
import { runCommand } from './commands.ts';
import { navigate, PROJECT_SCREENS, pairIdOf, showPair, useRoute } from './navigation.ts';
import { SCREEN_LABELS } from './screen-labels.ts';

function NavItem({ current, ...rest }: ComponentProps<'button'> & { current?: boolean }): ReactNode {
  return <button type="button" className="nav-item" aria-current={current ? 'page' : undefined} {...rest} />;
}

function PairItem({
  summary: { pair, status, tests },
  focusable,
}: {
  summary: PairSummary;
  focusable: boolean;
}): ReactNode {
  const current = useRoute(pairIdOf) === pair.id;
  const running = useIsAtPair(pair.id);
  const item = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (current) item.current?.scrollIntoView({ block: 'nearest' });
  }, [current]);
  return (
    <li ref={item}>
      <ContextMenu items={pairMenu(pair)}>
        <NavItem
          current={current}
          title={pair.name}
          tabIndex={focusable ? 0 : -1}
          onClick={() => showPair(pair.id, tests.some(({ result }) => result) ? 'results' : 'datasets')}
        >
          {running ? <RunSpinner /> : <StatusIcon status={status} />}
          <span className="truncate">{pair.name}</span>
        </NavItem>
      </ContextMenu>
    </li>
  );
}

export function Sidebar(): ReactNode {
  const project = useProject();
  const route = useRoute();
  const summaries = usePairSummaries();
  const tabStop = pairIdOf(route) ?? project.pairs[0]?.id;
  return (
    <nav className="sidebar" aria-label="Project">
      <div className="row tight sidebar-top">
        <IconButton icon={House} label="Home" onClick={() => runCommand('home')} />
        <Menu
          items={projectMenu(project)}
          trigger={
            <button
              type="button"
              className="nav-item project-name"
              title={project.name}
              aria-label={`Project: ${project.name}`}
            >
              <strong className="truncate">{project.name}</strong>
              <ChevronDown />
            </button>
          }
        />
      </div>
      {PROJECT_SCREENS.map((screen) => {
        const { label, icon: Icon } = SCREEN_LABELS[screen];
        return (
          <NavItem
            key={screen}
            current={route.screen === screen || (route.screen === 'run' && screen === 'history')}
            onClick={() => navigate({ screen })}
          >
            <Icon />
            {label}
          </NavItem>
        );
      })}
      <div className="row sidebar-heading">
        <span className="section-title grow">Pairs</span>
        <Menu items={addPairMenu()} trigger={<IconButton icon={Plus} size="small" label="Add pairs" />} />
      </div>
      <ul className="plain-list grow scroll" onKeyDown={moveFocusInList}>
        {summaries.map((summary) => (
          <PairItem key={summary.pair.id} summary={summary} focusable={summary.pair.id === tabStop} />
        ))}
      </ul>
      <NavItem onClick={() => runCommand('palette')}>
        <Command />
        <span className="grow">Commands</span>
        <Kbd shortcut="Mod+K" />
      </NavItem>
    </nav>
  );
}
