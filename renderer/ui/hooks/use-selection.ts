import { useRef, useState } from 'react';

export interface Selection<Row> {
  /** The chosen rows among those that are shown. */
  rows: Row[];
  all: boolean | 'mixed';
  has(row: Row): boolean;
  /** With `extend`, every row from the last one that was set. */
  set(row: Row, selected: boolean, extend: boolean): void;
  setAll(selected: boolean): void;
}

export function useSelection<Row extends { id: string }>(shown: readonly Row[]): Selection<Row> {
  const [ids, setIds] = useState<ReadonlySet<string>>(new Set());
  const anchor = useRef<string>(undefined);
  const rows = shown.filter(({ id }) => ids.has(id));
  return {
    rows,
    all: rows.length > 0 && (rows.length === shown.length || 'mixed'),
    has: ({ id }) => ids.has(id),
    set(row, selected, extend) {
      const to = shown.indexOf(row);
      const last = extend ? shown.findIndex(({ id }) => id === anchor.current) : -1;
      const from = last < 0 ? to : last;
      const span = new Set(shown.slice(Math.min(from, to), Math.max(from, to) + 1).map(({ id }) => id));
      setIds(selected ? ids.union(span) : ids.difference(span));
      anchor.current = row.id;
    },
    setAll: (selected) => setIds(new Set(selected ? shown.map(({ id }) => id) : [])),
  };
}
