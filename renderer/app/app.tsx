// The window's frame: the sidebar, the header, the current screen, and the hosts of dialogs and toasts.
import { Tooltip } from 'radix-ui';
import { type ReactNode, Suspense } from 'react';
import { useProjectState } from '../project/store.ts';
import { useKeptFocus } from '../ui/hooks/keep-focus.ts';
import { DialogHost } from '../ui/overlays/ask.tsx';
import { ToastHost } from '../ui/overlays/toast.tsx';
import { useAppCommands } from './app-commands.ts';
import { useDesktop } from './desktop.ts';
import { ErrorBoundary } from './error-boundary.tsx';
import { Header } from './header.tsx';
import { pairIdOf, useRoute } from './navigation.ts';
import { Screen } from './screen.tsx';
import { Sidebar } from './sidebar.tsx';
import { useSidebarShown } from './sidebar-state.ts';
import './shell.css';

function Shell(): ReactNode {
  useAppCommands();
  useDesktop();
  useKeptFocus();
  const sidebarShown = useSidebarShown();
  const route = useRoute();
  const projectId = useProjectState(({ project }) => project?.id);
  return (
    <div className="shell">
      {projectId && sidebarShown && <Sidebar />}
      <div className="screen">
        {route.screen !== 'home' && <Header />}
        <main className="screen" tabIndex={-1}>
          <ErrorBoundary key={`${projectId} ${route.screen} ${pairIdOf(route)}`}>
            <Screen route={route} />
          </ErrorBoundary>
        </main>
      </div>
    </div>
  );
}

export function App(): ReactNode {
  return (
    <Tooltip.Provider delayDuration={500} disableHoverableContent>
      <ErrorBoundary>
        <Shell />
        <Suspense>
          <DialogHost />
        </Suspense>
      </ErrorBoundary>
      <ToastHost />
    </Tooltip.Provider>
  );
}
