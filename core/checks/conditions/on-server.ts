// Narrows a database's table to the rows that may break a simple rule, so that the others are counted and not fetched.
import { must } from '../../base/errors.ts';
import { unlessRefused } from '../../databases/remote.ts';
import { type Counts, countSuspects, type SimpleRule, suspectCondition } from '../../databases/server-conditions.ts';
import { alreadyLoaded, derivedSource, type Source } from '../../sources/source.ts';
import { Batch, type Lazy } from '../lazy.ts';
import { noteOnServer } from '../metrics/read.ts';
import { columnIndex } from '../tables/columns.ts';
import { settingsOf } from '../tables/fields.ts';
import type { TestInput } from '../tables/test-input.ts';

/** A rule as a server takes it, on the column that the master calls `column`. */
export interface ServerRule extends Omit<SimpleRule, 'column'> {
  column: string;
}

export interface Narrowed {
  /** The test's input with only the suspect rows. Every other row is normal. */
  input: TestInput;
  total: number;
}

const NO_ROW = '1 = 0';

/** A setting, or the type of the other side's column, can have a column read as something else. */
async function keepsItsType(input: TestInput, index: number): Promise<boolean> {
  const { name, type } = must(input.source.columns[index]);
  const { type: setType, counterpart } = await settingsOf(input, name);
  return !setType && (!counterpart || counterpart.type === 'untyped' || counterpart.type === type);
}

/** Gives nothing if the rows are not as many as were counted, since the table has then changed in between. */
function fetchSuspects({ context, source }: TestInput, condition: string, count: number): Promise<Source | undefined> {
  return context.sharedBy('suspect rows', JSON.stringify([source.identity, condition, count]), async () => {
    const found = await unlessRefused(must(source.server).rowsWhere(condition));
    return found?.count === count ? derivedSource(source, source.columns, found.rows) : undefined;
  });
}

/** Asks the server for its counts. Either step gives nothing where all the rows must be read instead. */
export async function askServer(input: TestInput, rule: ServerRule): Promise<Lazy<Narrowed | undefined> | undefined> {
  const { context, source, filter } = input;
  // A test's own filter is in DuckDB's SQL.
  if (filter?.trim()) return undefined;
  const column = await columnIndex(input, rule.column);
  const condition = suspectCondition(source, { ...rule, column });
  if (!condition || !(await keepsItsType(input, column))) return undefined;
  const countAll = (conditions: string[]) => countSuspects(source, conditions);
  const batch = context.sharedBy('suspect counts', source, () => new Batch(countAll));
  const answer = batch.ask<Counts | undefined>(condition, condition);
  return async () => {
    const counts = alreadyLoaded(source) ? undefined : await answer();
    // The whole table is then little more to fetch, and serves every other test too.
    if (!counts || counts.suspects > counts.total / 2) return undefined;
    const suspects = await fetchSuspects(input, counts.suspects > 0 ? condition : NO_ROW, counts.suspects);
    if (!suspects) return undefined;
    noteOnServer(input);
    return { input: { ...input, source: suspects }, total: counts.total };
  };
}
