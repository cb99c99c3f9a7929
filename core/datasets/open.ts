import { TieoutError } from '../base/errors.ts';
import { escapeGlob } from '../base/path-pattern.ts';
import { Session, type SessionOptions } from '../base/session.ts';
import { locate } from '../formats/locate.ts';
import { type FileSource, openFileDataset } from '../formats/open.ts';
import { type Dataset, type DatasetRef, datasetsRead, isShaped } from '../project/dataset.ts';
import { filterMayWait, stepsOf } from '../project/steps.ts';
import type { InPair, Shaping } from '../shaping/shape.ts';
import { type DatasetScope, resolveDataset } from '../sources/context.ts';
import { type LeftOut, withLeaveOut } from '../sources/left-out.ts';
import { columnNames, type Source } from '../sources/source.ts';
import { withSourceFormat } from './source-format.ts';

/** The server applies the filter, unless that comes after a step which makes one of its columns. */
async function openInDatabase(session: Session, dataset: Dataset, scope: DatasetScope): Promise<Source> {
  const { openDatabaseDataset } = await import('../databases/open.ts');
  if (filterMayWait(dataset)) {
    const whole = await openDatabaseDataset(session, { ...dataset, filter: undefined }, scope);
    const [first] = stepsOf(dataset, columnNames(whole));
    if (first?.kind !== 'filter') return whole;
  }
  return openDatabaseDataset(session, dataset, scope);
}

/** A dataset as it is stored, with its settings for reading. A database has already applied a filter that comes first. */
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
  const source = await (dataset.connection === undefined
    ? openFileDataset(session, dataset, scope, sample)
    : openInDatabase(session, dataset, scope));
  const leftOut = (): LeftOut[] => withLeaveOut(source.leftOut?.() ?? [], dataset);
  return withSourceFormat({ ...source, leftOut }, dataset);
}

/** How a dataset's steps reach the project. `openers` are the datasets whose lookups have led to it. */
export function shapingIn(
  session: Session,
  scope: DatasetScope,
  pair?: InPair,
  openers: readonly Dataset[] = [],
): Shaping {
  return {
    variables: scope.variables,
    asOf: scope.asOf,
    pair,
    async openLookup(ref) {
      const dataset = resolveDataset(ref, scope);
      if (openers.includes(dataset)) throw new TieoutError('definition', `The dataset ${ref} looks itself up.`);
      const shaping = shapingIn(session, scope, undefined, [...openers, dataset]);
      return openShaped(session, dataset, scope, shaping).catch((error) => {
        // Its remedy would be taken for a setting of the dataset that has the lookup.
        throw error instanceof TieoutError && error.code !== 'password'
          ? new TieoutError(error.code, error.message)
          : error;
      });
    },
  };
}

async function openShaped(session: Session, dataset: Dataset, scope: DatasetScope, shaping: Shaping): Promise<Source> {
  const stored = await openStored(session, dataset, scope);
  return isShaped(dataset)
    ? (await import('../shaping/shape.ts')).shapeSource(session, stored, dataset, shaping)
    : stored;
}

/** Opens a dataset, with its steps of shaping. Some of those read it whole, to learn the types of its values. */
export async function openDataset(
  session: Session,
  ref: DatasetRef,
  scope: DatasetScope,
  pair?: InPair,
): Promise<Source> {
  return openShaped(session, resolveDataset(ref, scope), scope, shapingIn(session, scope, pair));
}

/** The files, folders and patterns that a dataset reads, with those of its lookups. */
export function pathsRead(ref: DatasetRef | undefined, { project }: Pick<DatasetScope, 'project'>): string[] {
  return datasetsRead(project, ref).flatMap(({ file }) => file ?? []);
}

/** The files that a session must allow for these datasets. A dataset that cannot be found says so when it is opened. */
export async function datasetAccess(
  refs: readonly (DatasetRef | undefined)[],
  scope: DatasetScope,
): Promise<{ files: string[] }> {
  const found = await Promise.allSettled(
    refs.flatMap((ref) => pathsRead(ref, scope)).map((path) => locate(path, scope)),
  );
  const files = found.flatMap((result) => (result.status === 'fulfilled' ? result.value.files : []));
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
