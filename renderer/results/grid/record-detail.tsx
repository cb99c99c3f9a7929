// The panel that shows one record whole.
import { BadgeCheck, Copy, MessageSquareText, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { SIDES } from '../../../core/base/sides.ts';
import { allColumns, type PlacedColumn, sidesOf } from '../../../core/evidence/records.ts';
import { sideName } from '../../../core/project/side-names.ts';
import { wholeWidth } from '../../../core/results/browse/highlight.ts';
import type { PageRecord } from '../../../core/results/browse/pages.ts';
import { differenceWords } from '../../../core/results/explain/wording.ts';
import { useCall } from '../../app/use-call.ts';
import { useEvent } from '../../app/use-event.ts';
import { Badge, IconButton, Notice } from '../../ui/index.ts';
import { useExploration } from '../exploration.ts';
import { NoteText } from '../notes/note-text.tsx';
import { useRunCall } from '../use-run-call.ts';
import { CellValue } from './cell-value.tsx';
import { cellMark, sideShown } from './cells.ts';
import { changedCodes } from './changed-codes.ts';
import { viewOfRecords } from './choice.ts';
import { MARKS, MarkIcon, markLabel, PLAIN_WORDS } from './marks.tsx';

const LONGEST_SHOWN = 5000;

function FieldValues({ record, column }: { record: PageRecord; column: PlacedColumn }): ReactNode {
  const { sideNames } = useExploration();
  const cell = record.cells[column.index];
  if (!cell) return null;
  const mark = cellMark(record, column.index);
  const present = SIDES.filter((side) => sideShown(record, column, side));
  const sides = cell.master === cell.compared && !mark ? present.slice(0, 1) : present;
  const widths = sides.map((side) => wholeWidth(cell[side]) ?? Number.NaN);
  // Two plain numbers stand with their points under one another.
  const indent = (position: number): string => `${Math.max(...widths) - (widths[position] ?? 0) || 0}ch`;
  return (
    <div className="results-field" data-tone={mark && MARKS[mark].tone}>
      <dt className="row tight">
        {mark && <MarkIcon mark={mark} named />}
        <span className="truncate grow" title={column.name}>
          {column.name}
        </span>
        {column.key && <span className="faint">key</span>}
        {column.shown && <span className="faint">not compared</span>}
        <span className="num">{differenceWords(cell, column)}</span>
      </dt>
      {sides.map((side, position) => (
        <dd key={side} className="row top">
          {sides.length > 1 && sidesOf(column).length > 1 && (
            <span className="results-side truncate toned" data-tone={side} title={sideName(sideNames, side)}>
              {sideName(sideNames, side, 'sentence')}
            </span>
          )}
          <span className="grow results-wrap results-value" style={{ paddingLeft: indent(position) }}>
            <CellValue cell={cell} side={side} />
          </span>
          <span className="faint small">{changedCodes(cell, side)}</span>
        </dd>
      ))}
    </div>
  );
}

function SourceRows({ sourceRows, loadedTwice }: Pick<PageRecord, 'sourceRows' | 'loadedTwice'>): ReactNode {
  const { sideNames } = useExploration();
  const known = SIDES.filter((side) => sourceRows[side] !== null);
  const words = known.map((side) => `${sideName(sideNames, side)} row ${sourceRows[side]}`);
  if (loadedTwice) words.push('Loaded twice');
  return words.length > 0 && <p className="results-note results-wrap muted">{words.join(' · ')}</p>;
}

interface Props {
  id?: number;
  onCopy(): void;
  onAccept?(): void;
  onNote?(): void;
  onClose(): void;
}

/** Every column of the record that has the focus: its key, the cells that differ, then the rest. */
export function RecordDetail({ id, onCopy, onAccept, onNote, onClose }: Props): ReactNode {
  const exploration = useExploration();
  const { address, shownLayout, sideNames, notes, result } = exploration;
  const withNotes = !notes.loading && !!notes.data?.records;
  const request =
    id === undefined
      ? null
      : {
          ...address,
          view: viewOfRecords(exploration, [id]),
          start: 0,
          count: 1,
          longest: LONGEST_SHOWN,
          notes: withNotes,
        };
  const { data, problem, reload } = useCall('results.page', request, { keep: true, delay: 40 });
  useEvent('runs.changed', reload);
  const record = data?.records[0];
  const { data: given } = useRunCall('results.acceptances', record?.accepted ? address : null);
  const rank = ({ key, shown, index }: PlacedColumn): number =>
    key || shown ? 0 : record?.cells[index]?.status ? 1 : 2;
  return (
    <section className="screen" aria-label="Row detail">
      <div className="results-detail-bar row tight">
        {record && <Badge {...MARKS[record.status]}>{markLabel(record.status, sideNames)}</Badge>}
        <span className="grow truncate faint">{record && result.rows && PLAIN_WORDS[record.status]}</span>
        {record && onNote && (
          <IconButton icon={MessageSquareText} label="Note on this row" shortcut="N" onClick={onNote} />
        )}
        {record && onAccept && <IconButton icon={BadgeCheck} label="Accept this row" onClick={onAccept} />}
        {record && <IconButton icon={Copy} label="Copy this row" onClick={onCopy} />}
        <IconButton icon={X} label="Close the row" shortcut="Esc" onClick={onClose} />
      </div>
      <div className="scroll grow">
        {problem && <Notice tone="error">{problem.message}</Notice>}
        {id === undefined && <p className="results-note muted">Choose a row in the grid.</p>}
        {record && <SourceRows sourceRows={record.sourceRows} loadedTwice={record.loadedTwice} />}
        {record?.note && <NoteText note={record.note} className="results-note note-whole" />}
        {given?.acceptances
          .filter((one) => record?.accepted?.acceptances.includes(one.id))
          .map(({ id, by, why }) => (
            <p key={id} className="results-note results-wrap toned" data-tone="accent">
              Accepted by {by}: {why}
            </p>
          ))}
        {record && (
          <dl>
            {allColumns(shownLayout)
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
