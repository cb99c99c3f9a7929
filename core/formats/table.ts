import { TieoutError } from '../base/errors.ts';
import type { Session } from '../base/session.ts';
import { listed } from '../base/words.ts';
import type { Dataset } from '../project/dataset.ts';
import { nameMeant } from '../project/sheets.ts';
import type { Source, SourceColumn } from '../sources/source.ts';

/** One file for a format's reader to open. */
export interface FileRequest {
  session: Session;
  dataset: Dataset;
  path: string;
  /** What messages call the file. */
  label: string;
  size: number;
  gzip: boolean;
  /** Changes whenever the content of the file may have. */
  stamp: string;
  /** Only this many rows are wanted, so a format that must be read whole to learn its columns may stop there. */
  sample?: number;
}

/** The values that a setting can take in this file: its sheets, its tables or its arrays of records. */
export type Choices = Partial<Record<'sheet' | 'table' | 'records', string[]>>;

/** What a format's reader makes of one file. */
export interface FileTable
  extends Pick<
    Source,
    | 'sourceFormat'
    | 'settings'
    | 'estimatedRows'
    | 'rows'
    | 'numberedRows'
    | 'withRowNumbers'
    | 'bytes'
    | 'head'
    | 'leftOut'
  > {
  columns: SourceColumn[];
  choices?: Choices;
  /** Which of the file's several sheets or tables this is. */
  within?: string;
  recover?: Source['recover'];
}

const CHOICE_NOUNS = { sheet: 'sheet', table: 'table', records: 'array of records' };

/** The sheet, table or array that the dataset asks for, or the only one there is. */
export function choose(setting: keyof Choices, names: string[], { dataset, label }: FileRequest): string {
  const wanted = dataset[setting];
  const only = names.length === 1 ? names[0] : undefined;
  const chosen = wanted === undefined ? only : nameMeant(names, wanted);
  if (chosen !== undefined) return chosen;
  const noun = CHOICE_NOUNS[setting];
  if (names.length === 0) throw new TieoutError('source', `${label} has no ${noun}`, { setting: 'file' });
  const fault =
    wanted === undefined ? `${label}: choose which ${noun} to read` : `${label} has no ${noun} named ${wanted}`;
  throw new TieoutError('definition', `${fault}. It has ${listed(names, 10)}.`, { setting, examples: names });
}
