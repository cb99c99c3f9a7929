// Refuses SQL that would order or match as text a column of numbers or dates that holds a stray cell.
import { TieoutError } from '../base/errors.ts';
import type { Session } from '../base/session.ts';
import { list, type Sql, sql } from '../base/sql.ts';
import { isTextByDefault, looksLikeQuantity, textsOf, whyUnordered } from '../table/stray-cells.ts';
import type { TypedTable } from '../table/typed-table.ts';
import { canonical } from '../values/canonical.ts';
import { type CellFormat, plainFormat } from '../values/cell-format.ts';
import {
  alternativesOf,
  columnNameOf,
  descendants,
  expressionTree,
  functionOf,
  type Node,
  operandsOf,
} from './syntax-tree.ts';

const ISO_DAY = '\\d{4}-\\d\\d-\\d\\d';
const ISO_DAY_OR_START = /^\d{4}(-\d\d){0,2}$/;

/** Functions that give back their first argument, or one of its values, tidied at most. */
const PASSES_ON =
  /^(nullif|[lr]?trim|upper|lower|(regexp_)?replace|translate|lag|lead|min|max|mode|median|arg_?m(in|ax)|m(in|ax)_by|\w+_value|first|last)$/;

/** The expressions whose text a node may give as its own. */
function passedOn(node: Node): Node[] {
  if (node.subquery && !node.child) return node.subquery.node.select_list ?? [];
  return PASSES_ON.test(functionOf(node)) ? operandsOf(node).slice(0, 1) : alternativesOf(node);
}

/** The expressions that a node puts in order. An ORDER BY with no LIMIT only arranges what is shown. */
function ordered(node: Node): Node[] {
  if (/^COMPARE_(LESS|GREATER|BETWEEN|NOT_BETWEEN)/.test(node.type ?? '')) return operandsOf(node);
  if (/^(min|max|greatest|least|median|quantile\w*)$/.test(functionOf(node)))
    return [...operandsOf(node), ...sortKeys(node.order_bys)];
  if (/^(arg_?m(in|ax)|m(in|ax)_by)$/.test(functionOf(node))) return operandsOf(node).slice(1);
  const limited = node.modifiers?.some(({ type }) => type?.startsWith('LIMIT')) ? node.modifiers : [];
  return [node.class ? node : undefined, node.order_bys, ...(limited ?? [])].flatMap(sortKeys);
}

const sortKeys = (node?: Node): Node[] => (node?.orders ?? []).map(({ expression }) => expression);

function equated(node: Node): Node[] {
  return /^COMPARE_(EQUAL|NOTEQUAL|(NOT_)?(IN|DISTINCT_FROM))$/.test(node.type ?? '') ? operandsOf(node) : [];
}

/** What an expression does with the text of a column, as the values that it sets beside it each time. */
interface Uses {
  orders: Node[][];
  equals: Node[][];
  /** The texts that it looks for in the column. */
  named: string[];
}

const literalsOf = (nodes: Node[]): string[] => nodes.flatMap(({ literal }) => literal?.text ?? []);

/** A SELECT may give a column's name to what it has made of it. Only those within it then see the column itself. */
function seeingColumn(nodes: Node[], remakes: (value: Node) => boolean): Node[] {
  const select = nodes.find((node) => node.select_list?.some(remakes));
  return select ? descendants({ ...select, modifiers: [] }) : nodes;
}

function usesOf(tree: Node, name: string): Uses {
  const nodes = descendants(tree);
  const names = new Set([name]);
  const carries = (node: Node): boolean => names.has(columnNameOf(node) ?? '') || passedOn(node).some(carries);
  for (let known = 0; known < names.size; ) {
    known = names.size;
    for (const node of nodes) if (node.class && node.alias && carries(node)) names.add(node.alias.toLowerCase());
  }
  const seeing = seeingColumn(nodes, (node) => node.alias?.toLowerCase() === name && !carries(node));
  const beside = (valuesOf: (node: Node) => Node[]): Node[][] =>
    seeing
      .map(valuesOf)
      .filter((values) => values.some(carries))
      .map((values) => values.toSpliced(values.findIndex(carries), 1));
  // Ordering against words, as `code >= 'A'` does, is meant as text.
  const isWordy = (others: Node[]): boolean =>
    others.length > 0 && others.every(({ literal }) => literal && /^(\p{L}|$)/u.test(literal.text));
  return {
    orders: beside(ordered).filter((others) => !isWordy(others)),
    equals: beside(equated).filter((others) => !isWordy(others)),
    named: literalsOf(beside(operandsOf).flat()),
  };
}

