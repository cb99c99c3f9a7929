// Changes to a pair's datasets, and what is kept when its file is replaced.

import type { Preview } from '../../core/datasets/preview.ts';
import type { Dataset } from '../../core/project/dataset.ts';
import { STEP_KINDS } from '../../core/project/dataset.ts';
import { fileDatasetShape } from '../../core/project/file-dataset.ts';
import { readToItsEnd } from '../../core/project/next-file.ts';
import type { InputOf } from '../api.ts';

/** What each part of a side's panel is given. */
export interface FormProps {
  dataset: Dataset;
  preview?: Preview;
  /** The dataset, as the core is asked about it. */
  asked: InputOf<'datasets.preview'>;
  /** Sets properties of the dataset. Undefined removes one, so that a project holds only what was chosen. */
  set(changes: Dataset): void;
}

export function merged(dataset: Dataset, changes: Dataset): Dataset {
  return Object.fromEntries(Object.entries({ ...dataset, ...changes }).filter(([, value]) => value !== undefined));
}

const PORTABLE = [...STEP_KINDS, 'order', 'decimalMark', 'dateOrder', 'negativeSide', 'zone', 'nullMarkers'] as const;

/** What still applies when the data comes from somewhere else. */
export function portable(dataset: Dataset): Dataset {
  return merged({}, Object.fromEntries(PORTABLE.map((property) => [property, dataset[property]])));
}

/** Next month's file is read like this month's, but to its end. A file of another kind starts afresh. */
export function withFile(dataset: Dataset, file: string): Dataset {
  const extension = (path = ''): string | undefined => /\.\w+$/.exec(path)?.[0].toLowerCase();
  const alike = dataset.file !== undefined && extension(dataset.file) === extension(file);
  const fileSettings = Object.entries(dataset).filter(
    ([name]) => alike && (name in fileDatasetShape || name === 'table'),
  );
  const next = { ...Object.fromEntries(fileSettings), ...portable(dataset), file };
  if (file !== dataset.file) readToItsEnd(next);
  return next;
}
