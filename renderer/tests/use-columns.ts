import type { TypeClass } from '../../core/catalogue/options.ts';
import type { DatasetRef } from '../../core/project/dataset.ts';
import { useCall } from '../app/use-call.ts';
import { withPairs } from '../project/cut-down.ts';
import { datasetName } from '../project/names.ts';
import { type OpenPair, useProject } from '../project/store.ts';

export interface OfferedColumn {
  name: string;
  type: TypeClass;
}

/** A dataset's columns. There are none while it loads or if it cannot be read, and a form then takes typed names. */
export function useDatasetColumns(dataset: DatasetRef | undefined): OfferedColumn[] {
  const project = withPairs(useProject());
  return useCall('catalogue.columns', dataset && datasetName(dataset) ? { project, dataset } : null).data ?? [];
}

/** The columns that tests can name: the master's, with any type that the user set, or else the baseline's. */
export function usePairColumns({ master, columns = [], baseline }: OpenPair): OfferedColumn[] {
  const found = useDatasetColumns(master);
  return (found.length > 0 ? found : (baseline?.columns ?? [])).map(({ name, type }) => {
    const chosen = columns.find((setting) => setting.master === name)?.type ?? 'auto';
    return {
      name,
      type: chosen === 'auto' ? type : chosen === 'timestamp' ? 'date' : chosen === 'binary' ? 'other' : chosen,
    };
  });
}

export function fits(types: readonly TypeClass[] | undefined, { type }: OfferedColumn): boolean {
  return !types || type === 'empty' || types.includes(type);
}