/** Whether a cell may be another spelling of a text that is sought, under either decimal mark or date order. */
async function isReformatted(session: Session, cells: Sql, sought: Sql): Promise<boolean> {
  const plain = plainFormat('auto');
  const other: CellFormat = {
    ...plain,
    decimalMark: { value: ',', fixed: true },
    dateOrder: { value: 'mdy', fixed: false },
  };
  const values = list([plain, other].map((reading) => canonical(sql`text`, reading)));
  const read = (texts: Sql): Sql =>
    sql`(select text, unnest([${values}]) as value from (select distinct text from ${texts}))`;
  const pairs = sql`${read(cells)} cell join ${read(sql`(${sought})`)} sought using (value)`;
  return (await session.count(sql`(from ${pairs} where cell.text <> sought.text limit 1)`)) > 0;
}

/** Whether some use of a column's text, in `cells`, may not give what its numbers or dates would. */
async function mayMislead(session: Session, cells: Sql, { orders, equals, named }: Uses): Promise<boolean> {
  // ISO days are in the order of their text, if the expression sees to the other cells by name.
  if (literalsOf(orders.flat()).some((text) => !ISO_DAY_OR_START.test(text))) return true;
  const others = sql`not regexp_full_match(text, ${ISO_DAY}) and not list_contains(${named}::varchar[], text)`;
  if (orders.length > 0 && (await session.count(sql`(from ${cells} where ${others} limit 1)`)) > 0) return true;

  // Equal values have equal text if all are written in one form. Another column can be trusted to share only the plainest.
  const sought = sql`select text from unnest(${literalsOf(equals.flat())}::varchar[]) sought(text)`;
  const unseen = equals.flat().some(({ literal }) => !literal);
  if (!unseen && (await session.count(sql`(${sought} where ${looksLikeQuantity(sql`text`)})`)) === 0) return false;
  if (equals.flat().every(({ literal }) => literal?.kind === 'STRING')) return isReformatted(session, cells, sought);
  const forms = await session.arrays<string>(sql`
    select distinct regexp_replace(regexp_replace(text, '^-?\\d+', ''), '\\d', '9', 'g')
    from (from ${cells} union ${sought}) where ${looksLikeQuantity(sql`text`)} limit 2`);
  return forms.length > 1 || (unseen && !['', '-99-99'].includes(forms[0]?.[0] ?? ''));
}

/**
 * Refuses an expression that takes for numbers or dates a column that a stray cell has made text. SQL would compare its
 * text without a word.
 */
export async function requireValueOrder(
  table: TypedTable,
  expression: Sql,
  context: string,
  asText = 'cast it with ::varchar',
): Promise<void> {
  const texts = (table.unfiltered ?? table).columns.filter(isTextByDefault);
  if (!texts[0]) return;
  const { session } = texts[0];
  const tree = await expressionTree(session, expression);
  const mentioned = new Set(descendants(tree).map(columnNameOf));
  for (const typed of texts) {
    const { name, settings } = typed.origin;
    for (const used of new Set([name, settings.alias ?? name].map((one) => one.toLowerCase()))) {
      const uses = mentioned.has(used) && usesOf(tree, used);
      if (!uses || uses.orders.length + uses.equals.length === 0) continue;
      const cause = (await mayMislead(session, textsOf(typed), uses)) && (await whyUnordered(typed));
      if (cause) throw new TieoutError('definition', `${context}: ${cause} To compare it as text, ${asText}.`);
    }
  }
}
