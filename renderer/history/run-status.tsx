// A run's status, and the strip of recent runs on Home.
import type { ReactNode } from 'react';
import type { RowCounts } from '../../core/checks/outcome.ts';
import type { RunSummary } from '../../core/runs/run.ts';
import { formatMoment, type ShownStatus, STATUSES } from '../ui/index.ts';
import './run-status.css';

export function runStatus({ state, status }: RunSummary): ShownStatus {
  return state === 'finished' ? (status ?? 'not-run') : state;
}

export function mismatchesOf({ warned, failed, onlyInMaster, onlyInCompared }: RowCounts): number {
  return warned + failed + onlyInMaster + onlyInCompared;
}

/** Recent runs, given newest first and drawn oldest first. Height tells them apart as well as colour. */
export function RunStrip({ runs }: { runs: readonly RunSummary[] }): ReactNode {
  const shown = runs.slice(0, 15).reverse();
  const names = shown.map((run) => STATUSES[runStatus(run)].label);
  return (
    <span className="run-strip above-opener" role="img" aria-label={`Recent runs: ${names.join(', ') || 'none'}`}>
      {shown.map((run, i) => (
        <span key={run.id} data-tone={runStatus(run)} title={`${names[i]}, ${formatMoment(run.startedAt)}`} />
      ))}
    </span>
  );
}
