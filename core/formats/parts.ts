import { must, TieoutError } from '../base/errors.ts';
import { lazy } from '../base/lazy.ts';
import type { Session } from '../base/session.ts';
import { list, type Sql, sql, unionAll } from '../base/sql.ts';
import { listed } from '../base/words.ts';
import { withHeading } from '../sources/column-names.ts';
import type { LeftOut } from '../sources/left-out.ts';
import { cell, cellText, type SourceColumn } from '../sources/source.ts';
import { SOURCE_ROW, sourceRowItems } from '../sources/source-row.ts';
import type { SourceType } from '../values/cell-format.ts';
import type { FileTable } from './table.ts';

export interface Part {
  /** The part's path within the dataset's folder. */
  name: string;
  table: FileTable;
}

/** More parts than this are loaded a batch at a time: one query over them all would hold a buffer for each. */
const BATCH = 16;

const FAMILIES: SourceType[][] = [
  ['number', 'double', 'real'],
  ['timestamp', 'date'],
];

/** Folders named like `year=2026` hold a column that the files in them leave out. */
function partitionValues(name: string): Map<string, string | null> {
  const folders = name.split(/[\\/]/).slice(0, -1);
  const decoded = (text: string): string =>
    text.replace(/(%[\da-f]{2})+/gi, (run) => Buffer.from(run.replaceAll('%', ''), 'hex').toString());
  return new Map(
    folders.flatMap((folder) => {
      const [, column, value = ''] = /^([^=]+)=(.*)$/.exec(folder) ?? [];
      return column ? [[decoded(column), value === '__HIVE_DEFAULT_PARTITION__' ? null : decoded(value)]] : [];
    }),
  );
}

/** A column as all parts have it. Where they store it differently, it is held as text. */
function commonColumn(name: string, versions: SourceColumn[]): SourceColumn {
  const [first] = versions;
  const alike = (column: SourceColumn): boolean => column.type === first?.type && column.storage === first.storage;
  const pointed = versions.some(({ type, decimalMark }) => decimalMark || FAMILIES[0]?.includes(type));
  if (first && first.type !== 'untyped' && versions.every(alike)) return first;
  const family = FAMILIES.find((types) => first && versions.every(({ type }) => types.includes(type)));
  const type = family?.[0] ?? (versions.some((column) => column.type === 'text') ? 'text' : 'untyped');
  const column = withHeading({ name, type }, versions.find(({ heading }) => heading !== undefined)?.heading);
  return type === 'untyped' && pointed ? { ...column, decimalMark: '.' } : column;
}

/** What one part left out. Settings that would compare it as a pair would apply to every part, so they are not offered. */
function leftOutOfPart({ name, table }: Part): LeftOut[] {
  return (table.leftOut?.() ?? []).map((one) => ({
    ...one,
    where: `${name}, ${one.where}`,
    compare: one.compare?.as === 'rows' ? one.compare : undefined,
  }));
}

/** Part files as one table. Their columns pair by name, and only JSON, which omits nulls, may lack some. */
export function joinParts(session: Session, label: string, given: Part[]): FileTable {
  const parts = given.map((part) => {
    const own = new Map(part.table.columns.map((column, index) => [column.name, { column, index }]));
    const partition = partitionValues(part.name);
    return { ...part, own, partition, names: new Set([...own.keys(), ...partition.keys()]) };
  });
  const first = must(parts[0]);
  const names = [...new Set(parts.flatMap((part) => [...part.names]))];
  for (const part of parts.filter(({ table }) => table.settings.format !== 'json')) {
    const missing = names.filter((name) => !part.names.has(name));
    const other = parts.find((candidate) => candidate.names.has(missing[0] ?? ''));
    if (!other) continue;
    const cause = `${other.name} has ${listed(missing)}, and ${part.name} does not. Parts must have the same columns.`;
    throw new TieoutError('source', `${label}: ${cause}`, { setting: 'file' });
  }
  const columns = names.map((name) =>
    commonColumn(
      name,
      parts.flatMap(({ own }) => own.get(name)?.column ?? []),
    ),
  );
  const aligned = (part: typeof first, relation: Sql, more: Sql[] = []): Sql => {
    const values = columns.map(({ name, storage }, position) => {
      const own = part.own.get(name);
      const value = own && (storage ? cell(own.index) : cellText(cell(own.index), own.column));
      return sql`${value ?? sql`${part.partition.get(name) ?? null}::varchar`} as ${cell(position)}`;
    });
    return sql`select ${list([...values, ...more])} from ${relation}`;
  };
  type Select = (part: typeof first) => Promise<Sql>;
  const selectRows: Select = async (part) => aligned(part, await part.table.rows());
  const selectNumbered: Select = async (part) => {
    const place = sourceRowItems(SOURCE_ROW, parts.length > 1 ? part.name : null);
    return aligned(part, must(await part.table.numberedRows?.()), [place]);
  };
  const union = async (some: typeof parts, select: Select): Promise<Sql> =>
    sql`(${unionAll(await Promise.all(some.map(select)))})`;
  const recover = async (some: typeof parts, error: unknown): Promise<boolean> => {
    let retry = false;
    for (const { table } of some) retry = (await table.recover?.(error)) || retry;
    return retry;
  };
  const load = async (select: Select, more?: Sql[]): Promise<Sql> => {
    const table = await session.table('parts', aligned(first, await first.table.head(0), more));
    for (let done = 0; done < parts.length; ) {
      const batch = parts.slice(done, done + BATCH);
      session.report({ stage: `Reading ${label}`, fraction: done / parts.length });
      try {
        await session.run(sql`insert into ${table} select * from ${await union(batch, select)}`);
        done += BATCH;
      } catch (error) {
        if (!(await recover(batch, error))) throw error;
      }
    }
    return table;
  };
  const relationOf = (select: Select, more?: Sql[]): (() => Promise<Sql>) =>
    parts.length <= BATCH ? () => union(parts, select) : lazy(() => load(select, more));
  const areNumbered = parts.every(({ table }) => table.numberedRows);
  const spellings = parts.map(({ table }) => table.sourceFormat);
  return {
    columns,
    sourceFormat: Object.fromEntries(
      spellings.flatMap((sourceFormat) => Object.entries(sourceFormat).filter(([, set]) => set)),
    ),
    settings: { ...first.table.settings, parts: parts.length },
    choices: first.table.choices,
    leftOut: () => parts.flatMap(leftOutOfPart),
    estimatedRows: parts.reduce((sum, { table }) => sum + (table.estimatedRows ?? 0), 0),
    rows: relationOf(selectRows),
    numberedRows: areNumbered ? relationOf(selectNumbered, [sourceRowItems(sql`null`)]) : undefined,
    async head(limit) {
      const heads: Sql[] = [];
      let count = 0;
      for (const part of parts.slice(0, BATCH * BATCH)) {
        const head = await part.table.head(limit - count);
        heads.push(aligned(part, head));
        count += await session.count(head);
        if (count >= limit) break;
      }
      return sql`(${unionAll(heads)})`;
    },
    recover: (error) => (parts.length <= BATCH ? recover(parts, error) : Promise.resolve(false)),
  };
}
