// A note as it is read: its labels, and then its text.
import { createElement, type ReactNode } from 'react';
import type { NoteContent } from '../../../core/project/note.ts';
import { classes } from '../../ui/classes.ts';
import type { Make } from '../../ui/elements.ts';

export function noteLines({ labels, text }: NoteContent): string {
  return `${labels.join(', ')}\n${text}`.trim();
}

interface Props {
  note: NoteContent;
  className?: string;
}

export function drawNote<Made>(make: Make<Made>, { note, className }: Props): Made {
  return make(
    'div',
    { className: classes('note-text', className), title: noteLines(note) },
    ...note.labels.map((label) => make('span', { className: 'note-label truncate' }, label)),
    note.text && make('span', { className: 'note-words' }, note.text),
  );
}

export function NoteText(props: Props): ReactNode {
  return drawNote<ReactNode>(createElement, props);
}
