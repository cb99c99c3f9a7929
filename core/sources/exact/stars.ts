import { must, TieoutError } from '../../base/errors.ts';
import { list, sql } from '../../base/sql.ts';
import { descendants, holds, isCondition, isMany, type Node, overwrite, starsIn } from '../syntax-tree.ts';
import { columnsIn, type Draft, faultOf, rewrite, sqlOf } from './draft.ts';
import { columnsOver } from './tables.ts';

// An expression over `columns(…)` has other types for each column, so it is written out once for each.

const isUnpacked = ({ type }: Node): boolean => type === 'OPERATOR_UNPACK';

/** References to the columns of some stars, which stand in `places`. None if they cannot be named. */
async function referencesOf(draft: Draft, places: Node[], star: Node): Promise<Node[]> {
  if (star.replace_list?.length || star.rename_list?.length) return [];
  const columns = await columnsIn(draft, places, { ...star });
  const table = star.relation_name ? [star.relation_name] : [];
  return columns.map(({ name }) => ({ class: 'COLUMN_REF', type: 'COLUMN_REF', column_names: [...table, name] }));
}

/** Writes out the arguments of a call that are given as `*columns(…)`. */
async function unpack(draft: Draft, call: Node): Promise<void> {
  const written: Node[] = [];
  for (const operand of call.arguments?.map(({ expression }) => expression) ?? call.children ?? []) {
    const copies = isUnpacked(operand) ? await copiesOf(draft, must(operand.children?.[0]), operand) : [];
    written.push(...(copies.length > 0 ? copies : [operand]));
  }
  if (call.arguments) call.arguments = written.map((expression) => ({ name: '', expression }));
  else call.children = written;
}

/** An expression once for each of its columns, under that column's name. */
async function copiesOf(draft: Draft, value: Node, place?: Node): Promise<Node[]> {
  const stars = starsIn(value);
  return (await referencesOf(draft, place ? [place] : stars, must(stars[0]))).map((reference) => {
    const copy = structuredClone(value);
    for (const star of starsIn(copy)) overwrite(star, reference);
    return { ...copy, alias: place ? '' : reference.column_names?.at(-1) };
  });
}

async function writeOutValues(draft: Draft, select: Node, matters: (value: Node) => boolean): Promise<void> {
  const values: Node[] = [];
  for (const value of must(select.select_list)) {
    const copies = matters(value) ? await copiesOf(draft, value) : [];
    const star = { ...starsIn(value)[0], alias: value.alias };
    // An alias may be a pattern for the names.
    const named = copies.length > 0 && value.alias ? await columnsOver(draft, must(select.from_table), [star]) : [];
    values.push(
      ...(copies.length > 0 ? copies.map((copy, at) => ({ ...copy, alias: named[at]?.name ?? copy.alias })) : [value]),
    );
  }
  select.select_list = values;
}

/** A condition must hold for every column. */
async function writeOutCondition(draft: Draft, condition: Node): Promise<void> {
  const copies = await sqlOf(draft, await copiesOf(draft, condition));
  if (copies.length > 0) await rewrite(draft, [condition], list(copies, sql` and `));
}

/** Writes out `columns(…)` wherever a node that `mayRound` stands over it, and refuses the SQL where that cannot be done. */
export async function writeOutColumns(draft: Draft, mayRound: (node: Node) => boolean): Promise<void> {
  if (!holds(draft.tree, ({ columns }) => columns === true)) return;
  const matters = (value: Node): boolean => isMany(value) && holds(value, (node) => isMany(node) && mayRound(node));
  for (const node of descendants(draft.tree)) {
    const operands = node.arguments?.map(({ expression }) => expression) ?? (node.class ? node.children : []);
    if (operands?.some(isUnpacked)) await unpack(draft, node);
    if (node.select_list) await writeOutValues(draft, node, matters);
    if (node.where_clause && matters(node.where_clause)) await writeOutCondition(draft, node.where_clause);
  }
  if (isCondition(draft.tree) && matters(draft.tree)) await writeOutCondition(draft, draft.tree);
  if (holds(draft.tree, matters) && !(await faultOf(draft)))
    throw new TieoutError(
      'definition',
      'This SQL cannot be worked out exactly over columns(…) where that stands. Name each column.',
    );
}
