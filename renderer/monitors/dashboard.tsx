// The Monitors screen's table.
import { Database, Folder, Settings2, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { groupId, type MonitorGroup } from '../../core/catalogue/monitors/group-pairs.ts';
import type { MonitoredTable } from '../../core/results/dashboard.ts';
import { setOption } from '../project/set-option.ts';
import { editProject, useProject } from '../project/store.ts';
import { mostUrgentFirst } from '../ui/data/status-counts.tsx';
import { moveFocusInList } from '../ui/hooks/list-keys.ts';
import { confirm, formatMoment, IconButton, StatusIcon } from '../ui/index.ts';
import { editGroup } from './group-dialog.tsx';
import { MonitorCell } from './monitor-cell.tsx';
import { statusOfAll } from './statuses.ts';
import { MONITOR_NAMES } from './words.ts';

interface Opens {
  /** The table that the user has just come back from, which gets the focus again. */
  visited?: string;
  onOpen(pairId: string): void;
}

function focus(button: HTMLElement | null): void {
  if (document.activeElement === document.body) button?.focus();
}

async function removeGroup(group: MonitorGroup): Promise<void> {
  const question = {
    title: `Stop monitoring ${group.name}?`,
    message: 'Its past runs stay in History.',
    action: 'Stop',
  };
  if (!(await confirm(question))) return;
  editProject((project) => {
    const others = project.monitorGroups?.filter((other) => groupId(other) !== groupId(group));
    setOption(project, 'monitorGroups', others?.length ? others : undefined);
  });
}

function listWords({ monitors: [listing] }: MonitoredTable): string {
  if (!listing?.latest) return 'Its tables are listed at the first run';
  return listing.edited ? 'Edited since it ran' : listing.latest.reason;
}

function GroupHeading({
  group,
  list,
  visited,
  onOpen,
}: Opens & { group: MonitorGroup; list?: MonitoredTable }): ReactNode {
  const Icon = group.folder === undefined ? Database : Folder;
  const location = group.folder ?? `${group.connection} · ${group.schema}`;
  return (
    <tr className="monitor-group">
      <th colSpan={5} scope="rowgroup">
        <div className="row">
          <Icon />
          <strong className="truncate" title={location}>
            {group.name}
          </strong>
          {list && (
            <button
              type="button"
              className="row tight muted small monitor-open"
              ref={list.pair.id === visited ? focus : undefined}
              onClick={() => onOpen(list.pair.id)}
            >
              <StatusIcon status={statusOfAll(list.monitors)} />
              <span className="truncate">{listWords(list)}</span>
            </button>
          )}
          <span className="grow" />
          <IconButton
            icon={Settings2}
            size="small"
            label={`Settings of ${group.name}`}
            onClick={() => editGroup(group)}
          />
          <IconButton
            icon={Trash2}
            size="small"
            label={`Stop monitoring ${group.name}`}
            onClick={() => removeGroup(group)}
          />
        </div>
      </th>
    </tr>
  );
}

function Rows({ tables, visited, onOpen }: Opens & { tables: MonitoredTable[] }): ReactNode {
  const { here = [], gone = [] } = Object.groupBy(tables, ({ goneSince }) => (goneSince ? 'gone' : 'here'));
  const ordered = [...mostUrgentFirst(here, ({ monitors }) => statusOfAll(monitors)), ...gone];
  return ordered.map(({ pair, monitors, goneSince }) => (
    <tr key={pair.id} className="monitor-row" onClick={() => onOpen(pair.id)}>
      <th scope="row">
        <button
          type="button"
          className="truncate monitor-open"
          ref={pair.id === visited ? focus : undefined}
          title={pair.name}
        >
          {pair.name}
        </button>
      </th>
      {goneSince ? (
        <td colSpan={4} className="muted">
          Gone since {formatMoment(goneSince)}
        </td>
      ) : (
        Object.keys(MONITOR_NAMES).map((type) => (
          <MonitorCell key={type} monitors={monitors.filter(({ test }) => test.type === type)} />
        ))
      )}
    </tr>
  ));
}

/** A row for each table, under its group, with what needs attention first. */
export function Dashboard({ tables, ...opens }: Opens & { tables: MonitoredTable[] }): ReactNode {
  const { monitorGroups = [] } = useProject();
  const byGroup = Map.groupBy(tables, (table) => table.groupId);
  const pairs = byGroup.get(undefined);
  return (
    <table className="table monitor-table" onKeyDown={moveFocusInList}>
      <thead>
        <tr>
          {['Table', ...Object.values(MONITOR_NAMES)].map((name) => (
            <th key={name}>{name}</th>
          ))}
        </tr>
      </thead>
      {monitorGroups.map((group) => {
        const members = byGroup.get(groupId(group)) ?? [];
        return (
          <tbody key={groupId(group)}>
            <GroupHeading group={group} {...opens} list={members.find(({ isList }) => isList)} />
            <Rows tables={members.filter(({ isList }) => !isList)} {...opens} />
          </tbody>
        );
      })}
      {pairs && (
        <tbody>
          {monitorGroups.length > 0 && (
            <tr className="monitor-group">
              <th colSpan={5} scope="rowgroup">
                <strong>Pairs</strong>
              </th>
            </tr>
          )}
          <Rows tables={pairs} {...opens} />
        </tbody>
      )}
    </table>
  );
}
