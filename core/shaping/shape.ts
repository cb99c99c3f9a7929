// Runs a dataset's steps of shaping in order.

import { TieoutError } from '../base/errors.ts';
import type { Session } from '../base/session.ts';
import { sql } from '../base/sql.ts';
import { type Dataset, localFilter } from '../project/dataset.ts';
import { VARIABLE_REFERENCE, type Variables } from '../project/variables.ts';
import { columnTypes } from '../sources/native.ts';
import { loadSource, type Source, type SourceFormat } from '../sources/source.ts';
import { scanHints, untypedColumns, zoneOf } from '../table/scan-hints.ts';
import { type ColumnSettings, Table } from '../table/table.ts';
import { userSqlError } from '../user-sql/parse.ts';
import { ALL_HINTS, AMBIGUOUS_HINTS } from '../values/hints.ts';
import { withComputed } from './computed.ts';
import { evaluated } from './expression.ts';
import { withGrouping } from './group.ts';
import { kept, reshaped, type Step } from './step.ts';

/** What a pair says about the columns that a step starts from. The step is named as the dataset's property is. */
export type PairSettings = (source: Source, step: 'filter' | 'computed' | 'group') => Promise<ColumnSettings[]>;

async function withFilter(step: Step, filter: string): Promise<Table> {
  const { table, context } = step;
  const { value, relation } = await evaluated(step, filter);
  const [type] = await columnTypes(table.session, sql`select ${value} from ${relation}`);
  if (String(type) !== 'BOOLEAN')
    throw new TieoutError('definition', `${context}: write a condition, such as amount > 0`);
  return reshaped(step, table.columns.map(kept), sql`${relation} where ${value}`);
}

/** The rows that are removed may be the only ones to show whether the day or the month comes first. */
async function removedHints(session: Session, whole: Source, rest: Source): Promise<SourceFormat['removedHints']> {
  const left = await scanHints(session, await rest.rows(), untypedColumns(rest), ALL_HINTS & ~AMBIGUOUS_HINTS);
  if (!left.some((hints) => hints & AMBIGUOUS_HINTS)) return whole.sourceFormat.removedHints;
  const hints = await scanHints(session, await whole.rows(), untypedColumns(whole));
  const named = whole.columns.map(({ name }, index): [string, number] => [
    name,
    (hints[index] ?? 0) & ~AMBIGUOUS_HINTS,
  ]);
  return [...(whole.sourceFormat.removedHints ?? []), ...named];
}

const inZone = (source: Source, zone?: string): Source => ({
  ...source,
  sourceFormat: { ...source.sourceFormat, zone },
});

/** Applies a dataset's filter, computed columns and grouping, in that order. Cells that are kept stay as written. */
export async function shapeSource(
  session: Session,
  stored: Source,
  dataset: Dataset,
  variables: Variables,
  settingsOf?: PairSettings,
): Promise<Source> {
  const { computed = [], group } = dataset;
  const filter = localFilter(dataset);
  const zone = zoneOf(stored);
  // Expressions see the clock readings that the user sees. The zone applies to the result.
  const whole = await loadSource(session, inZone(stored, undefined));
  let table = new Table(session, whole);
  const apply = async (
    setting: Parameters<PairSettings>[1],
    name: string,
    change: (step: Step) => Promise<Table>,
    column?: string,
  ): Promise<void> => {
    const context = `${stored.label}, ${name}`;
    const before = table.source;
    const compared = new Table(session, inZone(before, zone), await settingsOf?.(before, setting));
    table = await change({ table, compared, variables, context, zone }).catch((thrown) => {
      const error = userSqlError(thrown, context);
      throw error instanceof TieoutError && !error.remedy
        ? new TieoutError(error.code, error.message, { setting, column })
        : error;
    });
    const after = table.source;
    if (setting !== 'computed') {
      after.sourceFormat = { ...after.sourceFormat, removedHints: await removedHints(session, before, after) };
    }
    await session.run(sql`drop table ${await before.rows()}`);
  };
  if (filter) await apply('filter', 'filter', (step) => withFilter(step, filter));
  const filteredToNothing = Boolean(dataset.filter?.trim()) && table.source.estimatedRows === 0;
  for (const one of computed)
    await apply('computed', `computed column ${one.name}`, (step) => withComputed(step, one), one.name);
  if (group) await apply('group', 'grouping', (step) => withGrouping(step, group));
  const definition = JSON.stringify([filter, computed, group]);
  const values = [...definition.matchAll(VARIABLE_REFERENCE)].map(([, name = '']) => variables[name]);
  // Changed in place, so that it is still known to be loaded.
  return Object.assign(table.source, {
    leftOut: stored.leftOut,
    headerAssumed: stored.headerAssumed,
    filteredToNothing,
    identity: stored.identity + definition + JSON.stringify(values),
    sourceFormat: { ...table.source.sourceFormat, zone: stored.sourceFormat.zone },
    settings: { ...stored.settings, ...(filter ? { filter } : {}), rowsRead: whole.estimatedRows ?? 0 },
  });
}
