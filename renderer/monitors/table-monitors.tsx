// The screen of one monitored table.
import { ArrowLeft, EyeOff, Play, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import type { MonitoredTable } from '../../core/results/dashboard.ts';
import { startRun, useActiveRun } from '../running/store.ts';
import { mostUrgentFirst } from '../ui/data/status-counts.tsx';
import { Button, confirm, EmptyState, formatMoment, IconButton, Menu, type MenuEntry, Notice } from '../ui/index.ts';
import { editTests, putMonitor } from './edits.ts';
import { MonitorCard } from './monitor-card.tsx';
import { editMonitor } from './monitor-dialog.tsx';
import { MONITOR_NAMES } from './words.ts';

function additions(table: MonitoredTable): MenuEntry[] {
  const missing = (['freshness', 'volume', 'schema'] as const).filter((type) =>
    table.monitors.every(({ test }) => test.type !== type),
  );
  return [
    { label: 'Metric…', onSelect: () => editMonitor(table, { id: crypto.randomUUID(), type: 'metric' }) },
    // With its usual id, a monitor that comes back finds its history.
    ...missing.map((type) => ({ label: MONITOR_NAMES[type], onSelect: () => putMonitor(table, { id: type, type }) })),
  ];
}

async function leaveOut(table: MonitoredTable): Promise<void> {
  const message = 'Its monitors are removed. Its past runs stay in History.';
  if (await confirm({ title: `Leave out ${table.pair.name}?`, message, action: 'Leave out' }))
    editTests(table, () => []);
}

interface Props {
  table: MonitoredTable;
  onBack(): void;
}

/** One table's monitors, each with its chart. */
export function TableMonitors({ table, onBack }: Props): ReactNode {
  const { pair, monitors, isList, groupId, goneSince } = table;
  const running = useActiveRun() !== undefined;
  const tests = monitors.filter(({ test }) => test.enabled !== false).map(({ test }) => test.id);
  return (
    <div className="screen">
      <div className="toolbar">
        <IconButton icon={ArrowLeft} label="All tables" autoFocus onClick={onBack} />
        <h2 className="truncate">{pair.name}</h2>
        <span className="grow" />
        {groupId !== undefined && !isList && monitors.length > 0 && (
          <Button icon={EyeOff} onClick={() => leaveOut(table)}>
            Leave out…
          </Button>
        )}
        {!isList && <Menu align="end" trigger={<Button icon={Plus}>Add monitor</Button>} items={additions(table)} />}
        <Button
          icon={Play}
          disabled={running || tests.length === 0}
          onClick={() => startRun({ pairs: [pair.id], tests })}
        >
          Run these
        </Button>
      </div>
      <div className="grow scroll pad monitor-cards">
        {goneSince && (
          <Notice tone="warning">
            This table has been gone since {formatMoment(goneSince)}. The results below are from before that.
          </Notice>
        )}
        {mostUrgentFirst(monitors, ({ status }) => status).map((monitor) => (
          <MonitorCard key={monitor.test.id} table={table} monitor={monitor} />
        ))}
        {monitors.length === 0 && (
          <EmptyState title="This table is left out">Add a monitor to watch it again.</EmptyState>
        )}
      </div>
    </div>
  );
}
