import { must } from '../../base/errors.ts';
import { type Sql, sql } from '../../base/sql.ts';
import { expressionTree, type Node, overwrite } from '../syntax-tree.ts';
import { type Column, columnsAt, type Draft } from './draft.ts';

/** Makes a table into a subquery of some values over it. */
export async function narrow(draft: Draft, table: Node, values: Sql): Promise<void> {
  const { subquery } = await expressionTree(draft.session, sql`(from (select ${values} from t))`);
  const derived = must(subquery?.node.from_table);
  must(derived.subquery).node.from_table = { ...table };
  const alias = table.alias || table.qualified_name?.path.at(-1) || '';
  overwrite(table, derived);
  table.alias = alias;
}

/** The columns of a table where it stands, or those that some values make of it. */
export async function columnsOver(draft: Draft, table: Node, values?: Node[]): Promise<Column[]> {
  const written = { ...table };
  await narrow(draft, table, sql`*`);
  const query = Object.assign(must(table.subquery).node, values && { select_list: values });
  return columnsAt(draft, query).finally(() => {
    overwrite(table, written);
    table.alias = written.alias;
  });
}
