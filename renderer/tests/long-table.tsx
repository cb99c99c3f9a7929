import type { ReactNode } from 'react';
import { moveFocusInList } from '../ui/list-keys.ts';
import { useRowWindow } from '../ui/use-row-window.ts';

const ROW_HEIGHT = 34;

interface Props<Row> {
  label: string;
  head: ReactNode;
  rows: readonly Row[];
  children(row: Row): ReactNode;
}

/** A table that draws only the rows near the view. */
export function LongTable<Row>({ label, head, rows, children }: Props<Row>): ReactNode {
  const { visible, above, below, onScroll } = useRowWindow(rows, ROW_HEIGHT);
  return (
    <div className="grow scroll" onScroll={onScroll}>
      <table className="table fixed tests-table" aria-label={label} onKeyDown={moveFocusInList}>
        <thead>
          <tr>{head}</tr>
        </thead>
        <tbody>
          {above > 0 && <tr style={{ height: above }} />}
          {visible.map(children)}
          {below > 0 && <tr style={{ height: below }} />}
        </tbody>
      </table>
    </div>
  );
}
