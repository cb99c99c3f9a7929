// Has a server count and add up a dataset, so that its rows need not travel.
import { must } from '../base/errors.ts';
import type { Cell, Pushdown } from '../connectors/connector.ts';
import type { Source } from '../sources/source.ts';
import { type Remote, unlessRefused } from './remote.ts';

export interface ServerMetric {
  /** `values` counts the cells that are not null. */
  metric: 'rows' | 'values' | 'distinct' | 'min' | 'max' | 'sum';
  /** The column's position, for all but `rows`. */
  column?: number;
}

/** A plain decimal, or an ISO date or time. NaN, infinities and years outside 0001 to 9999 are left to the engine. */
const ORDINARY = /^(-?\d+(\.\d+)?|\d{4}-\d\d-\d\d( [\d:.]+(\+00)?)?)$/;

/** The metric, then any values that must be ordinary for it to hold. Undefined if the server might answer otherwise. */
function aggregates({ metric, column: index }: ServerMetric, remote: Remote, pushdown: Pushdown): string[] | undefined {
  if (metric === 'rows') return ['count(*)'];
  const column = must(remote.columns[must(index)]);
  const reference = remote.selection.column(must(index));
  if (column.refusal) return undefined;
  if (metric === 'values' && !['number', 'date', 'timestamp'].includes(column.type)) return [`count(${reference})`];
  if (!(metric === 'sum' ? ['number'] : ['number', 'date', 'timestamp']).includes(column.type)) return undefined;
  const converted = (value: string): string => column.convert?.(value) ?? value;
  const [min, max] = [converted(`min(${reference})`), converted(`max(${reference})`)];
  const value = {
    min,
    max,
    values: `count(${reference})`,
    distinct: `count(distinct ${reference})`,
    sum: converted(`sum(${pushdown.summable(reference, column)})`),
  }[metric];
  return [value, min, max];
}

/**
 * Computes metrics in one scan on the server, as exact text. Gives undefined unless the server is sure to answer as
 * the engine would, and the caller then reads the rows. Timestamps are as stored: the dataset's zone is not applied.
 */
export async function measureOnServer(source: Source, metrics: readonly ServerMetric[]): Promise<Cell[] | undefined> {
  const remote = source.server?.remote;
  const pushdown = remote?.database.connector.pushdown;
  if (!remote || !pushdown || metrics.length === 0) return undefined;
  const wanted = metrics.map((metric) => aggregates(metric, remote, pushdown));
  if (wanted.includes(undefined)) return undefined;
  const selected = [...new Set(wanted.flat())];
  const select = `select ${selected.join(', ')} from ${remote.selection.from}`;
  const [row] = (await unlessRefused(must(source.server).query(select))) ?? [];
  if (!row?.every((value) => value === null || ORDINARY.test(value))) return undefined;
  return wanted.map((parts = [], position) => {
    const [value = null, min, max] = parts.map((part) => row[selected.indexOf(part)]);
    // Trino 434 drops the DISTINCT from a count over a constant.
    return metrics[position]?.metric === 'distinct' && min !== null && min === max ? '1' : value;
  });
}
