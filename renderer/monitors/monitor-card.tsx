// One monitor of a table: its latest result, its actions and its chart.
import { Check, Ellipsis, Settings2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { type LearningTest, modeOf } from '../../core/catalogue/monitors/options.ts';
import type { MonitoredTable, MonitorState } from '../../core/results/dashboard.ts';
import { ProblemView } from '../app/problem-view.tsx';
import { useProject } from '../project/store.ts';
import { Badge, Button, confirm, formatAgo, IconButton, Menu, StatusBadge, toast } from '../ui/index.ts';
import { editTests, ownMonitor, putMonitor } from './edits.ts';
import { editMonitor } from './monitor-dialog.tsx';
import { MonitorHistory } from './monitor-history.tsx';
import { monitorTitle } from './words.ts';

const MEASURES = { freshness: 'Hours since the update before', volume: 'Rows', schema: 'Columns', metric: '' };

export function MonitorCard({ table, monitor }: { table: MonitoredTable; monitor: MonitorState }): ReactNode {
  const project = useProject();
  const { test, status, latest, edited } = monitor;
  const title = monitorTitle(test);
  const learns = test.type !== 'schema';
  const change = (part: object): void => putMonitor(table, { ...ownMonitor(table, test.id), ...part });
  const levels = test.type === 'volume' || test.type === 'metric' ? (test.newLevels ?? []) : undefined;
  const acceptable =
    !table.goneSince &&
    learns &&
    levels &&
    modeOf(test) === 'prediction' &&
    latest?.status === 'failed' &&
    latest.value;
  const accepted = latest && levels?.includes(latest.asOf);

  async function remove(): Promise<void> {
    if (
      await confirm({
        title: `Remove the ${title} monitor?`,
        message: 'Its past runs stay in History.',
        action: 'Remove',
      })
    ) {
      editTests(table, (tests) => tests.filter(({ id }) => id !== test.id));
    }
  }

  function retrain(): void {
    change({ since: new Date().toISOString() });
    toast(`${title} will learn afresh from its next run.`);
  }

  return (
    <section className="card monitor-card stack" aria-label={title}>
      <div className="row">
        <StatusBadge status={status}>{test.enabled === false ? 'Off' : undefined}</StatusBadge>
        <h3 className="truncate">{title}</h3>
        <span className="faint small truncate">
          {[!table.isList && MEASURES[test.type], learns && `${modeOf(test)} mode`, latest && formatAgo(latest.asOf)]
            .filter(Boolean)
            .join(' · ')}
        </span>
        <span className="grow" />
        {acceptable && accepted && (
          <Badge tone="accent" icon={Check}>
            Accepted as the new level
          </Badge>
        )}
        {acceptable && !accepted && (
          <Button size="small" icon={Check} onClick={() => change({ newLevels: [...levels, latest.asOf] })}>
            Accept as normal
          </Button>
        )}
        {learns && (
          <IconButton
            icon={Settings2}
            size="small"
            label={`Settings of ${title}`}
            onClick={() => editMonitor(table, ownMonitor(table, test.id) as LearningTest)}
          />
        )}
        {!table.isList && (
          <Menu
            align="end"
            trigger={<IconButton icon={Ellipsis} size="small" label={`More for ${title}`} />}
            items={[
              test.enabled === false
                ? { label: 'Switch on', onSelect: () => change({ enabled: undefined }) }
                : { label: 'Switch off', onSelect: () => change({ enabled: false }) },
              learns && { label: 'Train again from now', onSelect: retrain },
              learns &&
                test.since !== undefined && {
                  label: 'Use the whole history',
                  onSelect: () => change({ since: undefined }),
                },
              Boolean(levels?.length) && {
                label: 'Forget accepted levels',
                onSelect: () => change({ newLevels: undefined }),
              },
              'separator',
              { label: 'Remove…', danger: true, onSelect: remove },
            ]}
          />
        )}
      </div>
      {edited && <p className="muted">It has been edited since it ran. This is the earlier result:</p>}
      {latest?.problem ? (
        <ProblemView problem={latest.problem} pairId={table.pair.id} />
      ) : (
        <p className={latest ? undefined : 'muted'}>{latest?.reason ?? 'It takes its first look at the next run.'}</p>
      )}
      <MonitorHistory projectId={project.id} pairId={table.pair.id} test={test} />
    </section>
  );
}
