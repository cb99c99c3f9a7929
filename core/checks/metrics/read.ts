// Asks for a statistic on the dataset's server where it can, and otherwise in the session.
import { must } from '../../base/errors.ts';
import { remember } from '../../base/remember.ts';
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
import { average } from './aggregates.ts';
import { nullCount, valueCount } from './counts.ts';
import { averageOf, sum } from './numbers.ts';
import { noteServerAnswer } from './route.ts';
import type { Statistic, Value } from './statistic.ts';

const batches = (): Map<Source, Batch<ServerMetric>> => new Map();

function serverBatch(source: Source): Batch<ServerMetric> {
  return new Batch(async (metrics) => {
    return (await measureOnServer(source, metrics)) ?? [];
  });
}

const isRemote = ({ source, filter }: TestInput): boolean => source.server !== undefined && !filter?.trim();

/** Leaves the rows where they are, unless another test has fetched them or the server might answer otherwise. */
function atServer(
  context: PairContext,
  { source, side }: TestInput,
  metric: ServerMetric,
  locally: () => Promise<Lazy<Value>>,
): Lazy<Value> {
  const batch = remember(context.shared(batches), source, () => serverBatch(source));
  const answer = batch.ask<Value | undefined>(JSON.stringify(metric), metric);
  return async () => {
    const found = alreadyLoaded(source) ? undefined : await answer();
    if (found === undefined) return (await locally())();
    if (side) noteServerAnswer(context, side, source);
    return tidyNumber(found);
  };
}

export async function askRowCount(context: PairContext, input: TestInput): Promise<Lazy<Value>> {
  const { session } = context;
  const locally = async (): Promise<Lazy<Value>> => {
    if (input.filter?.trim()) return scanOf({ session, rows: (await tableOf(context, input)).rows }).ask(sql`count(*)`);
    const { estimatedRows } = await loadSource(session, input.source);
    return async () => String(estimatedRows);
  };
  return isRemote(input) ? atServer(context, input, { metric: 'rows' }, locally) : locally();
}

/** Asks for a statistic of the column that the master calls `column`. */
export async function askStatistic(
  context: PairContext,
  input: TestInput,
  statistic: Statistic,
  column: string,
  key?: string,
): Promise<Lazy<Value>> {
  const ask = (part: Statistic): Promise<Lazy<Value>> => askStatistic(context, input, part, column);
  if (statistic === average) {
    const [total, count] = await Promise.all([ask(sum), ask(valueCount)]);
    return async () => averageOf(await total(), await count());
  }
  if (statistic === nullCount && isRemote(input)) {
    const [rows, count] = await Promise.all([askRowCount(context, input), ask(valueCount)]);
    return async () => String(Number(await rows()) - Number(await count()));
  }
  const index = await columnIndex(context, input, column);
  const locally = async (): Promise<Lazy<Value>> => {
    const field = await fieldAt(context, input, index, statistic.types);
    return statistic.ask(
      input.view?.(field) ?? field,
      key === undefined ? undefined : await fieldOf(context, input, key),
    );
  };
  const { server: metric } = statistic;
  if (!metric || !isRemote(input) || (await floatsAt(context, input, index)) !== 'shortest') return locally();
  const { type } = must(input.source.columns[index]);
  const countable = metric === 'values' && (type !== 'text' || !(await emptyIsNull(context, input, index)));
  return type === 'number' || countable ? atServer(context, input, { metric, column: index }, locally) : locally();
}
