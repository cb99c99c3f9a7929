import type { ReactNode } from 'react';
import { SIDES } from '../../core/base/sides.ts';
import { Checkbox, SIDE_NAMES } from '../ui/index.ts';
import { moveFocusInList } from '../ui/list-keys.ts';
import { useRowWindow } from '../ui/use-row-window.ts';
import type { Selection } from '../ui/use-selection.ts';
import type { ColumnEditor } from './column-editor.ts';
import { ColumnLine } from './column-line.tsx';
import type { ColumnRow } from './use-columns.ts';

const LONG_NAME = 14;

/** Long names take room from the sample values. */
function widthsFor(names: readonly string[]): Record<string, number | string | undefined> {
  const samples = names.some((name) => name.length > LONG_NAME) ? '8%' : undefined;
  const sides = { master: undefined, masterSamples: samples, compared: undefined, comparedSamples: samples };
  return { select: 36, ...sides, type: 116, rules: 60, key: 46, ignore: 56, threshold: 204 };
}

export function ColumnTable({
  rows,
  editor,
  selection,
}: {
  rows: ColumnRow[];
  editor: ColumnEditor;
  selection: Selection<ColumnRow>;
}): ReactNode {
  const { visible, above, below, onScroll } = useRowWindow(rows);
  return (
    <div className="grow scroll column-scroller" onScroll={onScroll}>
      <table className="table fixed column-table" aria-label="Columns">
        <colgroup>
          {Object.entries(widthsFor(Object.values(editor.columns.names).flat())).map(([name, width]) => (
            <col key={name} style={{ width }} />
          ))}
        </colgroup>
        <thead>
          <tr>
            <th>
              <Checkbox aria-label="Select all shown" checked={selection.all} onChange={selection.setAll} />
            </th>
            {SIDES.map((side) => (
              <th key={side} colSpan={2} className="truncate">
                <span className="toned" data-tone={side}>
                  {SIDE_NAMES[side]}
                </span>{' '}
                · {editor.columns.sides[side].label}
              </th>
            ))}
            <th>Type</th>
            <th className="centered">Text</th>
            <th className="centered">Key</th>
            <th className="centered">Ignore</th>
            <th>Threshold</th>
          </tr>
        </thead>
        <tbody onKeyDown={moveFocusInList}>
          {above > 0 && <tr style={{ height: above }} />}
          {visible.map((row) => (
            <ColumnLine
              key={row.id}
              row={row}
              editor={editor}
              selected={selection.has(row)}
              onSelect={(on, extend) => selection.set(row, on, extend)}
            />
          ))}
          {below > 0 && <tr style={{ height: below }} />}
        </tbody>
      </table>
      {rows.length === 0 && <p className="pad muted">No column matches.</p>}
    </div>
  );
}
