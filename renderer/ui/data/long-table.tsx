import type { ReactNode } from 'react';
import { classes } from '../classes.ts';
import { moveFocusInList } from '../hooks/list-keys.ts';
import { useRowWindow } from '../hooks/use-row-window.ts';
import './long-table.css';

interface Props<Row> {
  label: string;
  className?: string;
  /** The cells of the heading row. */
  head: ReactNode;
  /** `<col>` elements, where the heading's cells cannot give the widths. */
  columns?: ReactNode;
  rows: readonly Row[];
  /** Said under the heading if there is no row. */
  empty?: string;
  children(row: Row): ReactNode;
}

/** A table that draws only the rows near the view. */
export function LongTable<Row>({ label, className, head, columns, rows, empty, children }: Props<Row>): ReactNode {
  const { visible, above, below, onScroll } = useRowWindow(rows);
  return (
    <div className="grow scroll long-table" onScroll={onScroll}>
      <table className={classes('table fixed', className)} aria-label={label}>
        {columns && <colgroup>{columns}</colgroup>}
        <thead>
          <tr>{head}</tr>
        </thead>
        <tbody onKeyDown={moveFocusInList}>
          {above > 0 && <tr style={{ height: above }} />}
          {visible.map(children)}
          {below > 0 && <tr style={{ height: below }} />}
        </tbody>
      </table>
      {rows.length === 0 && <p className="pad muted">{empty}</p>}
    </div>
  );
}
