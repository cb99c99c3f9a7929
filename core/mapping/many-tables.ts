// Lists the tables of two folders or schemas, and pairs them by name.
import { join, resolve } from 'node:path';
import * as z from 'zod';
import { must } from '../base/errors.ts';
import { type Both, both } from '../base/sides.ts';
import { fileError, listFolder } from '../formats/locate.ts';
import type { Dataset } from '../project/dataset.ts';
import type { DatasetScope } from '../sources/context.ts';
import { pairNames } from './names.ts';

/** A folder or a schema, which holds many tables. */
export const locationSchema = z.union([
  z.strictObject({ folder: z.string() }),
  z.strictObject({ connection: z.string(), schema: z.string() }),
]);

export type Location = z.infer<typeof locationSchema>;

export interface Table {
  /** Unique in its location: a file's whole name, or a table's. */
  label: string;
  /** The label without a file's extension. */
  name: string;
  dataset: Dataset;
  /** The user has no right to read it, so its pair is Error. */
  unreadable?: true;
}

export interface TableMatch {
  /** Every table of the master, with the label of its partner if it has one, and where a missing one would be. */
  master: (Table & { partner?: string; expected: Dataset })[];
  compared: Table[];
}

async function tablesInFolder(folder: string): Promise<Table[]> {
  // A table that Spark wrote is a folder of part files.
  const { files, folders } = await listFolder(folder);
  const table = (label: string, name: string): Table => ({ label, name, dataset: { file: join(folder, label) } });
  return [
    ...files.map((label) => table(label, label.replace(/\.\w+?(\.gz)?$/i, ''))),
    ...folders.map((name) => table(name, name.replace(/\.parquet$/i, ''))),
  ];
}

export async function listLocation(location: Location, scope: DatasetScope, signal?: AbortSignal): Promise<Table[]> {
  if ('folder' in location) {
    const folder = resolve(scope.folder, location.folder);
    return tablesInFolder(folder).catch((error) => Promise.reject(fileError(folder, error)));
  }
  const { listTables } = await import('../databases/browse.ts');
  const tables = await listTables(location.connection, location.schema, scope, signal);
  const { compare } = new Intl.Collator('en', { numeric: true });
  return tables
    .toSorted((a, b) => compare(a.name, b.name))
    .map(({ name, unreadable }) => ({ label: name, name, dataset: { ...location, table: name }, unreadable }));
}

function expectedIn(location: Location, { label, name }: Table): Dataset {
  return 'folder' in location ? { file: join(location.folder, label) } : { ...location, table: name };
}

/** Pairs tables as columns pair: by label, and then, where that is unambiguous, by name whatever the format. */
export function matchTables(tables: Both<Table[]>, compared: Location): TableMatch {
  const labels = both((side) => tables[side].map(({ label }) => label));
  const counterparts = pairNames(labels.master, labels.compared);
  const taken = { master: new Set(counterparts.keys()), compared: new Set(counterparts.values()) };
  const byName = both((side) =>
    Map.groupBy(
      tables[side].filter(({ label }) => !taken[side].has(label)),
      ({ name }) => name,
    ),
  );
  for (const [first, second] of pairNames([...byName.master.keys()], [...byName.compared.keys()])) {
    const [masters, compareds] = [must(byName.master.get(first)), must(byName.compared.get(second))];
    if (masters.length === 1 && compareds.length === 1)
      counterparts.set(must(masters[0]).label, must(compareds[0]).label);
  }
  return {
    master: tables.master.map((table) => ({
      ...table,
      partner: counterparts.get(table.label),
      expected: expectedIn(compared, table),
    })),
    compared: tables.compared,
  };
}
