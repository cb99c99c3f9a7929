// The panel that shows one record whole.
import { BadgeCheck, Copy, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { SIDES } from '../../../core/base/sides.ts';
import { type PlacedColumn, placedColumns, sidesOf } from '../../../core/evidence/records.ts';
import type { PageRecord } from '../../../core/results/browse/pages.ts';
import { differenceWords } from '../../../core/results/explain/wording.ts';
import { useCall } from '../../app/use-call.ts';
import { useEvent } from '../../app/use-event.ts';
import { Badge, IconButton, Notice } from '../../ui/index.ts';
import { useExploration } from '../exploration.ts';
import { useRunCall } from '../use-run-call.ts';
import { CellValue } from './cell-value.tsx';
import { changedCodes } from './changed-codes.ts';
import { cellMark, sideShown } from './grid-columns.tsx';
import { MARK_LABELS, MARKS, MarkIcon } from './marks.tsx';
import { viewOfRecords } from './record-actions.ts';

const LONGEST_SHOWN = 5000;

function FieldValues({ record, column }: { record: PageRecord; column: PlacedColumn }): ReactNode {
  const cell = record.cells[column.index];
  if (!cell) return null;
  const mark = cellMark(record, column.index);
  const present = SIDES.filter((side) => sideShown(record, column, side));
  const sides = cell.master === cell.compared && !mark ? present.slice(0, 1) : present;
  return (
    <div className="results-field" data-tone={mark && MARKS[mark].tone}>
      <dt className="row tight">
        {mark && <MarkIcon mark={mark} named />}
        <span className="truncate grow" title={column.name}>
          {column.name}
        </span>
        {column.key && <span className="faint">key</span>}
        <span className="num">{differenceWords(cell, column)}</span>
      </dt>
      {sides.map((side) => (
        <dd key={side} className="row top">
          {sides.length > 1 && sidesOf(column).length > 1 && (
            <span className="results-side toned" data-tone={side}>
              {side}
            </span>
          )}
          <span className="grow results-wrap">
            <CellValue cell={cell} side={side} />
          </span>
          <span className="faint small">{changedCodes(cell, side)}</span>
        </dd>
      ))}
    </div>
  );
}

interface Props {
  id?: number;
  onCopy(): void;
  onAccept?(): void;
  onClose(): void;
}

/** Every column of the record that has the focus: its key, the cells that differ, then the rest. */
export function RecordDetail({ id, onCopy, onAccept, onClose }: Props): ReactNode {
  const exploration = useExploration();
  const { address, shownLayout } = exploration;
  const request =
    id === undefined
      ? null
      : { ...address, view: viewOfRecords(exploration, [id]), start: 0, count: 1, longest: LONGEST_SHOWN };
  const { data, problem, reload } = useCall('results.page', request, { keep: true, delay: 40 });
  useEvent('runs.changed', reload);
  const record = data?.records[0];
  const { data: given } = useRunCall('results.acceptances', record?.accepted ? address : null);
  const rank = ({ key, index }: PlacedColumn): number => (key ? 0 : record?.cells[index]?.status ? 1 : 2);
  return (
    <section className="screen" aria-label="Row detail">
      <div className="results-detail-bar row tight">
        {record && <Badge {...MARKS[record.status]}>{MARK_LABELS[record.status]}</Badge>}
        <span className="grow" />
        {record && onAccept && <IconButton icon={BadgeCheck} label="Accept this row" onClick={onAccept} />}
        {record && <IconButton icon={Copy} label="Copy this row" onClick={onCopy} />}
        <IconButton icon={X} label="Close the row" shortcut="Esc" onClick={onClose} />
      </div>
      <div className="scroll grow">
        {problem && <Notice tone="error">{problem.message}</Notice>}
        {id === undefined && <p className="results-note muted">Choose a row in the grid.</p>}
        {given?.acceptances
          .filter((one) => record?.accepted?.acceptances.includes(one.id))
          .map(({ id, by, why }) => (
            <p key={id} className="results-note results-wrap toned" data-tone="accent">
              Accepted by {by}: {why}
            </p>
          ))}
        {record && (
          <dl>
            {placedColumns(shownLayout)
              .sort((a, b) => rank(a) - rank(b))
              .map((column) => (
                <FieldValues key={column.index} record={record} column={column} />
              ))}
          </dl>
        )}
      </div>
    </section>
  );
}
