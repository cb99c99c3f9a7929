import { must } from '../../base/errors.ts';
import { ident } from '../../base/sql.ts';
import { columnNameOf, type Node, valuesOf } from '../syntax-tree.ts';
import { keepingPlaces } from './alternatives.ts';
import { castAll, type Draft, recast, rewrite, type Twins } from './draft.ts';
import { columnsOver, narrow } from './tables.ts';

/** The values of each entry of an UNPIVOT. A star stands for several entries. */
export function unpivoted({ pivots, unpivot_names: names }: Node): Node[][] | undefined {
  return names?.length ? pivots?.[0]?.entries.map(({ star_expr: entry }) => valuesOf(must(entry))) : undefined;
}

/** Gives the columns that an UNPIVOT stacks a type that keeps the places of all. */
export async function mendUnpivot(draft: Draft, twins: Twins): Promise<void> {
  for (const at of must(twins[0].unpivot_names).keys()) {
    const values = twins.flatMap((twin) => must(unpivoted(twin)).flatMap((entry) => entry[at] ?? []));
    // Here text in quotes names a column.
    for (const value of values) if (value.literal) await rewrite(draft, [value], ident(value.literal.text));
    const distinct = [...new Map(values.map((value) => [columnNameOf(value) ?? value, value])).values()];
    const columns = await columnsOver(draft, must(twins[0].source), distinct);
    const type = keepingPlaces(columns.map((column) => column.type)).find(Boolean);
    if (!type) continue;
    if (must(twins[0].unpivot_names).length > 1) {
      // An entry of several columns can hold only their names.
      const cast = recast(columns.map(({ name }) => ({ name, type })));
      for (const { source } of twins) await narrow(draft, must(source), cast);
    } else {
      for (const value of values) if (value.class === 'STAR') value.columns = true;
      await castAll(draft, values, type);
    }
  }
}
