// Shows, while a threshold is edited, how the last run would have come out with it.
import { produce } from 'immer';
import { type ReactNode, useEffect } from 'react';
import { counted, grouped } from '../../core/base/words.ts';
import type { CompareOptions } from '../../core/catalogue/entries/compare.ts';
import type { Threshold } from '../../core/project/threshold.ts';
import { checkResult, OUTDATED_WORDS, overridesText, type ResultCheck, testAsRun } from '../../core/runs/current.ts';
import { useCall } from '../app/use-call.ts';
import { type OpenProject, useProject } from '../project/store.ts';
import { lookForChangedFiles } from '../running/changed-files.ts';
import { type LatestPast, useLatest } from '../running/current-status.ts';
import { fieldsOf, setField } from '../thresholds/fields.ts';
import { formatAgo, Spinner, StatusBadge } from '../ui/index.ts';
import { Histogram } from './explain/histogram.tsx';
import { MarkIcon } from './grid/marks.tsx';
import './results.css';

interface Props {
  pairId: string;
  testId: string;
  column: string;
  threshold: Threshold;
}

const MARKS_SHOWN = ['failed', 'warned', 'tolerated', 'equal', 'accepted'] as const;

/** Whether the result is current in all but the column's threshold, which the preview replaces anyway. */
function checkApartFromThreshold(project: OpenProject, past: LatestPast, column: string): ResultCheck {
  const pair = project.pairs.find(({ id }) => id === past.result.pairId);
  const edited = pair?.tests.find(({ id }) => id === past.result.testId);
  if (!pair || !edited) return { outdated: 'edited' };
  const { threshold } = fieldsOf(testAsRun(past)?.test as CompareOptions, [column]).get(column) ?? {};
  const test = produce(edited, (draft) => setField(draft as CompareOptions, column, [column], { threshold }));
  return checkResult({ project, pair, test }, past);
}

/** How the test's latest run would have come out with this threshold on the field. Nothing, if there is no such run. */
export function ThresholdPreview({ pairId, testId, column, threshold }: Props): ReactNode {
  const project = useProject();
  const past = useLatest().find(({ result }) => result.pairId === pairId && result.testId === testId);
  const latest = past?.result;
  const { outdated, overrides } = past ? checkApartFromThreshold(project, past, column) : {};
  useEffect(() => void lookForChangedFiles(), []);
  const variables = { ...project.variables, ...overrides };
  const request = latest?.layout ? { runId: latest.runId, index: latest.index, column, threshold, variables } : null;
  const { data: preview, loading } = useCall('results.preview', request, { keep: true, delay: 30 });
  if (!preview || !latest)
    return (
      loading && (
        <p className="row muted small">
          <Spinner /> Reading the last run…
        </p>
      )
    );
  const { cells, bars, status, reason, doubt } = preview;
  const caveat = outdated
    ? `${OUTDATED_WORDS[outdated]}, so these counts may be out of date.`
    : doubt && `${doubt} Only a run can tell.`;
  return (
    <section className="results-preview stack tight" aria-label="Preview" aria-busy={loading}>
      <h3 className="section-title">
        On the last run’s{' '}
        {counted(
          Object.values(cells).reduce((a, b) => a + b),
          'pair',
        )}
        , {formatAgo(latest.asOf)}
        {overrides && `, with ${overridesText(overrides)}`}
      </h3>
      {bars.length > 0 && <Histogram preview={preview} percent={threshold.unit === 'percent'} />}
      <div className="row wrap small">
        {MARKS_SHOWN.filter((mark) => mark === 'failed' || cells[mark] > 0).map((mark) => (
          <span key={mark} className="row tight">
            <MarkIcon mark={mark} />
            <span>
              <strong className="num">{grouped(cells[mark])}</strong> {mark}
            </span>
          </span>
        ))}
      </div>
      <p className="small" role="status">
        The whole test: <StatusBadge status={caveat ? 'not-run' : status} />{' '}
        <span className="muted">{caveat ?? reason}</span>
      </p>
    </section>
  );
}
