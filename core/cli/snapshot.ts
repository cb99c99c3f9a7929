// `tieout snapshot`.
import { resolve } from 'node:path';
import { counted } from '../base/words.ts';
import { saveSnapshot } from '../datasets/save-snapshot.ts';
import { say } from './output.ts';
import { datasetOf, type ReaderOptions } from './reader-options.ts';
import { checkTargets } from './targets.ts';

export async function snapshotFile(
  file: string,
  target: string,
  options: ReaderOptions,
  signal: AbortSignal,
): Promise<number> {
  await checkTargets({ snapshot: target }, [file]);
  const scope = { project: {}, variables: {}, folder: process.cwd() };
  const rows = await saveSnapshot(datasetOf(file, options), [], scope, resolve(target), { signal });
  say(`Wrote ${counted(rows, 'row')} to ${target}.`);
  return 0;
}
