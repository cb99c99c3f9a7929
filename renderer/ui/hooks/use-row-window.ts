import { type UIEvent, useState } from 'react';

const TABLE_ROW_HEIGHT = 34;
const SPARE_ROWS = 12;

interface RowWindow<Row> {
  visible: Row[];
  /** The heights, in pixels, of the rows that are left out. */
  above: number;
  below: number;
  onScroll(event: UIEvent): void;
}

/** The rows of a long list that are near the view, when all are `height` pixels tall. */
export function useRowWindow<Row>(rows: readonly Row[], height = TABLE_ROW_HEIGHT): RowWindow<Row> {
  const [top, setTop] = useState(0);
  const count = Math.ceil(Math.max(window.screen.height, window.innerHeight) / height) + 2 * SPARE_ROWS;
  const start = Math.max(0, Math.min(top - SPARE_ROWS, rows.length - count));
  const visible = rows.slice(start, start + count);
  return {
    visible,
    above: start * height,
    below: (rows.length - start - visible.length) * height,
    onScroll: ({ currentTarget }) => setTop(Math.floor(currentTarget.scrollTop / height / 4) * 4),
  };
}
