import { must } from '../../base/errors.ts';
import { remember } from '../../base/remember.ts';
import { sql } from '../../base/sql.ts';
import type { ServerMetric } from '../../databases/server-metrics.ts';
import { alreadyLoaded, loadSource, type Source } from '../../sources/source.ts';
import type { Later } from '../lazy.ts';
import { Batch } from '../lazy.ts';
import { columnIndex } from '../tables/columns.ts';
import { emptyIsNull, floatsAt } from '../tables/counterpart.ts';
import { fieldAt, fieldOf, tableOf } from '../tables/fields.ts';
import { tidyNumber } from '../tables/numbers.ts';
import { scanOf } from '../tables/scan.ts';
import type { Subject } from '../tables/test-input.ts';
import type { PairContext } from '../test-kind.ts';
import { average } from './aggregates.ts';
import { nullCount, valueCount } from './counts.ts';
import { averageOf, sum } from './numbers.ts';
import { noteServerAnswer } from './route.ts';
import type { Statistic, Value } from './statistic.ts';

const batches = (): Map<Source, Batch<ServerMetric>> => new Map();

function serverBatch(source: Source): Batch<ServerMetric> {
  return new Batch(async (metrics) => {
    const { measureOnServer } = await import('../../databases/server-metrics.ts');
    return (await measureOnServer(source, metrics)) ?? [];
  });
}

const isRemote = ({ source, filter }: Subject): boolean => source.server !== undefined && !filter?.trim();

/** Leaves the rows where they are, unless another test has fetched them or the server might answer otherwise. */
function atServer(
  context: PairContext,
  { source, side }: Subject,
  metric: ServerMetric,
  locally: () => Promise<Later<Value>>,
): Later<Value> {
  const batch = remember(context.shared(batches), source, () => serverBatch(source));
  const answer = batch.ask<Value | undefined>(JSON.stringify(metric), metric);
  return async () => {
    const found = alreadyLoaded(source) ? undefined : await answer();
    if (found === undefined) return (await locally())();
    if (side) noteServerAnswer(context, side, source);
    return tidyNumber(found);
  };
}

export async function askRowCount(context: PairContext, subject: Subject): Promise<Later<Value>> {
  const { session } = context;
  const locally = async (): Promise<Later<Value>> => {
    if (subject.filter?.trim())
      return scanOf({ session, rows: (await tableOf(context, subject)).rows }).ask(sql`count(*)`);
    const { estimatedRows } = await loadSource(session, subject.source);
    return async () => String(estimatedRows);
  };
  return isRemote(subject) ? atServer(context, subject, { metric: 'rows' }, locally) : locally();
}

/** Asks for a statistic of the column that the master calls `column`. */
export async function askStatistic(
  context: PairContext,
  subject: Subject,
  statistic: Statistic,
  column: string,
  key?: string,
): Promise<Later<Value>> {
  const ask = (part: Statistic): Promise<Later<Value>> => askStatistic(context, subject, part, column);
  if (statistic === average) {
    const [total, count] = await Promise.all([ask(sum), ask(valueCount)]);
    return async () => averageOf(await total(), await count());
  }
  if (statistic === nullCount && isRemote(subject)) {
    const [rows, count] = await Promise.all([askRowCount(context, subject), ask(valueCount)]);
    return async () => String(Number(await rows()) - Number(await count()));
  }
  const index = await columnIndex(context, subject, column);
  const locally = async (): Promise<Later<Value>> => {
    const field = await fieldAt(context, subject, index, statistic.types);
    return statistic.ask(
      subject.view?.(field) ?? field,
      key === undefined ? undefined : await fieldOf(context, subject, key),
    );
  };
  const { server: metric } = statistic;
  if (!metric || !isRemote(subject) || (await floatsAt(context, subject, index)) !== 'shortest') return locally();
  const { type } = must(subject.source.columns[index]);
  const countable = metric === 'values' && (type !== 'text' || !(await emptyIsNull(context, subject, index)));
  return type === 'number' || countable ? atServer(context, subject, { metric, column: index }, locally) : locally();
}
