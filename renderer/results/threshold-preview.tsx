import type { ReactNode } from 'react';
import { counted, grouped } from '../../core/base/words.ts';
import type { Threshold } from '../../core/project/threshold.ts';
import { useCall } from '../app/use-call.ts';
import { useProjectState } from '../project/store.ts';
import { useRunState } from '../running/store.ts';
import { formatAgo, Spinner, StatusBadge } from '../ui/index.ts';
import { Histogram } from './histogram.tsx';
import { MarkIcon } from './marks.tsx';
import './results.css';

interface Props {
  pairId: string;
  testId: string;
  column: string;
  threshold: Threshold;
}

const MARKS_SHOWN = ['failed', 'warned', 'tolerated', 'equal', 'accepted'] as const;

/** How the test's latest run would have come out with this threshold on the field. Nothing, if there is no such run. */
export function ThresholdPreview({ pairId, testId, column, threshold }: Props): ReactNode {
  const latest = useRunState((state) =>
    state.latest.find((result) => result.pairId === pairId && result.testId === testId),
  );
  const variables = useProjectState(({ project }) => project?.variables);
  const request = latest?.layout
    ? { runId: latest.runId, index: latest.index, column, threshold, variables: variables ?? {} }
    : null;
  const { data: preview, loading } = useCall('results.preview', request, { keep: true, delay: 30 });
  if (!preview || !latest)
    return (
      loading && (
        <p className="row muted small">
          <Spinner /> Reading the last run…
        </p>
      )
    );
  const { cells, bars, status, reason } = preview;
  return (
    <section className="results-preview stack tight" aria-label="Preview" aria-busy={loading}>
      <h3 className="section-title">
        On the last run’s{' '}
        {counted(
          Object.values(cells).reduce((a, b) => a + b),
          'pair',
        )}
        , {formatAgo(latest.asOf)}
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
        The whole test: <StatusBadge status={status} /> <span className="muted">{reason}</span>
      </p>
    </section>
  );
}
