import type { Run } from '../runs/run.ts';
import { previousResults } from '../store/previous-results.ts';
import { evidenceFolder } from '../store/runs.ts';
import type { Store } from '../store/store.ts';
import type { KeptRun } from './open-result.ts';

/** A run of the store. */
export function storedRun(store: Store, run: Run, folderOf?: KeptRun['folderOf']): KeptRun {
  return {
    run,
    folderOf: folderOf ?? ((index) => evidenceFolder(store, run.id, index)),
    earlier: previousResults(store, run),
  };
}
