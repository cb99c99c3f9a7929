// Lets a side's panel move between File, Pasted and Database without losing what it had.
import { useState } from 'react';
import type { Dataset } from '../../core/project/dataset.ts';
import { datasetName } from '../project/names.ts';
import { portable } from './edit.ts';
import { type Origin, originOf } from './source-form.tsx';

const BLANK: Record<Origin, Dataset> = { file: {}, pasted: { pasted: '' }, database: { connection: '' } };

interface Shown {
  dataset: Dataset;
  put(next: Dataset): void;
  switchTo(origin: Origin): void;
}

/** Pasted cells exist nowhere else, so they stay in the project until a file or a table takes their place. */
export function useOrigin(stored: Dataset, store: (next: Dataset) => void): Shown {
  // What the other origins held, so that a look at one of them loses nothing.
  const [setAside, putAside] = useState<Partial<Record<Origin, Dataset>>>({});
  const [unfinished, setUnfinished] = useState<{ dataset: Dataset; over: Dataset }>();
  const dataset = unfinished?.over === stored ? unfinished.dataset : stored;
  const put = (next: Dataset): void => {
    const wouldLoseCells = Boolean(stored.pasted) && originOf(next) !== 'pasted' && datasetName(next) === undefined;
    setUnfinished(wouldLoseCells ? { dataset: next, over: stored } : undefined);
    if (!wouldLoseCells) store(next);
  };
  const switchTo = (origin: Origin): void => {
    putAside({ ...setAside, [originOf(dataset)]: dataset });
    put(setAside[origin] ?? { ...portable(dataset), ...BLANK[origin] });
  };
  return { dataset, put, switchTo };
}
