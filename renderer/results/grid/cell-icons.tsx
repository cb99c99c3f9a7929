// The icons in the grid's cells.
import { MessageSquareText } from 'lucide-react';
import { copiesOf } from '../../ui/elements.ts';
import { MARKS, type Mark, MarkIcon } from './marks.tsx';

function markIcons(named: boolean): Record<Mark, () => Node> {
  const icon = (mark: Mark) => [mark, copiesOf(<MarkIcon mark={mark} named={named} />)];
  return Object.fromEntries((Object.keys(MARKS) as Mark[]).map(icon));
}

export const MARK_ICONS = markIcons(false);

/** Screen readers get their names. */
export const NAMED_MARK_ICONS = markIcons(true);

export const noteIcon = copiesOf(<MessageSquareText className="note-mark" role="img" aria-label="Has a note" />);
