import { TieoutError } from '../base/errors.ts';
import type { Session } from '../base/session.ts';
import { sql } from '../base/sql.ts';
import { type Dataset, localFilter } from '../project/dataset.ts';
import { VARIABLE_REFERENCE, type Variables } from '../project/variables.ts';
import { columnTypes } from '../sources/native.ts';
import { loadSource, type Source, type SourceFormat } from '../sources/source.ts';
import { scanHints, untypedColumns, zoneOf } from '../table/scan-hints.ts';
import { userSqlError } from '../user-sql/parse.ts';
import { ALL_HINTS, AMBIGUOUS_HINTS } from '../values/hints.ts';
import { withComputed } from './computed.ts';
import { evaluated } from './expression.ts';
import { withGrouping } from './group.ts';
import { reshaped, type Step, written } from './step.ts';

async function withFilter(step: Step, filter: string): Promise<Source> {
  const { session, source, place } = step;
  const { value, relation } = await evaluated(step, filter);
  const [type] = await columnTypes(session, sql`select ${value} from ${relation}`);
  if (String(type) !== 'BOOLEAN')
    throw new TieoutError('definition', `${place}: write a condition, such as amount > 0`);
  const cells = source.columns.map((_, index) => written(index));
  return reshaped(step, source.columns, cells, sql`${relation} where ${value}`);
}

/** The rows that are removed may be the only ones to show whether the day or the month comes first. */
async function removedHints(session: Session, whole: Source, kept: Source): Promise<SourceFormat['removedHints']> {
  const doubts = await scanHints(session, await kept.rows(), untypedColumns(kept), ALL_HINTS & ~AMBIGUOUS_HINTS);
  if (!doubts.some((clues) => clues & AMBIGUOUS_HINTS)) return whole.sourceFormat.removedHints;
  const clues = await scanHints(session, await whole.rows(), untypedColumns(whole));
  const named = whole.columns.map(({ name }, index): [string, number] => [
    name,
    (clues[index] ?? 0) & ~AMBIGUOUS_HINTS,
  ]);
  return [...(whole.sourceFormat.removedHints ?? []), ...named];
}

/** Applies a dataset's filter, computed columns and grouping, in that order. Cells that are kept stay as written. */
export async function shapeSource(
  session: Session,
  stored: Source,
  dataset: Dataset,
  variables: Variables,
): Promise<Source> {
  const { filter, computed = [], group } = { ...dataset, filter: localFilter(dataset) };
  // Expressions see the clock readings that the user sees. The zone applies to the result.
  const whole = await loadSource(session, { ...stored, sourceFormat: { ...stored.sourceFormat, zone: undefined } });
  let source = whole;
  const apply = async (
    name: string,
    setting: string,
    change: (step: Step) => Promise<Source>,
    column?: string,
  ): Promise<void> => {
    const place = `${stored.label}, ${name}`;
    const before = source;
    source = await change({ session, source, variables, place, zone: zoneOf(stored) }).catch((thrown) => {
      const error = userSqlError(thrown, place);
      throw error instanceof TieoutError && !error.remedy
        ? new TieoutError(error.code, error.message, { setting, column })
        : error;
    });
    if (setting !== 'computed')
      source.sourceFormat = { ...source.sourceFormat, removedHints: await removedHints(session, before, source) };
    await session.run(sql`drop table ${await before.rows()}`);
  };
  if (filter) await apply('filter', 'filter', (step) => withFilter(step, filter));
  const filteredToNothing = Boolean(dataset.filter?.trim()) && source.estimatedRows === 0;
  for (const one of computed)
    await apply(`computed column ${one.name}`, 'computed', (step) => withComputed(step, one), one.name);
  if (group) await apply('grouping', 'group', (step) => withGrouping(step, group));
  const definition = JSON.stringify([filter, computed, group]);
  const values = [...definition.matchAll(VARIABLE_REFERENCE)].map(([, name = '']) => variables[name]);
  // Changed in place, so that it is still known to be loaded.
  return Object.assign(source, {
    leftOut: stored.leftOut,
    headerAssumed: stored.headerAssumed,
    filteredToNothing,
    identity: stored.identity + definition + JSON.stringify(values),
    sourceFormat: { ...source.sourceFormat, zone: stored.sourceFormat.zone },
    settings: { ...stored.settings, ...(filter ? { filter } : {}), rowsRead: whole.estimatedRows ?? 0 },
  });
}
