// The line under the grid: the number of rows, and the switch for columns without differences.
import type { ReactNode } from 'react';
import { counted, grouped } from '../../../core/base/words.ts';
import { Checkbox, Spinner } from '../../ui/index.ts';
import { useExploration } from '../exploration.ts';

interface Props {
  /** The rows in the view, once they are known. */
  total?: number;
  chosen: number;
  everyColumn: boolean;
  onEveryColumn(shown: boolean): void;
}

export function RecordsFooter({ total, chosen, everyColumn, onEveryColumn }: Props): ReactNode {
  const { shownLayout, result, sources } = useExploration();
  const { columns } = shownLayout;
  const { rows } = result;
  const optional = columns.filter(({ key, judged }) => !key && !judged).length;
  return (
    <div className="footer">
      <span className="row tight results-total" role="status">
        {total === undefined ? (
          <>
            <Spinner /> Finding rows…
          </>
        ) : (
          counted(total, 'row')
        )}
        {chosen > 1 && `, ${grouped(chosen)} chosen`}
      </span>
      {optional > 0 && optional < columns.length && (
        <Checkbox
          checked={everyColumn}
          onChange={onEveryColumn}
          label={`Show ${rows ? `${counted(optional, 'column')} without differences` : counted(optional, 'other column')}`}
        />
      )}
      <span
        className="grow truncate num faint"
        title={sources.map(({ side, label }) => `${side ?? 'reference'}: ${label}`).join('\n')}
      >
        {rows && `Master ${counted(rows.master, 'row')} · compared ${counted(rows.compared, 'row')}`}
      </span>
    </div>
  );
}
