import { BadgeCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { counted, grouped } from '../../core/base/words.ts';
import type { ColumnCounts } from '../../core/checks/outcome.ts';
import { RECORD_STATUSES } from '../../core/evidence/layout.ts';
import { causeSentence, causeWords } from '../../core/results/causes/cause.ts';
import { mendFor } from '../../core/results/causes/mends.ts';
import type { Explanation } from '../../core/results/explain.ts';
import { IconButton, Notice, Spinner, StatusIcon } from '../ui/index.ts';
import { acceptView } from './accept-dialog.tsx';
import { Example } from './cell-value.tsx';
import { same, useExploration } from './exploration.ts';
import { MARKS } from './marks.tsx';
import { MendButton } from './mend-button.tsx';
import { useRunCall } from './use-run-call.ts';

const CELL_STATUSES = ['failed', 'warned', 'tolerated'] as const;

function differing(column: ColumnCounts): number {
  return column.failed + column.warned + column.tolerated;
}

function Cause({ group }: { group: Explanation['causes'][number] }): ReactNode {
  const exploration = useExploration();
  const { view, show, layout, canAccept } = exploration;
  const { column: index, cause: id, detail, rows, accepted, example } = group;
  const column = layout.columns[index];
  if (!column) return null;
  const cause = { column: index, cause: id, detail };
  const on = same(view.cause, cause);
  return (
    <li className="results-cause" data-on={on}>
      <div className="row top">
        <button
          type="button"
          className="results-choice grow"
          aria-pressed={on}
          onClick={() => show(on ? {} : { cause })}
        >
          <span className="results-wrap">
            <strong className="num">{grouped(rows)}</strong> {causeWords(group)}
            {accepted > 0 && (
              <span className="toned" data-tone="accent">
                {' '}
                · {accepted < rows && `${grouped(accepted)} `}accepted
              </span>
            )}
          </span>
          <Example example={example} />
        </button>
        {canAccept && accepted < rows && (
          <IconButton
            size="small"
            icon={BadgeCheck}
            label={`Accept: ${causeSentence(group)}`}
            onClick={() => acceptView(exploration, { cause }, `In ${column.name}, ${causeSentence(group)}`)}
          />
        )}
      </div>
      <MendButton columns={[column.name]} mend={mendFor(group, column)} />
    </li>
  );
}

const SHARED_BY = 3;

/** A rule that many columns want is offered once for all of them. */
function SharedMends({ causes }: { causes: Explanation['causes'] }): ReactNode {
  const { layout, editable, result } = useExploration();
  const wanted = causes.flatMap((group) => {
    const column = layout.columns[group.column];
    const mend = column && mendFor(group, column);
    return mend && editable && result.type === 'compare'
      ? [{ name: column.name, mend, words: causeWords({ ...group, rows: 2 }) }]
      : [];
  });
  return [...Map.groupBy(wanted, ({ mend, words }) => JSON.stringify([mend, words]))].map(([id, alike]) => {
    const [first] = alike;
    return (
      first &&
      alike.length >= SHARED_BY && (
        <div key={id} className="results-note stack tight">
          <p>
            In {counted(alike.length, 'column')}, cells {first.words}
          </p>
          <MendButton
            columns={alike.map(({ name }) => name)}
            mend={{ ...first.mend, label: `${first.mend.label} in all ${alike.length}` }}
          />
        </div>
      )
    );
  });
}

/** A bar for each column that differs, the worst first, with its cells' causes under it. */
export function ColumnCauses(): ReactNode {
  const { address, result, layout, view, show } = useExploration();
  const { data: causes, problem } = useRunCall('results.causes', result.columns ? address : null);
  const columns = (result.columns ?? [])
    .map((column) => ({ ...column, index: layout.columns.findIndex(({ name }) => name === column.name) }))
    .filter((column) => differing(column) > 0 || column.verdict)
    .sort((a, b) => b.failed - a.failed || b.warned - a.warned || b.tolerated - a.tolerated);
  const longest = Math.max(...columns.map(differing), 1);
  const equal = layout.columns.filter(({ key }) => !key).length - columns.length;
  return (
    <>
      {problem && <Notice tone="error">{problem.message}</Notice>}
      {causes && <SharedMends causes={causes} />}
      {columns.map((column) => {
        const { name, index, verdict } = column;
        const on = view.differsIn === index;
        const parts = CELL_STATUSES.filter((status) => column[status] > 0);
        return (
          <section key={name} className="results-column" aria-label={name}>
            <button
              type="button"
              className="results-choice"
              aria-pressed={on}
              data-on={on}
              onClick={() => show(on ? {} : { differsIn: index, statuses: [...RECORD_STATUSES] })}
            >
              <span className="row">
                <strong className="truncate grow" title={name}>
                  {name}
                </strong>
                {verdict && <StatusIcon status={verdict} />}
                <span className="muted num">
                  {parts.map((status) => `${grouped(column[status])} ${status}`).join(' · ')}
                </span>
              </span>
              <span className="results-bar">
                {parts.map((status) => (
                  <span
                    key={status}
                    data-tone={MARKS[status].tone}
                    style={{ width: `${(100 * column[status]) / longest}%` }}
                  />
                ))}
              </span>
            </button>
            <ul className="plain-list">
              {causes
                ?.filter((group) => group.column === index)
                .map((group) => (
                  <Cause key={`${group.cause} ${group.detail}`} group={group} />
                ))}
            </ul>
          </section>
        );
      })}
      {!causes && !problem && columns.length > 0 && (
        <p className="results-note row muted" role="status">
          <Spinner /> Finding causes…
        </p>
      )}
      {result.columns && equal > 0 && layout.columns.some(({ key }) => key) && (
        <p className="results-note muted">
          {counted(equal, columns.length > 0 ? 'other column' : 'column')} {equal > 1 ? 'are' : 'is'} equal in every
          pair of rows.
        </p>
      )}
      {result.rows && !layout.columns.some(({ key }) => key) && (
        <p className="results-note muted">
          There is no key, so whole rows were compared: a changed row shows once on each side. Choose a key to see which
          cells differ.
        </p>
      )}
    </>
  );
}
