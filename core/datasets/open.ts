import { TieoutError } from '../base/errors.ts';
import { Session, type SessionOptions } from '../base/session.ts';
import { escapeGlob, locate } from '../formats/locate.ts';
import { type FileSource, openFileDataset } from '../formats/open.ts';
import { type Dataset, type DatasetRef, isShaped } from '../project/dataset.ts';
import type { PairSettings } from '../shaping/shape.ts';
import { type DatasetScope, resolveDataset } from '../sources/context.ts';
import { type LeftOut, withLeaveOut } from '../sources/left-out.ts';
import type { Source } from '../sources/source.ts';
import { withSourceFormat } from './source-format.ts';

/** A dataset as it is stored, with its settings for reading. A database has already applied the filter. */
export async function openStored(
  session: Session,
  dataset: Dataset,
  scope: DatasetScope,
  sample?: number,
): Promise<FileSource> {
  const origins = (['file', 'pasted', 'connection'] as const).filter((origin) => dataset[origin] !== undefined);
  if (origins.length !== 1) {
    const fault =
      origins.length > 1 ? `has both ${origins[0]} and ${origins[1]}` : 'needs a file, pasted cells or a connection';
    throw new TieoutError('definition', `A dataset ${fault}`, { setting: 'file' });
  }
  if (dataset.query !== undefined && dataset.connection === undefined) {
    throw new TieoutError(
      'definition',
      'A query needs a connection. For a file, use a filter, computed columns or grouping.',
    );
  }
  const source =
    dataset.connection === undefined
      ? await openFileDataset(session, dataset, scope, sample)
      : await (await import('../databases/open.ts')).openDatabaseDataset(session, dataset, scope);
  const leftOut = (): LeftOut[] => withLeaveOut(source.leftOut?.() ?? [], dataset);
  return withSourceFormat({ ...source, leftOut }, dataset);
}

/** Opens a dataset. One that is filtered here, computed or grouped is read whole, to learn the types of its values. */
export async function openDataset(
  session: Session,
  ref: DatasetRef,
  scope: DatasetScope,
  settingsOf?: PairSettings,
): Promise<Source> {
  const dataset = resolveDataset(ref, scope);
  const stored = await openStored(session, dataset, scope);
  if (!isShaped(dataset)) return stored;
  return (await import('../shaping/shape.ts')).shapeSource(session, stored, dataset, scope.variables, settingsOf);
}

/** The files that a session must allow for these datasets. A dataset that cannot be found says so when it is opened. */
export async function datasetAccess(
  refs: readonly (DatasetRef | undefined)[],
  scope: DatasetScope,
): Promise<{ files: string[] }> {
  const found = await Promise.allSettled(
    refs.map(async (ref) => {
      const file = ref === undefined ? undefined : resolveDataset(ref, scope).file;
      return file === undefined ? [] : (await locate(file, scope)).files;
    }),
  );
  const files = found.flatMap((result) => (result.status === 'fulfilled' ? result.value : []));
  return { files: [...new Set([...files, ...files.map(escapeGlob)])] };
}

/** A session that may read these datasets, for the length of `work`. */
export async function withAccess<T>(
  refs: readonly (DatasetRef | undefined)[],
  scope: DatasetScope,
  { signal, onProgress }: Pick<SessionOptions, 'signal' | 'onProgress'>,
  work: (session: Session) => Promise<T>,
): Promise<T> {
  return Session.with({ ...(await datasetAccess(refs, scope)), signal, onProgress }, work);
}

/** Opens the datasets in a session of their own for the length of `work`. */
export async function withSources<const Refs extends readonly DatasetRef[], T>(
  refs: Refs,
  scope: DatasetScope,
  options: Pick<SessionOptions, 'signal' | 'onProgress'>,
  work: (session: Session, sources: { [Index in keyof Refs]: Source }) => Promise<T>,
): Promise<T> {
  return withAccess(refs, scope, options, async (session) => {
    const opening = refs.map((ref) => openDataset(session, ref, scope));
    await Promise.allSettled(opening);
    return work(session, (await Promise.all(opening)) as { [Index in keyof Refs]: Source });
  });
}
