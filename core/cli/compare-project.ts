import { basename } from 'node:path';
import { type Both, both } from '../base/sides.ts';
import type { ColumnSetting } from '../project/column.ts';
import type { Project } from '../project/project.ts';
import type { Threshold } from '../project/threshold.ts';
import { datasetOf, type ReaderOptions } from './reader-options.ts';

export interface CompareOptions extends ReaderOptions {
  key?: string[];
  map?: [string, string][];
  ignore?: string[];
  tolerance?: [string, Threshold][];
  trim?: boolean;
  ignoreCase?: boolean;
  allowEmpty?: boolean;
  profile?: boolean;
}

function columnSettings({ key = [], map = [], ignore = [] }: CompareOptions): ColumnSetting[] {
  // A key or an ignored column may be given by its name in either file.
  const named = (name: string): ColumnSetting => {
    const [master, compared] = map.find(([from]) => from === name) ?? map.find(([, to]) => to === name) ?? [name];
    return { master, compared };
  };
  return [
    ...key.map((name) => ({ ...named(name), key: true })),
    ...map.map(([master, compared]) => ({ master, compared })),
    ...ignore.map((name) => ({ ...named(name), ignore: true })),
  ];
}

/** The project that a `compare` command stands for. */
export function compareProject(files: Both<string>, options: CompareOptions): Project {
  const { trim, ignoreCase, allowEmpty, tolerance = [] } = options;
  const name = `${basename(files.master)} against ${basename(files.compared)}`;
  const datasets = both((side) => datasetOf(files[side], options, side));
  const fields = Object.fromEntries(tolerance.map(([column, threshold]) => [column, { threshold }]));
  const tests = [{ type: 'compare', fields }];
  return {
    format: 1,
    name,
    pairs: [{ name, ...datasets, trim, ignoreCase, allowEmpty, columns: columnSettings(options), tests }],
  };
}
