import { Layers, LayoutList, Play, Plus, RotateCw, Settings2, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { counted, grouped } from '../../core/base/words.ts';
import { attempt } from '../app/attempt.ts';
import { useCommands } from '../app/commands.ts';
import { COUNTED_STATUSES } from '../history/run-status.tsx';
import { ScheduleButton } from '../monitors/schedule-dialog.tsx';
import { addManyPairs, addPair, addPairMenu, deletePairs } from '../project/pair-actions.ts';
import { RunActions } from '../results/run-actions.tsx';
import { type PairStanding, useStandings } from '../running/standing.ts';
import { startRun, useIsRunning, useRunState } from '../running/store.ts';
import {
  Button,
  Checkbox,
  EmptyState,
  Menu,
  SearchInput,
  type ShownStatus,
  STATUSES,
  StatusIcon,
} from '../ui/index.ts';
import { moveFocusInList } from '../ui/list-keys.ts';
import { useRowWindow } from '../ui/use-row-window.ts';
import { useSelection } from '../ui/use-selection.ts';
import { showCommonSettings } from './common-settings-dialog.tsx';
import { countByStatus, PairLine } from './pair-line.tsx';
import { TablesLeftOut } from './tables-left-out.tsx';
import './overview.css';

/** The pairs that need a look come first, and the rest keep the project's order. */
function urgencyOf({ status }: PairStanding): number {
  return ['warning', 'failed', 'error'].indexOf(status);
}

function run(standings: readonly PairStanding[]): unknown {
  return startRun({ pairs: standings.map(({ pair }) => pair.id) });
}

/** A pair that failed and was then edited to mend it is still one to run again. */
function hasFailed({ tests }: PairStanding): boolean {
  return tests.some(
    ({ test, result }) => test.enabled !== false && (result?.status === 'failed' || result?.status === 'error'),
  );
}

export function OverviewScreen(): ReactNode {
  const all = useStandings()
    .map((standing) => ({ ...standing, id: standing.pair.id }))
    .sort((a, b) => urgencyOf(b) - urgencyOf(a));
  const idle = !useIsRunning();
  const newest = useRunState(
    ({ runs }) => Object.values(runs).sort((a, b) => b.startedAt.localeCompare(a.startedAt))[0],
  );
  const [search, setSearch] = useState('');
  const [chosenStatus, setStatus] = useState<ShownStatus>();
  const counts = countByStatus(all);
  const only = chosenStatus && counts[chosenStatus] ? chosenStatus : undefined;
  const shown = all.filter(
    ({ pair, status }) => (!only || status === only) && pair.name.toLowerCase().includes(search.trim().toLowerCase()),
  );
  const selection = useSelection(shown);
  const { visible, above, below, onScroll } = useRowWindow(shown);
  const chosen = selection.rows.map(({ pair }) => pair);
  const failed = all.filter(hasFailed);
  const notRun = all.flatMap(({ tests }) =>
    tests.filter(({ test, status }) => test.enabled !== false && status === 'not-run'),
  );
  const configureAll = (): unknown => showCommonSettings(all.map(({ pair }) => pair));
  useCommands([
    {
      id: 'run-failed',
      title: 'Run the failed pairs again',
      icon: RotateCw,
      enabled: failed.length > 0,
      run: () => run(failed),
    },
    {
      id: 'common-settings',
      title: 'Settings for all pairs…',
      icon: Settings2,
      enabled: all.length > 0,
      run: configureAll,
    },
  ]);

  if (all.length === 0) {
    return (
      <EmptyState
        icon={LayoutList}
        title="No pairs yet"
        action={
          <>
            <Button icon={Layers} onClick={() => attempt(addManyPairs)}>
              Pair two folders or schemas…
            </Button>
            <Button variant="primary" icon={Plus} onClick={addPair}>
              Add a pair
            </Button>
          </>
        }
      >
        A pair is a master dataset, the dataset to check against it, and their tests.
      </EmptyState>
    );
  }
  return (
    <div className="screen">
      <div className="toolbar">
        <SearchInput label="Find a pair" width={170} value={search} onChange={setSearch} />
        <div className="row tight grow">
          {COUNTED_STATUSES.filter((status) => counts[status]).map((status) => (
            <Button
              key={status}
              variant="ghost"
              aria-label={`${counts[status]} ${STATUSES[status].label}`}
              aria-pressed={status === only}
              onClick={() => setStatus(status === only ? undefined : status)}
            >
              <StatusIcon status={status} />
              {grouped(counts[status] ?? 0)} {STATUSES[status].label}
            </Button>
          ))}
        </div>
        {failed.length > 0 && (
          <Button icon={RotateCw} disabled={!idle} onClick={() => run(failed)}>
            Run {grouped(failed.length)} failed
          </Button>
        )}
        {newest && idle && <RunActions runId={newest.id} whole notRun={notRun.length} />}
      </div>
      <div className="grow scroll overview-scroller" onScroll={onScroll}>
        <table className="table fixed overview-table" aria-label="Pairs">
          <thead>
            <tr>
              <th style={{ width: 32 }}>
                <Checkbox aria-label="Select all shown" checked={selection.all} onChange={selection.setAll} />
              </th>
              <th style={{ width: '18%' }}>Pair</th>
              <th style={{ width: 104 }}>Verdict</th>
              <th>Why</th>
              <th className="num" style={{ width: 100 }}>
                Rows
              </th>
              <th className="num" style={{ width: 96 }}>
                Mismatches
              </th>
              <th className="num" style={{ width: 72 }}>
                Took
              </th>
              <th className="num" style={{ width: 108 }}>
                Ran
              </th>
              <th style={{ width: 40 }}>
                <span className="visually-hidden">Actions</span>
              </th>
            </tr>
          </thead>
          <tbody onKeyDown={moveFocusInList}>
            {above > 0 && <tr style={{ height: above }} />}
            {visible.map((standing) => (
              <PairLine
                key={standing.id}
                standing={standing}
                selected={selection.has(standing)}
                onSelect={(on, extend) => selection.set(standing, on, extend)}
              />
            ))}
            {below > 0 && <tr style={{ height: below }} />}
          </tbody>
        </table>
        {shown.length === 0 && <p className="pad muted">No pair matches.</p>}
      </div>
      <div className="footer overview-footer">
        <span className="grow">
          {counted(all.length, 'pair')}
          {chosen.length > 0 && ` · ${grouped(chosen.length)} selected`}
        </span>
        {chosen.length > 0 ? (
          <span className="row">
            <Button size="small" icon={Play} disabled={!idle} onClick={() => run(selection.rows)}>
              Run selected
            </Button>
            <Button size="small" icon={Settings2} onClick={() => showCommonSettings(chosen)}>
              Settings for selected…
            </Button>
            <Button size="small" icon={Trash2} onClick={() => deletePairs(chosen)}>
              Delete…
            </Button>
          </span>
        ) : (
          <span className="row">
            <TablesLeftOut />
            <ScheduleButton />
            <Button size="small" icon={Settings2} onClick={configureAll}>
              Settings for all…
            </Button>
            <Menu
              align="end"
              items={addPairMenu()}
              trigger={
                <Button size="small" icon={Plus}>
                  Add
                </Button>
              }
            />
          </span>
        )}
      </div>
    </div>
  );
}
