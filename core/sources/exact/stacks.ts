import { must } from '../../base/errors.ts';
import { remember } from '../../base/remember.ts';
import type { Sql } from '../../base/sql.ts';
import { isRow, type Node, operandsOf, overwrite, valuesOf } from '../syntax-tree.ts';
import { keepingPlaces } from './alternatives.ts';
import { type Column, castAll, columnsAt, type Draft, recast, selecting, type Twins, typesAt } from './draft.ts';

// Rows that are stacked or compared get one type for each column, which may have too few places.

/** The values of one row, or a query. */
type Layer = Node[] | Node;

/** What a UNION, EXCEPT, INTERSECT, IN or VALUES brings together. */
export function layersOf(node: Node): Layer[] | undefined {
  if (node.type === 'SET_OPERATION_NODE') return node.children;
  if (node.type === 'EXPRESSION_LIST')
    return node.values?.flat().some(({ subquery }) => subquery) ? node.values : undefined;
  if (!node.subquery || !node.child) return undefined;
  const query = node.subquery.node;
  return [valuesOf(node.child), query.select_list?.every(isRow) ? query.select_list.flatMap(operandsOf) : query];
}

async function columnsOf(draft: Draft, layer: Layer): Promise<Column[]> {
  if (!Array.isArray(layer)) return columnsAt(draft, layer);
  const columns: Column[] = [];
  for (const node of layer) columns.push({ name: '', type: (await typesAt(draft, [node], [node]))[0] ?? '' });
  return columns;
}

async function castColumns(draft: Draft, layer: Layer, columns: Column[], types: (Sql | undefined)[]): Promise<void> {
  const casts = types.flatMap((type, at) => (type ? [{ type, at, name: must(columns[at]).name }] : []));
  if (Array.isArray(layer)) for (const { type, at } of casts) await castAll(draft, [must(layer[at])], type);
  else if (casts.length > 0) overwrite(layer, await selecting(draft, recast(casts), layer));
}

export async function mendStack(draft: Draft, twins: Twins): Promise<void> {
  const layers: Column[][] = [];
  for (const layer of must(layersOf(twins[0]))) layers.push(await columnsOf(draft, layer));
  const byName = twins[0].setop_type === 'UNION_BY_NAME';
  const keyOf = ({ name }: Column, at: number): string | number => (byName ? name.toLowerCase() : at);
  const met = new Map<string | number, string[]>();
  for (const columns of layers)
    for (const [at, column] of columns.entries()) remember(met, keyOf(column, at), () => []).push(column.type);
  const common = new Map([...met].map(([key, types]) => [key, keepingPlaces(types)]));
  for (const [index, columns] of layers.entries()) {
    const types = columns.map((column, at) => common.get(keyOf(column, at))?.shift());
    for (const twin of twins) await castColumns(draft, must(layersOf(twin)?.[index]), columns, types);
  }
}
