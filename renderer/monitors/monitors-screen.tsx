import { Activity, Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { counted } from '../../core/base/words.ts';
import { type Route, useRoute } from '../app/navigation.ts';
import { ProblemView } from '../app/problem-view.tsx';
import { useCall } from '../app/use-call.ts';
import { useEvent } from '../app/use-event.ts';
import { useProject } from '../project/store.ts';
import { ScheduleButton } from '../schedule/schedule-dialog.tsx';
import { Button, EmptyState, formatAgo, Loading, matchesSearch, SearchInput, StatusBadge } from '../ui/index.ts';
import { Dashboard } from './dashboard.tsx';
import { editGroup } from './group-dialog.tsx';
import { statusOf } from './statuses.ts';
import { TableMonitors } from './table-monitors.tsx';
import './monitors.css';

const TALLIES = [
  ['error', 'could not run'],
  ['failed', 'with an anomaly'],
  ['warning', 'with a warning'],
  ['training', 'training'],
  ['passed', 'as expected'],
] as const;

export function MonitorsScreen(): ReactNode {
  const project = useProject();
  const { data: tables, problem, reload } = useCall('monitors.dashboard', { project }, { keep: true });
  // Any navigation ends a visit to a table, so the sidebar's Monitors leads back to them all.
  const route = useRoute();
  const [search, setSearch] = useState('');
  const [visit, setVisit] = useState<{ pairId: string; from?: Route }>();
  useEvent('runs.changed', (run) => run.projectId === project.id && run.state === 'finished' && reload());

  if (problem) {
    return (
      <div className="pad">
        <ProblemView problem={problem} onRetry={reload} />
      </div>
    );
  }
  if (!tables) return <Loading />;
  const table = tables.find(({ pair }) => pair.id === visit?.pairId);
  if (table && visit?.from === route) {
    const list = tables.find(({ isList, groupId }) => isList && groupId === table.groupId);
    return <TableMonitors {...{ table, list }} onBack={() => setVisit({ pairId: table.pair.id })} />;
  }

  const setUp = (variant?: 'primary'): ReactNode => (
    <Button variant={variant} icon={Plus} onClick={() => editGroup()}>
      Monitor tables…
    </Button>
  );
  if (tables.length === 0) {
    const actions = (
      <>
        {setUp('primary')}
        <ScheduleButton />
      </>
    );
    return (
      <EmptyState icon={Activity} title="Know when a table stops behaving" action={actions}>
        Tieout learns when each table in a folder or a database schema is updated and how it grows, and tells you when
        it is late, loses rows or changes its columns.
      </EmptyState>
    );
  }
  const monitors = tables.flatMap((each) => each.monitors);
  const counts = Map.groupBy(monitors, statusOf);
  const lastRun = monitors
    .map(({ latest }) => latest?.asOf ?? '')
    .sort()
    .at(-1);
  const found = tables.filter(({ pair, isList }) => isList || matchesSearch(search, pair.name));
  const shown = found.filter(({ isList }) => !isList).length;
  return (
    <div className="screen">
      <div className="toolbar">
        <SearchInput label="Find a table" width={180} value={search} onChange={setSearch} />
        {TALLIES.map(
          ([status, words]) =>
            counts.has(status) && (
              <StatusBadge key={status} status={status}>
                {counts.get(status)?.length} {words}
              </StatusBadge>
            ),
        )}
        <span className="grow" />
        <ScheduleButton />
        {setUp()}
      </div>
      <div className="grow scroll">
        <Dashboard tables={found} visited={visit?.pairId} onOpen={(pairId) => setVisit({ pairId, from: route })} />
        {search && shown === 0 && <p className="pad muted">No table matches.</p>}
      </div>
      <div className="footer">
        <span>{counted(shown, 'table')}</span>
        {lastRun && <span>Last run {formatAgo(lastRun)}</span>}
      </div>
    </div>
  );
}
