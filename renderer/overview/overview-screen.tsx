// The Overview screen: every pair with its current verdict.
import { Layers, LayoutList, Plus, RotateCw, Settings2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { grouped } from '../../core/base/words.ts';
import { attempt } from '../app/attempt.ts';
import { useCommands } from '../app/commands.ts';
import { addManyPairs, addPair } from '../project/pair-actions.ts';
import { useProject } from '../project/store.ts';
import { ProjectActions } from '../results/run-actions.tsx';
import { type PairSummary, usePairSummaries } from '../running/current-status.ts';
import { startRun, useIsRunning, useRunState } from '../running/store.ts';
import { LongTable } from '../ui/data/long-table.tsx';
import { mostUrgentFirst, StatusFilter, tallyStatuses } from '../ui/data/status-counts.tsx';
import { useSelection } from '../ui/hooks/use-selection.ts';
import { Button, Checkbox, EmptyState, matchesSearch, SearchInput, type ShownStatus } from '../ui/index.ts';
import { showCommonSettings } from './common-settings-dialog.tsx';
import { MonitoredGroups } from './monitored-groups.tsx';
import { OverviewFooter } from './overview-footer.tsx';
import { PAIR_HEADINGS } from './pair-cells.tsx';
import { PairLine } from './pair-line.tsx';
import './overview.css';

/** A pair that failed and was then edited to fix it is still one to run again. */
function hasFailed({ tests }: PairSummary): boolean {
  return tests.some(
    ({ test, result }) => test.enabled !== false && (result?.status === 'failed' || result?.status === 'error'),
  );
}

function Pairs(): ReactNode {
  const all = mostUrgentFirst(usePairSummaries(), ({ status }) => status).map((summary) => ({
    ...summary,
    id: summary.pair.id,
  }));
  const idle = !useIsRunning();
  const newest = useRunState(
    ({ runs }) => Object.values(runs).sort((a, b) => b.startedAt.localeCompare(a.startedAt))[0],
  );
  const [search, setSearch] = useState('');
  const [chosenStatus, setStatus] = useState<ShownStatus>();
  const counts = tallyStatuses(all);
  const only = chosenStatus && counts[chosenStatus] ? chosenStatus : undefined;
  const shown = all.filter(({ pair, status }) => (!only || status === only) && matchesSearch(search, pair.name));
  const selection = useSelection(shown);
  const failed = all.filter(hasFailed);
  const runFailed = (): unknown => startRun({ pairs: failed.map(({ id }) => id) });
  const pairs = all.map(({ pair }) => pair);
  useCommands([
    {
      id: 'run-failed',
      title: 'Run the failed pairs again',
      icon: RotateCw,
      enabled: failed.length > 0,
      run: runFailed,
    },
    {
      id: 'common-settings',
      title: 'Settings for all pairs…',
      icon: Settings2,
      enabled: all.length > 0,
      run: () => showCommonSettings(pairs),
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
  const head = (
    <>
      <th style={{ width: 32 }}>
        <Checkbox aria-label="Select all shown" checked={selection.all} onChange={selection.setAll} />
      </th>
      {PAIR_HEADINGS}
      <th style={{ width: 40 }}>
        <span className="visually-hidden">Actions</span>
      </th>
    </>
  );
  return (
    <div className="screen">
      <div className="toolbar">
        <SearchInput label="Find a pair" width={170} value={search} onChange={setSearch} />
        <StatusFilter counts={counts} value={only} onChange={setStatus} />
        <span className="grow" />
        {failed.length > 0 && (
          <Button icon={RotateCw} disabled={!idle} onClick={runFailed}>
            Run {grouped(failed.length)} failed
          </Button>
        )}
        {newest && idle && <ProjectActions newestRunId={newest.id} />}
      </div>
      <LongTable label="Pairs" className="overview-table" head={head} rows={shown} empty="No pair matches.">
        {(summary) => (
          <PairLine
            key={summary.id}
            summary={summary}
            selected={selection.has(summary)}
            onSelect={(on, extend) => selection.set(summary, on, extend)}
          />
        )}
      </LongTable>
      <OverviewFooter all={pairs} chosen={selection.rows.map(({ pair }) => pair)} />
    </div>
  );
}

export function OverviewScreen(): ReactNode {
  const { monitorGroups = [] } = useProject();
  return (
    <div className="screen">
      {monitorGroups.length > 0 && <MonitoredGroups />}
      <Pairs />
    </div>
  );
}
