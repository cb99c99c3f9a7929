import { TieoutError } from '../../base/errors.ts';
import type { Session } from '../../base/session.ts';
import { type Sql, sql } from '../../base/sql.ts';
import {
  descendants,
  expressionSql,
  expressionTree,
  functionOf,
  holds,
  isCondition,
  isMany,
  type Node,
  operandsOf,
  spelling,
} from '../syntax-tree.ts';
import { overflows, type Setting } from '../user-sql.ts';
import { type Draft, faultOf, isRefusal, type Twins } from './draft.ts';
import { isArithmetic, isFormula, mendFormula } from './formulas.ts';
import { meeting, mendInstants } from './instants.ts';
import { mendJoin, mergesColumns } from './joins.ts';
import { besideQuoted, mendExponent, mendQuoted, plainExponent } from './literals.ts';
import { refuseRoundedLoops } from './loops.ts';
import { mayNest, mendNested } from './nested.ts';
import { interpolated, mendInterpolation } from './quantiles.ts';
import { defaulted, mendDefault, mendSharing, sharingType } from './roundings.ts';
import { orderByPosition } from './stack-order.ts';
import { layersOf, mendStack } from './stacks.ts';
import { writeOutColumns } from './stars.ts';
import { groupKeys, scopesIn, twinsAmong } from './twins.ts';
import { mendUnpivot, unpivoted } from './unpivots.ts';
import { mayOverflow, widen } from './widening.ts';

type Mender = (draft: Draft, twins: Twins) => Promise<void>;

function menderOf(node: Node): Mender | undefined {
  if (layersOf(node)) return mendStack;
  if (mergesColumns(node)) return mendJoin;
  if (unpivoted(node)) return mendUnpivot;
  if (interpolated(node)) return mendInterpolation;
  if (defaulted(node).length > 0) return mendDefault;
  if (mayNest(node).length > 1) return mendNested;
  return sharingType(node).length > 1 ? mendSharing : undefined;
}

const mayChange = (node: Node): boolean =>
  isFormula(node, true) || functionOf(node) === '//' || mayOverflow(node) || Boolean(menderOf(node));

/** Mends from the inside out, so that a type is final before anything relies on it. */
async function mendEach(draft: Draft, choose: (node: Node) => Mender | undefined): Promise<void> {
  const scopes = scopesIn(draft.tree);
  const chosen = descendants(draft.tree).filter((node) => choose(node) && !isMany(node));
  const left = twinsAmong(chosen, draft.tree, scopes);
  // A product of too many places hides the types of all that DuckDB plans after it, which then waits for another round.
  for (let before = 0; before !== left.size; ) {
    before = left.size;
    for (const twins of left) {
      try {
        await choose(twins[0])?.({ ...draft, rows: scopes.has(twins[0]) ? undefined : draft.rows }, twins);
        left.delete(twins);
      } catch (error) {
        if (!overflows(error)) throw error;
      }
    }
  }
}

/** Mends quoted values and exponents. The first row of a recursion gives its types, so a float there must stay one. */
function mendLiterals(draft: Draft): Promise<void> {
  const recurs = holds(draft.tree, ({ type }) => type === 'RECURSIVE_CTE_NODE');
  return mendEach(draft, (node) =>
    plainExponent(node) && !recurs ? mendExponent : besideQuoted(node).length > 0 ? mendQuoted : undefined,
  );
}

/** A column with no alias is named after its expression, and an outer query may use that name. */
async function keepNames(session: Session, tree: Node): Promise<void> {
  for (const value of descendants(tree).flatMap((node) => node.select_list ?? [])) {
    if (holds(value, mayChange) && !holds(value, ({ class: kind }) => kind === 'STAR'))
      value.alias ||= (await expressionSql(session, value)).text.slice(1, -1);
  }
}

async function mend(draft: Draft): Promise<void> {
  const { tree, width, zone = 'UTC' } = draft;
  const widens = (node: Node): boolean => width !== 'own' && mayOverflow(node);
  await mendLiterals(draft);
  if (zone !== 'UTC') await mendEach(draft, (node) => (meeting(node).length > 1 ? mendInstants : undefined));
  const keys = groupKeys(tree);
  const inner = new Set(descendants(tree).filter(isArithmetic).flatMap(operandsOf));
  const isWhole = (node: Node): boolean =>
    functionOf(node) === '//' || (isFormula(node, width === 'any') && (!inner.has(node) || keys.has(node)));
  const mendArithmetic: Mender = async (within, twins) => {
    if (isWhole(twins[0])) await mendFormula(within, twins, keys);
    if (widens(twins[0])) await widen(within, twins);
  };
  await mendEach(draft, (node) => (isWhole(node) || widens(node) ? mendArithmetic : menderOf(node)));
}

/**
 * A user's expression or bracketed query, in which quotients and averages of exact numbers are exact, cut after 18
 * places, and null for a divisor of zero, and nothing else rounds them. Throws if a result takes more than 38 digits.
 */
export async function withExactArithmetic(session: Session, expression: Sql, setting: Setting): Promise<Sql> {
  const written = await expressionTree(session, expression);
  await keepNames(session, written);
  await orderByPosition(session, written);
  await writeOutColumns({ ...setting, session, tree: written, width: 'own' }, mayChange);
  const { attempt = (rows: Sql) => session.arrays(sql`select max(hash(columns(*))) from (${rows})`) } = setting;
  for (const width of ['own', 'full', 'any'] as const) {
    const tree = structuredClone(written);
    const draft = { ...setting, session, tree, width };
    // A condition shows no places, so its rows are first spared the scan that counts them.
    await mend({ ...draft, rows: isCondition(written) && width === 'own' ? undefined : setting.rows });
    await refuseRoundedLoops(draft, written).catch((error) => overflows(error) || Promise.reject(error));
    const same = spelling(tree) === spelling(written);
    if (same && (width === 'any' || !holds(tree, mayOverflow))) return expression;
    const exact = same ? expression : await expressionSql(session, tree);
    try {
      await attempt(setting.statement(exact));
      return exact;
    } catch (error) {
      if (!isRefusal(error as Error)) throw error;
      if (overflows(error)) continue;
      // A fault in the data, or in the SQL as it was written, will show in the run.
      if (!(await faultOf(draft))) return exact;
      if (await faultOf({ ...draft, tree: written })) return expression;
      throw new TieoutError(
        'definition',
        'This SQL cannot be worked out exactly where its arithmetic stands. Move that into a subquery, or cast it to double to accept floating point.',
      );
    }
  }
  throw new TieoutError(
    'limit',
    'A number in this SQL needs more than 38 digits, of which a quotient has 18 after the point. Round the parts first, or cast the first to double to accept floating point.',
  );
}
