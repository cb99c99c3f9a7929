// Saves a dataset as a snapshot file.
import { deliver } from '../base/deliver.ts';
import { refuseInput } from '../base/inputs.ts';
import type { Session, SessionOptions } from '../base/session.ts';
import { locate } from '../formats/locate.ts';
import { writeSnapshot } from '../formats/parquet/snapshot.ts';
import type { DatasetRef } from '../project/dataset.ts';
import { type DatasetScope, resolveDataset } from '../sources/context.ts';
import type { Source } from '../sources/source.ts';
import { openDataset, withAccess } from './open.ts';

/** Saves a dataset as Parquet, never over or among its own files or the `otherInputs`. Gives the number of rows. */
export async function saveSnapshot(
  dataset: DatasetRef,
  otherInputs: readonly string[],
  scope: DatasetScope,
  target: string,
  options: Pick<SessionOptions, 'signal' | 'onProgress'>,
  inPair?: { other?: DatasetRef; open(session: Session): Promise<Source> },
): Promise<number> {
  const { file } = resolveDataset(dataset, scope);
  const located = file === undefined ? undefined : await locate(file, scope);
  await refuseInput(target, located ? [located.path, ...otherInputs] : otherInputs);
  return withAccess([dataset, inPair?.other], scope, options, async (session) => {
    const source = await (inPair ? inPair.open(session) : openDataset(session, dataset, scope));
    const finished = session.scratchFile('parquet');
    const rows = await writeSnapshot(session, source, finished);
    await deliver(finished, target, located?.files);
    return rows;
  });
}
