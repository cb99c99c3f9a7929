// Asks for a statistic on the dataset's server where it can, and otherwise in the session.

import { must } from '../../base/errors.ts';
import type { Side } from '../../base/sides.ts';
import { sql } from '../../base/sql.ts';
import { measureOnServer, type ServerMetric } from '../../databases/server-metrics.ts';
import { alreadyLoaded, loadSource, type Source } from '../../sources/source.ts';
import { Batch, type Lazy } from '../lazy.ts';
import { columnIndex } from '../tables/columns.ts';
import { emptyIsNull, floatsAt } from '../tables/counterpart.ts';
import { fieldAt, fieldOf, tableOf } from '../tables/fields.ts';
import { tidyNumber } from '../tables/numbers.ts';
import { scanOf } from '../tables/scan.ts';
import type { TestInput } from '../tables/test-input.ts';
import type { PairContext } from '../test-kind.ts';
import { askAverage, average } from './aggregates.ts';
import { nullCount, valueCount } from './counts.ts';
import type { Statistic, Value } from './statistic.ts';

const answered = (): Map<Side, Source> => new Map();

const isRemote = ({ source, filter }: TestInput): boolean => source.server !== undefined && !filter?.trim();

/** Notes that a side's server has done the work of a test. */
export function noteOnServer({ context, source, side }: TestInput): void {
  if (side) context.shared(answered).set(side, source);
}

/** Leaves the rows where they are, unless another test has fetched them or the server might answer otherwise. */
function atServer(input: TestInput, metric: ServerMetric, locally: () => Promise<Lazy<Value>>): Lazy<Value> {
  const { context, source } = input;
  const measure = async (metrics: ServerMetric[]): Promise<Value[]> => (await measureOnServer(source, metrics)) ?? [];
  const batch = context.sharedBy('server metrics', source, () => new Batch(measure));
  const answer = batch.ask<Value | undefined>(JSON.stringify(metric), metric);
  return async () => {
    const found = alreadyLoaded(source) ? undefined : await answer();
    if (found === undefined) return (await locally())();
    noteOnServer(input);
    return tidyNumber(found);
  };
}

export async function askRowCount(input: TestInput): Promise<Lazy<Value>> {
  const { session } = input.context;
  const locally = async (): Promise<Lazy<Value>> => {
    if (input.filter?.trim()) return scanOf({ session, rows: (await tableOf(input)).rows }).ask(sql`count(*)`);
    const { estimatedRows } = await loadSource(session, input.source);
    return async () => String(estimatedRows);
  };
  return isRemote(input) ? atServer(input, { metric: 'rows' }, locally) : locally();
}

/** Asks for a statistic of the column that the master calls `column`. */
export async function askStatistic(
  input: TestInput,
  statistic: Statistic,
  column: string,
  key?: string,
): Promise<Lazy<Value>> {
  const ask = (part: Statistic): Promise<Lazy<Value>> => askStatistic(input, part, column);
  if (statistic === average) return askAverage(ask);
  if (statistic === nullCount && isRemote(input)) {
    const [rows, count] = await Promise.all([askRowCount(input), ask(valueCount)]);
    return async () => String(Number(await rows()) - Number(await count()));
  }
  const index = await columnIndex(input, column);
  const locally = async (): Promise<Lazy<Value>> => {
    const field = await fieldAt(input, index, statistic.types);
    return statistic.ask(input.view?.(field) ?? field, key === undefined ? undefined : await fieldOf(input, key));
  };
  const { server: metric } = statistic;
  if (!metric || !isRemote(input) || (await floatsAt(input, index)) !== 'shortest') return locally();
  const { type } = must(input.source.columns[index]);
  const countable = metric === 'values' && (type !== 'text' || !(await emptyIsNull(input, index)));
  return type === 'number' || countable ? atServer(input, { metric, column: index }, locally) : locally();
}

/** Those of the sides whose servers have done all the measuring so far, so that none of their rows was fetched. */
export function sidesOnServer(context: PairContext, sides: readonly Side[]): Side[] {
  return sides.filter((side) => {
    const source = context.shared(answered).get(side);
    return source !== undefined && !alreadyLoaded(source);
  });
}
