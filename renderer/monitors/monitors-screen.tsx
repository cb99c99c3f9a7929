// The Monitors screen.
import { Activity, Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { counted, grouped } from '../../core/base/words.ts';
import { type Route, useRoute } from '../app/navigation.ts';
import { ProblemView } from '../app/problem-view.tsx';
import { ScheduleButton } from '../schedule/schedule-dialog.tsx';
import { Button, EmptyState, formatAgo, Loading, matchesSearch, SearchInput, StatusBadge } from '../ui/index.ts';
import { Dashboard } from './dashboard.tsx';
import { editGroup } from './group-dialog.tsx';
import { activeMonitors } from './statuses.ts';
import { TableMonitors } from './table-monitors.tsx';
import { useDashboard } from './use-dashboard.ts';
import './monitors.css';

const TALLIES = [
  ['error', 'could not run'],
  ['failed', 'with an anomaly'],
  ['warning', 'with a warning'],
  ['not-run', 'not run'],
  ['training', 'training'],
  ['passed', 'as expected'],
] as const;

export function MonitorsScreen(): ReactNode {
  const { data: tables, problem, reload } = useDashboard();
  // Any navigation ends a visit to a table, so the sidebar's Monitors leads back to them all.
  const route = useRoute();
  const [search, setSearch] = useState('');
  const [visit, setVisit] = useState<{ pairId: string; from?: Route }>();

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
    return <TableMonitors table={table} onBack={() => setVisit({ pairId: table.pair.id })} />;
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
  const monitors = activeMonitors(tables);
  const counts = Map.groupBy(monitors, ({ status }) => status);
  const lastRun = monitors
    .map(({ latest }) => latest?.asOf ?? '')
    .sort()
    .at(-1);
  const found = tables.filter(({ pair, isList }) => isList || matchesSearch(search, pair.name));
  const shown = found.filter(({ isList }) => !isList);
  const gone = shown.filter(({ goneSince }) => goneSince).length;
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
        {search && shown.length === 0 && <p className="pad muted">No table matches.</p>}
      </div>
      <div className="footer">
        <span>
          {counted(shown.length - gone, 'table')}
          {gone > 0 && `, and ${grouped(gone)} gone`}
        </span>
        {lastRun && <span>Last run {formatAgo(lastRun)}</span>}
      </div>
    </div>
  );
}
