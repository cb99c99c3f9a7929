import { copyFile } from 'node:fs/promises';
import { sep } from 'node:path';
import { must, TieoutError } from '../../base/errors.ts';
import { escapeGlob } from '../../base/path-pattern.ts';
import { list, sql } from '../../base/sql.ts';
import { uniqueNames } from '../../sources/column-names.ts';
import { columnTypes, nativeColumn } from '../../sources/native.ts';
import { cell, type SourceColumn } from '../../sources/source.ts';
import { sourceRowItems } from '../../sources/source-row.ts';
import { checkLimit } from '../limits.ts';
import type { FileRequest, FileTable } from '../table.ts';
import { ARROW_SCHEMA_KEY, durationPlaces } from './arrow-schema.ts';
import { endsInRowLabels, PANDAS_KEY, ROW_LABELS_LEFT_OUT } from './pandas-labels.ts';
import { asSnapshot, SNAPSHOT_KEY } from './snapshot.ts';
import { durationColumn, inGregorianCalendar, SPARK_KEYS } from './values.ts';

interface Element {
  name: string;
  children: string | null;
  precision: string | null;
}

const WIDEST_DECIMAL = 38;
const METADATA_KEYS = [SNAPSHOT_KEY, ARROW_SCHEMA_KEY, PANDAS_KEY, ...SPARK_KEYS];

/** The error to show for DuckDB's, which may be about a sound file. */
function unreadable(label: string, { message }: Error): TieoutError {
  const detail = must(message.split('\n')[0]).replace(/^[\w ]+ Error: /, '');
  const failure = (cause: string): TieoutError => new TieoutError('source', `${label} ${cause}`, { setting: 'file' });
  if (/at least one non-root column|root element of Parquet file must be a struct/i.test(detail))
    return failure('has no columns.');
  if (!/^Not implemented|only supported for|encrypted/i.test(message))
    return failure(`is damaged or cut short: ${detail}`);
  return failure(`uses a part of Parquet that is not supported: ${detail}. Write it again with the default settings.`);
}

/** The top-level fields of a schema, which is listed depth first, each with whether it holds too wide a decimal. */
function topFields([, ...elements]: Element[]): { name: string; wide: boolean }[] {
  const fields: { name: string; wide: boolean }[] = [];
  let below = 0;
  for (const { name, children, precision } of elements) {
    if (below === 0) fields.push({ name, wide: false });
    else below--;
    below += Number(children);
    if (Number(precision) > WIDEST_DECIMAL) must(fields.at(-1)).wide = true;
  }
  return fields;
}

function durationsOf(arrowSchema: string | undefined, label: string): (number | undefined)[] {
  try {
    return arrowSchema ? durationPlaces(arrowSchema) : [];
  } catch {
    throw unreadable(label, new Error('its Arrow schema cannot be read'));
  }
}

export async function openParquet({ session, path, label, dataset }: FileRequest): Promise<FileTable> {
  // In a pattern DuckDB takes a backslash for a separator on every system, and nothing escapes it.
  const readable =
    sep === '/' && path.includes('\\') && path !== escapeGlob(path) ? session.scratchFile('parquet') : path;
  if (readable !== path) await copyFile(path, readable);
  const pattern = escapeGlob(readable);
  // As a date and a time, an INT96 timestamp keeps both its nanoseconds and the year 9999.
  const scan = sql`read_parquet(${pattern}, hive_partitioning = false, int96_as = 'struct')`;
  const damaged = (error: unknown): unknown => (session.signal.aborted ? error : unreadable(label, error as Error));
  const [types, elements, { rows: count }, entries] = await Promise.all([
    columnTypes(session, sql`select * from ${scan}`),
    session.rows<Element>(sql`select name, num_children as children, precision from parquet_schema(${pattern})`),
    session.one<{ rows: string }>(sql`select num_rows as rows from parquet_file_metadata(${pattern})`),
    session.rows<{ key: string; value: string }>(sql`
      select decode(key) as key, coalesce(decode(value), '') as value from parquet_kv_metadata(${pattern})
      where key in (${list(METADATA_KEYS.map((key) => sql`${key}::blob`))})`),
  ]).catch((error) => Promise.reject(damaged(error)));
  checkLimit('columns', types.length, label);
  const fields = topFields(elements);
  const names = uniqueNames(fields.map(({ name }) => name));
  const metadata = new Map(entries.map(({ key, value }) => [key, value]));
  const durations = durationsOf(metadata.get(ARROW_SCHEMA_KEY), label);
  const dropsLabels = !dataset.keepAllRows && endsInRowLabels(names, metadata.get(PANDAS_KEY));
  const native = types.slice(0, dropsLabels ? -1 : undefined).map((type, index) => {
    const [name, places] = [must(names[index]), durations[index]];
    if (places !== undefined && String(type) === 'BIGINT') return durationColumn(name, cell(index), places);
    return nativeColumn(name, type, inGregorianCalendar(cell(index), type, metadata));
  });
  const cells = native.map(
    ({ value }, index) => sql`${fields[index]?.wide ? sql`null::varchar` : value} as ${cell(index)}`,
  );
  const stored = sql`${scan} as stored(${list(native.map((_, index) => cell(index)))})`;
  const whole = sql`select ${list(cells)} from ${stored}`;
  // A column of the file may hide DuckDB's own of that name. Counting the rows takes one thread, so it comes second.
  const hidesRowNumber = names.some((name) => name.toLowerCase() === 'file_row_number');
  const recordNumber = hidesRowNumber ? sql`row_number() over ()` : sql`file_row_number + 1`;
  const rows = sql`(${whole})`;
  const numbered = sql`(select ${list(cells)}, ${sourceRowItems(recordNumber)} from ${stored})`;
  const columns = native.map(
    ({ column }, index): SourceColumn =>
      fields[index]?.wide ? { name: column.name, type: 'number', declared: 'wide decimal' } : column,
  );
  const refuseWide = (needed?: readonly number[]): void => {
    const wide = names.find((_, index) => fields[index]?.wide && (needed?.includes(index) ?? true));
    if (wide === undefined) return;
    const cause = `column ${wide} holds decimals of more than ${WIDEST_DECIMAL} digits, which cannot be read exactly`;
    throw new TieoutError('limit', `${label}: ${cause}. Export it as text or as a narrower decimal.`);
  };
  let read = false;
  return {
    leftOut: () => (dropsLabels ? [ROW_LABELS_LEFT_OUT] : []),
    ...asSnapshot(columns, metadata.get(SNAPSHOT_KEY)),
    settings: { format: 'parquet' },
    estimatedRows: Number(count),
    async rows(needed) {
      refuseWide(needed);
      read = true;
      return rows;
    },
    withRowNumbers: (relation) => (relation === rows && !hidesRowNumber ? numbered : undefined),
    async numberedRows(needed) {
      refuseWide(needed);
      read = true;
      return numbered;
    },
    async head(limit) {
      refuseWide();
      return sql`(${whole} limit ${limit})`;
    },
    async recover(error) {
      if (!read || error instanceof TieoutError || /Out of Memory|Binder Error|Conversion/.test(String(error)))
        return false;
      await session
        .run(sql`select max(hash(columns(*))) from ${scan}`)
        .catch((fault) => Promise.reject(damaged(fault)));
      return false;
    },
  };
}
