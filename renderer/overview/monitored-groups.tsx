import { Activity } from 'lucide-react';
import type { ReactNode } from 'react';
import { navigate } from '../app/navigation.ts';
import { activeMonitors, statusOfAll } from '../monitors/statuses.ts';
import { useDashboard } from '../monitors/use-dashboard.ts';
import { StatusCounts, tallyStatuses } from '../ui/data/status-counts.tsx';
import { Button, StatusBadge } from '../ui/index.ts';

/** The monitored folders and schemas count in the project's verdict, though they are not among its pairs. */
export function MonitoredGroups(): ReactNode {
  const tables = useDashboard().data?.filter(({ groupId }) => groupId !== undefined);
  if (!tables) return null;
  const monitors = activeMonitors(tables);
  const status = statusOfAll(monitors);
  const [worst] = tables.flatMap((table) =>
    activeMonitors([table]).flatMap(({ status: own, latest }) =>
      own === status && ['error', 'failed', 'warning'].includes(own) ? `${table.pair.name}: ${latest?.reason}` : [],
    ),
  );
  return (
    <section className="banner row" aria-label="Monitored tables">
      <strong>Monitors</strong>
      <StatusBadge status={status} />
      <span className="grow truncate muted" title={worst}>
        {worst}
      </span>
      <StatusCounts counts={tallyStatuses(monitors)} />
      <Button size="small" icon={Activity} onClick={() => navigate({ screen: 'monitors' })}>
        Open Monitors
      </Button>
    </section>
  );
}
