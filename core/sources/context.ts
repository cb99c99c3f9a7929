// What a dataset's definition is resolved against.
import { TieoutError } from '../base/errors.ts';
import { listed } from '../base/words.ts';
import type { Dataset, DatasetRef } from '../project/dataset.ts';
import type { Project } from '../project/project.ts';
import type { Variables } from '../project/variables.ts';

/** What a dataset's definition is resolved against. */
export interface DatasetScope {
  project: Pick<Project, 'connections' | 'datasets'>;
  /** The project's variables, with any that the run overrides. */
  variables: Variables;
  /** The folder that relative paths start from. */
  folder: string;
  /** The time that a run is for. Outside a run it is now. */
  asOf?: Date;
  /** A schedule started the run, so nobody is there to correct a password. */
  isScheduled?: boolean;
}

export function resolveDataset(ref: DatasetRef, { project }: Pick<DatasetScope, 'project'>): Dataset {
  if (typeof ref !== 'string') return ref;
  const datasets = project.datasets ?? {};
  const dataset = Object.hasOwn(datasets, ref) ? datasets[ref] : undefined;
  if (dataset) return dataset;
  const known = Object.keys(datasets);
  const hint = known.length > 0 ? `The project has ${listed(known)}.` : 'The project names no datasets.';
  throw new TieoutError('definition', `There is no dataset named ${ref}. ${hint}`);
}
