// Notes and labels on mismatching rows and on causes. They accept nothing, and change no verdict.
import * as z from 'zod';
import { TieoutError } from '../base/errors.ts';
import { grouped } from '../base/words.ts';

/** Notes travel in the project, which the window stores again at every edit. */
export const MOST_NOTED_ROWS = 200_000;

/** Brackets mark a label where a note is written in one cell. */
const LABEL = /^[^[\]\r\n]+$/;

const notedCauseSchema = z.strictObject({ column: z.string(), cause: z.string(), detail: z.string() });

export const noteSchema = z
  .strictObject({
    test: z.string().describe('The id of the test in whose result it was written'),
    text: z.string().optional(),
    labels: z
      .array(z.string().regex(LABEL, 'A label needs some text, on one line and with no square brackets'))
      .optional(),
    rows: z
      .array(z.string().regex(/^[\da-f]{32}$/, 'Give the 32 letters and digits that Tieout wrote'))
      .optional()
      .describe('A digest of the key of each row that has this note'),
    cause: notedCauseSchema.optional().describe('The cause that has this note'),
  })
  .meta({ id: 'note' });

export type Note = z.infer<typeof noteSchema>;
export type NotedCause = z.infer<typeof notedCauseSchema>;

/** What a note says. With no text and no label, there is no note. */
export interface NoteContent {
  text: string;
  labels: string[];
}

export const NO_NOTE: NoteContent = { text: '', labels: [] };

export function isBlank({ text, labels }: NoteContent): boolean {
  return text === '' && labels.length === 0;
}

export function contentOf({ text = '', labels = [] }: Partial<NoteContent>): NoteContent {
  return { text, labels };
}

/** What was typed, as a label. It is empty if nothing of it can be one. */
export function asLabel(typed: string): string {
  return typed.replace(/[[\]\s]+/g, ' ').trim();
}

function tidied({ text, labels }: NoteContent): NoteContent {
  return { text: text.trim(), labels: [...new Set(labels.map(asLabel))].filter(Boolean).sort() };
}

function stored(test: string, { text, labels }: NoteContent): Note {
  const note: Note = { test };
  if (text) note.text = text;
  if (labels.length > 0) note.labels = labels;
  return note;
}

/** Reads a note from one cell, where the labels come first: `[timing] [Ann] Posted on 2 January`. */
export function parseNote(cell: string): NoteContent {
  const [start = ''] = cell.match(/^(?:\s*\[[^[\]\r\n]+\])+/) ?? [];
  return tidied({ text: cell.slice(start.length), labels: start.split(']') });
}

/** A note in one cell, as {@link parseNote} reads it. */
export function noteText({ text, labels }: NoteContent): string {
  return [...labels.map((label) => `[${label}]`), text].join(' ').trim();
}

/** The notes on one test's rows, by the row's identity. */
export function rowNotes(notes: readonly Note[], test: string): Map<string, NoteContent> {
  const byRow = new Map<string, NoteContent>();
  for (const note of notes.filter((other) => other.test === test)) {
    const content = contentOf(note);
    for (const identity of note.rows ?? []) byRow.set(identity, content);
  }
  return byRow;
}

/** A pair's notes with those of some rows replaced, by the row's identity. A blank note removes the row's. */
export function withRowNotes(
  notes: readonly Note[],
  test: string,
  changes: Iterable<readonly [identity: string, note: NoteContent]>,
): Note[] {
  const byRow = rowNotes(notes, test);
  for (const [identity, content] of changes) byRow.set(identity, tidied(content));
  const noted = [...byRow].filter(([, content]) => !isBlank(content));
  if (noted.length > MOST_NOTED_ROWS) {
    const sizes = `A test can have notes on ${grouped(MOST_NOTED_ROWS)} rows, and this would make ${grouped(noted.length)}`;
    throw new TieoutError('limit', `${sizes}. Put the note on their cause instead.`);
  }
  // Rows with the same note share one entry, so that labelling thousands stays small.
  const entries = new Map<string, Note>();
  for (const [identity, content] of noted) {
    const key = JSON.stringify([content.text, content.labels]);
    entries.getOrInsert(key, { ...stored(test, content), rows: [] }).rows?.push(identity);
  }
  const others = notes.flatMap((note) => {
    if (note.test !== test) return [note];
    const { rows, ...onCause } = note;
    return note.cause ? [onCause] : [];
  });
  return [...others, ...entries.values()];
}

function isOnCause({ test, cause }: Note, wantedTest: string, wanted: NotedCause): boolean {
  return (
    test === wantedTest &&
    cause?.column === wanted.column &&
    cause.cause === wanted.cause &&
    cause.detail === wanted.detail
  );
}

export function causeNote(notes: readonly Note[], test: string, cause: NotedCause): NoteContent {
  return contentOf(notes.find((note) => isOnCause(note, test, cause)) ?? {});
}

/** A pair's notes with that of one cause replaced. A blank note removes it. */
export function withCauseNote(notes: readonly Note[], test: string, cause: NotedCause, given: NoteContent): Note[] {
  const content = tidied(given);
  const others = notes.filter((note) => !isOnCause(note, test, cause));
  return isBlank(content) ? others : [...others, { ...stored(test, content), cause }];
}
