import { type ReactNode, useState } from 'react';
import { counted } from '../../core/base/words.ts';
import type { Dataset } from '../../core/project/dataset.ts';
import { call, type InputOf } from '../api.ts';
import { attempt } from '../app/attempt.ts';
import { askWhereToSave, toastSaved } from '../app/save-as.ts';
import { datasetName } from '../project/names.ts';
import { currentProject } from '../project/store.ts';
import { Button, fileName, ProgressBar } from '../ui/index.ts';

/** Saves a dataset as Parquet. `progress` is what to show meanwhile. */
export function useSnapshot(
  dataset: Dataset,
  of: InputOf<'datasets.snapshot'>['of'],
): { save(): unknown; progress?: ReactNode } {
  const [saving, setSaving] = useState<{ stop: AbortController; fraction?: number }>();
  async function save(): Promise<void> {
    const name = `${datasetName(dataset)?.replace(/\.\w+$/, '') || 'Snapshot'} ${new Date().toLocaleDateString('sv')}`;
    const path = await askWhereToSave(name, { name: 'Parquet', extension: 'parquet' }, 'Save a snapshot');
    if (!path) return;
    const stop = new AbortController();
    setSaving({ stop });
    const { rows } = await call(
      'datasets.snapshot',
      { project: currentProject(), dataset, of, path },
      { signal: stop.signal, onProgress: ({ fraction }) => setSaving((now) => now && { stop, fraction }) },
    ).finally(() => setSaving(undefined));
    toastSaved(`Saved ${counted(rows, 'row')} to ${fileName(path)}.`, path);
  }
  const progress = saving && (
    <div className="footer">
      Saving the snapshot
      <div className="grow">
        <ProgressBar label="Saving the snapshot" fraction={saving.fraction} />
      </div>
      <Button size="small" onClick={() => saving.stop.abort()}>
        Cancel
      </Button>
    </div>
  );
  return { save: () => attempt(save), progress };
}
